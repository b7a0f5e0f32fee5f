"""The peer: 700 ms of silence, stock faster-whisper, then uncached Piper, with Roadcall's own devices and game."""

import json

import numpy as np
from piper import PiperVoice

from benchmarks.hearing.peers import stock_model
from roadcall.conversation.conversation import Conversation
from roadcall.rules.lineup import Lineup
from roadcall.storage.settings import Settings
from voice.devices.loudspeaker import Loudspeaker
from voice.devices.microphone import Microphone
from voice.listening.speech_buffer import SpeechBuffer
from voice.speaking.models import STANDARD

SILENCE_S = 0.7  # Home Assistant's default


def main() -> None:
    loudspeaker, microphone, buffer = Loudspeaker(), Microphone(), SpeechBuffer()
    whisper, piper = stock_model("base.en", threads=0), PiperVoice.load(STANDARD.fetch())
    conversation = Conversation(Settings(), Lineup("spotting", ("Alice", "Ben")))

    def speak(reply) -> None:
        print(json.dumps(reply.as_json()), flush=True)
        for sentence in piper.synthesize(reply.said):
            loudspeaker.play(np.asarray(sentence.audio_float_array), sentence.sample_rate)

    loudspeaker.wait_until_ready()
    microphone.wait_until_ready()
    conversation.subscribe(speak)
    conversation.open()
    prompt = " ".join(conversation.grammar.examples())
    while True:
        buffer.add(microphone.read()[0])
        for _ in buffer.frames():
            if buffer.start_s is not None and buffer.pause_s >= SILENCE_S:
                segments, _ = whisper.transcribe(buffer.cut(buffer.start_s, buffer.end_s), "en", initial_prompt=prompt)
                buffer.close(buffer.end_s)
                conversation.say("".join(segment.text for segment in segments).strip() or "...", buffer.now_s)


if __name__ == "__main__":
    main()
