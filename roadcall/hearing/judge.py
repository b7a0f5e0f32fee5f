"""From what an utterance may have been to what it meant."""

from collections.abc import Sequence

from grammars import Context, Grammar, Reading
from roadcall.hearing.hints import hint_for
from voice.listening import Recognizer
from voice.samples import Samples

BENEFIT = 3.0


def judge(samples: Samples, recognizers: Sequence[Recognizer], grammar: Grammar, context: Context) -> Reading:
    transcripts = recognizers[0].transcribe(samples, hint_for(grammar, context))
    if not transcripts:
        return Reading("", why="no words")
    readings = [(grammar.read(transcript.text, context), transcript.score) for transcript in transcripts]
    return max(readings, key=lambda pair: pair[1] + BENEFIT * bool(pair[0].meanings))[0]
