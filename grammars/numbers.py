"""Numbers as people say them: the digits of a plate, and amounts."""

from grammars.phrase_files import read_table, word_list

UNITS, TEENS, TENS = (word_list("numbers", key) for key in ("units", "teens", "tens"))

_VALUES = read_table("words")["values"]
_UNIT: dict[str, str] = {word: str(n) for n, word in enumerate(UNITS)} | _VALUES["other-units"]
_TEEN = {word: str(n) for n, word in enumerate(TEENS, 10)}
_TEN: dict[str, str] = {word: str(n) for n, word in enumerate(TENS, 2)} | _VALUES["other-tens"]
_MISHEARD, _TIMES, _SIZES = _VALUES["misheard-units"], _VALUES["times"], _VALUES["sizes"]
_OH, _ENDS = word_list("numbers", "oh"), ("", *word_list("numbers", "ends-a-plate"))
NUMBER_WORDS = frozenset({*_UNIT, *_TEEN, *_TEN, *_TIMES, *_SIZES, _OH[0]})


def say_number(digits: str) -> str:
    """Digits as people read them: "sixty seven", "zero nine", "two hundred", "two zero eight"."""
    if len(digits) == 2 and digits[0] != "0":
        tens, units = map(int, digits)
        return TEENS[units] if tens == 1 else TENS[tens - 2] + (f" {UNITS[units]}" if units else "")
    size = next((word for word, size in _SIZES.items() if f"1{digits[1:]}" == str(size) and digits[0] != "0"), None)
    return f"{UNITS[int(digits[0])]} {size}" if size else " ".join(UNITS[int(digit)] for digit in digits)


def number_at(words: list[str], at: int) -> tuple[str, int] | None:
    """The digits of the one spoken number that starts here, and where it ends."""
    word, after, third = [*words[at : at + 3], "", ""][:3]
    if word in _TEN:
        if after in _MISHEARD and third in _ENDS:
            return _TEN[word] + _MISHEARD[after], at + 2
        return (_TEN[word] + _UNIT[after], at + 2) if _UNIT.get(after, "0") != "0" else (_TEN[word] + "0", at + 1)
    if word in _TEEN:
        return _TEEN[word], at + 1
    if word in _UNIT:
        return (_UNIT[word] + "00", at + 2) if _SIZES.get(after) == 100 else (_UNIT[word], at + 1)
    if word in _TIMES and (after in _UNIT or after in _OH):
        return _UNIT.get(after, "0") * _TIMES[word], at + 2
    if word in _OH:  # a digit only beside another single digit; otherwise a sigh or a letter
        if after in _UNIT or after in _OH:
            return ("0", at + 1) if after in _UNIT or third in _UNIT else None
        if at and words[at - 1] in _UNIT and (at < 2 or words[at - 2] not in _TEN) and after in _ENDS:
            return "0", at + 1
    return None


def whole_number_at(words: list[str], start: int) -> tuple[int, int] | None:
    """The one that starts here, and where it ends: "four fifty", "two thousand and one", "twelve hundred"."""
    total, digits, at, last = 0, "", start, ""
    while at < len(words):
        joins = bool(total and not digits and words[at] == "and" and at + 1 < len(words))
        if (size := _SIZES.get(words[at])) and total % (size * 10) == 0 and len(digits) < 3:
            total, digits, last, at = total + int(digits or 1) * size, "", "", at + 1
        elif len(last) < 2 and (number := number_at(words, at + joins)):
            if (digits and number[0][2:]) or (total and total % 10 ** len(digits + number[0])):
                break
            last, at = number
            total, digits = (total + int(last), "") if len(last) == 3 and not digits else (total, digits + last)
            last = last if digits else ""
        else:
            break
    return (total + int(digits or 0), at) if at > start else None
