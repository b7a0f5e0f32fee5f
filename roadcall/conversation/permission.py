"""Who may say what, in speech, taps, corrections and undoing. An unknown voice may say anything.

Only a secret hand takes proof, which `Secrecy` asks for, and a referee itself puts a player's call to the caller.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from grammars.grammar import Grammar
from grammars.intents import Who
from grammars.meaning import Intent, Meaning
from grammars.sentences import joined
from grammars.sentences.trip import SAY
from roadcall.conversation.clock import Clock
from roadcall.conversation.doubts import all_of, as_yes_or_no
from roadcall.conversation.recent import Recent
from roadcall.conversation.secrecy import Secrecy
from roadcall.rules.questions import BARE_ANSWERS, Question, Response, Step, yes_or_no
from roadcall.rules.referee import AnyReferee

REFUSED_S = 60.0


class Permission:
    def __init__(self, secrecy: Secrecy, clock: Clock, grammar: Callable[[], Grammar]) -> None:
        self._secrecy, self._grammar = secrecy, grammar
        self._refused: Recent[tuple[str, Sequence[Meaning]]] = Recent(clock, REFUSED_S)  # with whose it was to say

    def to_saying(
        self, referee: AnyReferee, meanings: Sequence[Meaning], speaker: str | None, correcting: bool = False
    ) -> Response | None:
        """What to say instead, if the speaker may not. One who is `correcting` has it ruled on in another's name."""
        for meaning in meanings:
            who, caller = referee.declared(meaning).who, referee.current_lineup.caller
            if who is Who.OWNER and (response := self._secrecy.to_opening(referee, meaning)):
                return response
            if speaker is None:
                continue
            if who is Who.CALLER and caller and speaker != caller:
                agreed = list(meanings) if meanings[1:] else meaning
                return self._put_to(caller, referee, all_of(meanings, self._grammar()), agreed)
            if who is Who.SPOTTER and correcting and caller and speaker != caller:
                return self._refuse(caller, meanings)
            if who is Who.TURN and not meaning.player and (awaited := referee.awaited) and speaker not in awaited:
                return self._refuse(awaited[0], meanings, "not-your-turn")
        return None

    def to_reversing(
        self,
        referee: AnyReferee,
        makers: Collection[str | None],
        scores: Mapping[str, int],
        speaker: str | None,
        phrase: str,
        agreed: Step,
    ) -> Response | None:
        """For taking back moves that `makers` made, which would leave these `scores`.

        Where there is a caller, anybody else can take back only their own move, or one that may have been theirs.
        """
        caller = referee.current_lineup.caller
        if not makers or caller is None or speaker in (None, caller):
            return None
        only_a_loss = all(
            scores.get(name, 0) <= score if name == speaker else scores.get(name, 0) == score
            for name, score in referee.scores.items()
        )
        own = all(maker == speaker or (maker is None and only_a_loss) for maker in makers)
        return None if own else self._put_to(caller, referee, phrase, agreed)

    def to_answering(self, question: Question | None, meanings: Sequence[Meaning]) -> Response | None:
        """For somebody else's question, if these meanings would have answered it."""
        only_an_answer = (
            meanings[0].intent in BARE_ANSWERS or self._grammar().book.declared(meanings[0]).who is Who.CALLER
        )
        if question and question.who and only_an_answer and question.takes(meanings[0]) is not None:
            return self._refuse(question.who, meanings)
        return None

    def said_again(self, meanings: Sequence[Meaning]) -> Sequence[Meaning]:
        """After a refusal, "that was Mum" repeats what was hers to say, with the rights of whoever says so."""
        owner, refused = self._refused.latest or ("", ())
        self._refused.forget()
        return refused if refused and meanings[0] == Meaning(Intent.SPEAKER, owner) else meanings

    def _refuse(self, owner: str, meanings: Sequence[Meaning], sentence: str = "not-yours") -> Response:
        self._refused.keep((owner, meanings))
        return Response(SAY(sentence, who=owner))

    def _put_to(self, caller: str, referee: AnyReferee, phrase: str, agreed: Step | list[Meaning]) -> Response:
        refusal, state = self._refuse(caller, [agreed] if isinstance(agreed, Meaning) else []), referee.state
        if not phrase:
            return refusal
        question = yes_or_no(joined(SAY("put-to-caller", who=caller, phrase=phrase)), agreed)

        def takes(answer: Meaning) -> Sequence[Step] | None:
            return [answer] if answer == agreed else question.takes(as_yes_or_no(answer, self._grammar()))

        asked = replace(question, takes=takes, who=caller, for_caller=True, still_open=lambda: referee.state is state)
        return replace(refusal, question=asked)
