"""Numbers, durations and shares are read whole, however they are put."""

import random

import pytest

from grammars.amounts import Amounts
from grammars.numbers import TEENS, TENS, UNITS
from grammars.words import words_in


def whole(reader, text):
    """The value, if it takes up all of the text."""
    words = words_in(text)
    found = getattr(Amounts(words), reader)(0)
    return found[0] if found and found[1] == len(words) else None


def in_words(number, draw):
    for size, name in ((1000, "thousand"), (100, "hundred")):
        if number >= size:
            many, rest = divmod(number, size)
            joint = " and " if rest < 100 and draw.random() < 0.7 else " "
            return f"{in_words(many, draw)} {name}" + (joint + in_words(rest, draw) if rest else "")
    if number < 20:
        return (*UNITS, *TEENS)[number]
    return TENS[number // 10 - 2] + (draw.choice(" -") + UNITS[number % 10] if number % 10 else "")


def any_way(number, draw):
    return draw.choice([str(number), f"{number:,}", in_words(number, draw)])


@pytest.mark.parametrize("seed", range(4))
def test_any_number_is_read_in_figures_or_in_words(seed):
    draw = random.Random(seed)
    for number in (draw.randrange(1, draw.choice([100, 1000, 20000])) for _ in range(500)):
        assert whole("whole_at", said := any_way(number, draw)) == number, said


@pytest.mark.parametrize("seed", range(4))
def test_any_duration_comes_to_its_seconds(seed):
    draw = random.Random(seed)
    for _ in range(300):
        unit, large, small = draw.choice([(3600, "hours", "minutes"), (60, "minutes", "seconds")])
        count, rest = draw.randrange(2, 100), draw.randrange(2, 60)
        many, more = any_way(count, draw), any_way(rest, draw)
        part, share = draw.choice([("a half", 0.5), ("a quarter", 0.25), ("three quarters", 0.75)])
        ways = {
            f"{many} {large}": count * unit,
            f"{many} {large} {draw.choice(['and ', ''])}{more} {draw.choice([small, ''])}": (60 * count + rest)
            * unit
            / 60,
            f"{many} and {part} {large}": (count + share) * unit,
            f"{many} {large} and {part}": (count + share) * unit,
            f"{count + share} {large}": (count + share) * unit,
        }
        assert {said: whole("seconds_at", said) for said in ways} == ways


def test_no_run_of_such_words_breaks_a_reader():
    draw = random.Random(0)
    stock = "a an and of out half quarter third point hour minutes zero one 0 1.5 .5 1,000 hundred dozen few % miles"
    for _ in range(2000):
        words = words_in(" ".join(draw.choices(stock.split(), k=draw.randint(1, 7))))
        amounts = Amounts(words)
        for at in range(len(words)):
            for found in filter(None, (amounts.whole_at(at), amounts.seconds_at(at), amounts.percent_at(at))):
                assert found[0] >= 0
                assert at < found[1] <= len(words)


@pytest.mark.parametrize(
    ("reader", "said", "value"),
    [
        ("whole_at", "twelve hundred", 1200),
        ("whole_at", "four fifty", 450),
        ("whole_at", "half a dozen", 6),
        ("whole_at", "two and a half thousand", 2500),
        ("whole_at", "two and a half", None),
        ("seconds_at", "a couple of hours", 7200),
        ("seconds_at", "half an hour", 1800),
        ("seconds_at", "three quarters of an hour", 2700),
        ("seconds_at", "an hour and a quarter", 4500),
        ("seconds_at", "one point five hours", 5400),
        ("seconds_at", "2½ hours", 9000),
        ("seconds_at", "five more minutes", 300),
        ("seconds_at", "an hour and ten points", None),
        ("seconds_at", "a second", None),
        ("percent_at", "35%", 35),
        ("percent_at", "five per cent", 5),
        ("percent_at", "two thirds", 67),
        ("percent_at", "three out of five", 60),
        ("percent_at", "seven", 70),
    ],
)
def test_the_usual_forms(reader, said, value):
    assert whole(reader, said) == value
