"""The state machine that both hosts speak from, on a scripted clock."""

import pytest

from roadcall.conversation.reply import Reply
from roadcall.rules.questions import Urgency
from roadcall.speaking.reply_queue import LONGEST_HOLD_S, STALE_S, ReplyQueue
from roadcall.storage.settings import Settings


def add(queue, said, urgency=Urgency.RULING, at=0.0, **others):
    return queue.add(Reply(None, said, {}, urgency=urgency, **others), Settings(), at)


def rest(queue, at=0.0):
    return [waiting.reply.said for waiting in iter(lambda: queue.advance(at), None)]


@pytest.mark.parametrize(("live", "order"), [(True, ["won", "two", "three"]), (False, ["one", "two", "three", "won"])])
def test_only_a_live_queue_puts_rulings_first_and_drops_read_backs(live, order):
    queue = ReplyQueue(live)
    for said in ("one", "two", "three"):
        add(queue, said, Urgency.READ_BACK)
    add(queue, "won")
    assert rest(queue) == order


def test_a_read_back_goes_stale_and_a_ruling_does_not():
    add(queue := ReplyQueue(), "bus", Urgency.READ_BACK)
    add(queue, "won")
    assert rest(queue, STALE_S + 1) == ["won"]


@pytest.mark.parametrize("urgency", Urgency)
def test_a_ruling_cuts_short_anything_but_a_ruling(urgency):
    add(queue := ReplyQueue(), "first", urgency)
    queue.advance(0)
    assert add(queue, "won").stop is (urgency is not Urgency.RULING)


def test_hushing_drops_what_waits_and_forgets_what_was_never_heard():
    add(queue := ReplyQueue(), "One, two, three.")
    add(queue, "Four.")
    queue.advance(0)
    for at, clause in enumerate(("One,", "two,", "three.")):
        queue.sounding(clause, at, at + 1)
    assert add(queue, "", at=1.5, hush=True).stop
    assert ([each[:3] for each in queue.spoken], queue.busy) == ([("One,", 0, 1), ("two,", 1, 1.5)], False)


def test_a_file_is_never_hushed():
    add(queue := ReplyQueue(live=False, hushable=False), "won")
    assert (add(queue, "", hush=True).stop, rest(queue)) == (False, ["won"])


def test_a_reply_waits_for_somebody_who_is_talking_but_not_for_ever():
    add(queue := ReplyQueue(), "won")
    queue.holding = True
    assert (rest(queue, 1), rest(queue, LONGEST_HOLD_S)) == ([], ["won"])


def test_a_tick_is_not_sounded_over_a_reply():
    queue = ReplyQueue()
    assert add(queue, "", tick=True).tick
    add(queue, "won")
    assert not add(queue, "", tick=True).tick
