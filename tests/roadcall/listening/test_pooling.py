"""From transcripts with exact probabilities to an action, a question or silence."""

from math import log

import pytest

from benchmarks.phrases.labelled import grammar_for
from grammars.decision import UNCLEAR
from grammars.meaning import Context, Meaning
from roadcall.conversation.inbox import Utterance
from roadcall.listening.pooling import pooled
from voice.listening.recognizer import Transcript


def heard(game="spotting", **chances):
    transcripts = [Transcript(text.replace("_", " "), log(chance)) for text, chance in chances.items()]
    return pooled(transcripts, grammar_for(game), Context())


def judged(**chances):
    return grammar_for("spotting").as_if_quiet(heard(**chances))


def test_a_likely_call_is_acted_on():
    reading = judged(blue_car_15=0.9, blue_car_50=0.06)
    assert (reading.meaning.get("digits"), reading.rival, reading.unsure) == ("15", None, False)


def test_wordings_of_one_meaning_pool_against_a_likelier_transcript():
    reading = judged(hello_there=0.3, blue_car_fifteen=0.25, blue_car_one_five=0.25, blue_car_plate_fifteen=0.2)
    assert (reading.meaning.get("digits"), reading.unsure) == ("15", False)


def test_two_likely_meanings_become_one_question(car):
    car.deal(Alice=["caravan"])
    assert car.hear(heard(blue_car_15=0.55, blue_car_50=0.4)) == "Fifteen, or fifty?"
    assert car.say("fifty") == "Blue car, five oh."


def test_a_call_that_may_as_well_be_talk_is_checked_first():
    reading = judged(caravan=0.36, caramel=0.3)
    assert (reading.meaning.get("kind"), reading.unsure) == ("caravan", True)


def test_an_unclear_answer_to_a_check_is_never_checked_in_its_turn(car):
    car.deal(Alice=["caravan"])
    assert car.hear(heard(caravan=0.36, caramel=0.3)).startswith("Did you say")
    assert [car.hear(heard(allowed=0.3, aloud_so=0.25)), car.say("yes")] == ["", ""]


def test_talk_is_not_bent_to_the_call_that_it_sounds_like():
    assert judged(caramel=0.55, caravan=0.4).meanings == ()


def test_a_lone_guess_is_not_made_sure_by_having_no_rival():
    assert judged(caravan=0.05).why == UNCLEAR


def test_more_doubt_never_brings_more_speech():
    assert judged(blue_car_15=0.13).meanings == judged(blue_car_15=0.13, blue_car_50=0.12).meanings == ()


@pytest.mark.parametrize(("speaker", "played"), [("Alice", True), ("Ben", False)])
def test_a_faintly_heard_go_is_a_card_on_your_own_turn(car, speaker, played):
    car.start("mille", cards="physical")
    car.conversation.receive(Utterance(heard("mille", go=0.55, so=0.2), speaker))
    assert car.referee.table["moving"] == {"Alice": played, "Ben": False}


@pytest.mark.parametrize("said", ["go", "green_light"])
def test_a_card_that_is_due_is_played_straight_after_talk(car, said):
    car.start("mille", cards="physical")
    car.conversation.receive(Utterance(heard(are_we_nearly_there_yet=1), None, 1, ended_s=3))
    car.conversation.receive(Utterance(heard("mille", **{said: 0.9}), None, 3.5))
    assert car.referee.table["moving"]["Alice"]


def test_the_learned_reader_is_not_trusted_with_words_that_were_barely_heard():
    assert judged(hang_on_we_are_stopping_for_fuel=0.6).meaning.intent == "pause"
    assert judged(hang_on_we_are_stopping_for_fuel=0.2).why == UNCLEAR


def test_no_transcript_and_an_empty_one_mean_nothing():
    assert judged().meanings == judged(**{"": 0.9}).meanings == ()


@pytest.mark.parametrize(
    ("last", "chance", "meant"),
    [(Meaning("sighting"), 0.15, (Meaning("claim"),)), (Meaning("sighting"), 0.01, ()), (Meaning("undo"), 0.15, ())],
)
def test_mine_is_likelier_than_it_sounds_just_after_a_call(last, chance, meant):
    transcripts = [Transcript("Nine", log(0.8)), Transcript("Mine", log(chance))]
    assert pooled(transcripts, grammar_for("spotting"), Context(last=last)).likeliest == meant
