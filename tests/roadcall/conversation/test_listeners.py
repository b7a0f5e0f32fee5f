"""No listener can harm another, or the game."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from roadcall.hosts import log


@pytest.fixture
def car(car):
    car.deal(Alice=["caravan"], Ben=[])
    return car


def test_one_that_fails_is_logged_and_the_others_hear_everything(car, home):
    log.keep_in(home)
    later = []
    car.conversation.subscribe(lambda reply: 1 / 0)
    car.conversation.subscribe(later.append)
    car.say("caravan", "mine")
    assert [reply.scores["Alice"] for reply in later] == [0, 3]
    logged = (home / log.FILE_NAME).read_text()
    assert "ZeroDivisionError" in logged
    assert "caravan" not in logged.lower()


def test_one_that_blocks_holds_nobody_up_and_loses_nothing(car):
    go, slow, later = threading.Event(), [], []
    car.conversation.subscribe(lambda reply: go.wait() and slow.append(reply))
    car.conversation.subscribe(later.append)
    for line in ("caravan", "mine", "undo"):
        car.conversation.say(line)
    assert (len(slow), len(later)) == (0, 3)
    go.set()
    car.conversation.flush()
    assert slow == later


def test_no_lock_is_held_while_one_is_called(car):
    def free():
        with car.conversation.lock:
            return True

    found = []
    with ThreadPoolExecutor() as pool:
        car.conversation.subscribe(lambda reply: found.append(pool.submit(free).result(5)))
        car.say("caravan")
        car.conversation.flush()
    assert found == [True]


def test_one_may_answer_back(car):
    car.conversation.subscribe(lambda reply: reply.said == "Caravan." and car.conversation.say("mine"))
    car.say("caravan")
    car.conversation.flush()
    assert car.scores["Alice"] == 3


def test_all_get_one_order_whichever_thread_speaks(car):
    other = []
    car.conversation.subscribe(other.append)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(car.conversation.say, [f"blue car {plate}" for plate in range(10, 40)]))
    car.conversation.flush()
    assert other == car.replies[1:]
    plates = [call.sighting.digits for call in car.referee.state.calls]
    assert [reply.reading.meaning.get("digits") for reply in other] == plates
