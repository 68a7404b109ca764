"""The numbers in a text, by value and unit: "four" is 4, and 1 km is 1,000 m."""

import re
from decimal import Decimal
from typing import NamedTuple

from symvec.syntax.normalising import has_digit

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_VALUES = {
    **{word: value for value, word in enumerate(_SMALL.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    **{word: value for value, word in enumerate(_ORDINALS.split(), 1)},
    **{"once": 1, "twice": 2, "thrice": 3},
}
_FACTORS = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_FACTORS |= {"trillion": 10**12, "k": 10**3, "bn": 10**9}
# What is measured, and the names of each unit with its size.
_MEASURES = {
    "mass": """mcg µg microgram=1e-6, mg milligram=1e-3, g gram=1, kg kilo kilogram=1e3,
        ton tonne=1e6, oz ounce=28.35, lb=453.6""",
    "length": """mm millimeter millimetre=1e-3, cm centimeter centimetre=0.01, m meter metre=1,
        km kilometer kilometre=1e3, inch inches=0.0254, ft foot feet=0.3048, mile=1609.3""",
    "volume": "ml milliliter millilitre=1e-3, l liter litre=1, gallon=3.785",
    "time": """ms millisecond=1e-3, sec second=1, min minute=60, h hr hour=3600, day=86400,
        week=604800, month=2629800, year=31557600""",
    "data": "byte=1, kb kilobyte=1e3, mb megabyte=1e6, gb gigabyte=1e9, tb terabyte=1e12",
    "dollars": "$ usd dollar=1, cent=0.01",
    "euros": "€ eur euro=1",
    "pounds": "£ gbp pound=1",
    "yen": "¥ yen=1",
    "percent": "% percent pct=1",
    "celsius": "°c celsius=1",
    "fahrenheit": "°f fahrenheit=1",
    "morning": "am a.m=1",
    "afternoon": "pm p.m=1",
}
_UNITS = {
    name: (measure, Decimal(size))
    for measure, units in _MEASURES.items()
    for names, size in (unit.split("=") for unit in units.split(","))
    for name in names.split()
}
_ROUNDING = Decimal("0.02")  # by which two values in different units may differ: 5 miles, 8 km
_DIGITS = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!\d)|\d+(?:[.:/,]\d+)*|(?<!\w)\.\d+"
_WORD = rf"(?:{'|'.join(_VALUES)})\b"
_FACTOR = rf"(?:{'|'.join(_FACTORS)})\b"
_NO_NUMBER = (
    r"\b(?:no|the|this|that|which|any|every|each) one\b|\bone (?:another|of)\b|\ba second\b"
    r"|\bonce\b(?! (?:an?|per|every|daily)\b)"
)
_QUANTITY = re.compile(
    rf"""{_NO_NUMBER.replace(" ", "[ ]")}
    | (?P<minus>(?<![^\s(])-|\bminus[ ])? (?P<currency>[$€£¥][ ]?)?
      (?P<number> (?: {_DIGITS} | \bhalf[ ]an?\b | \b{_WORD} | \b(?!k|bn){_FACTOR} )
        (?: [ ]?{_FACTOR} | (?<=hundred)[ ]and[ ]{_WORD} | (?<=ty|ed|nd|on)[ -](?!second){_WORD} )*)
      (?: (?:[ -]|[ ]degrees[ ])? (?P<unit>{"|".join(map(re.escape, _UNITS))}|per[ ]cent)s?(?!\w) )?
      (?= (?:st|nd|rd|th)?[ -]?(?P<next>[^\W\d]*) )""",
    re.VERBOSE,
)


class Quantity(NamedTuple):
    """A number as it is written, its value, its unit if we know one, and the word after it."""

    text: str
    value: Decimal | str  # a time, a date or a version stays text
    measure: str
    size: Decimal
    counted: str

    def equals(self, other: "Quantity") -> bool:
        """Compare by value and unit. A bare number equals the same number with any unit."""
        if not (self.measure and other.measure):
            return self.value == other.value
        if self.size == other.size or isinstance(self.value, str) or isinstance(other.value, str):
            return self[1:4] == other[1:4]
        ours, theirs = self.value * self.size, other.value * other.size
        return self.measure == other.measure and abs(ours - theirs) <= _ROUNDING * abs(ours)


def _value(number: str) -> Decimal | str:
    if number.startswith("half"):
        return Decimal("0.5")
    if fraction := re.fullmatch(r"([1-7])/([2348])", number):  # any other is likelier a date
        return round(Decimal(fraction[1]) / Decimal(fraction[2]), 3)
    total = group = Decimal(0)
    for part in re.findall(rf"{_DIGITS}|(?!and)\b[a-z]+|(?<=\d)[a-z]+", number):
        if part in _FACTORS:
            group = (group or 1) * Decimal(_FACTORS[part])
            if _FACTORS[part] > 100:
                total, group = total + group, Decimal(0)
        elif part in _VALUES:
            group += _VALUES[part]
        elif re.fullmatch(r"\d*(?:,\d{3})*(?:\.\d+)?", part) and len(part) < 25:
            group += Decimal(part.replace(",", ""))
        else:
            return number
    return total + group


def quantities(text: str) -> list[Quantity]:
    """Return the numbers in a normalised text.

    >>> [(str(q.value), q.measure) for q in quantities("Twenty-five people paid $1.5 million.")]
    [('25', ''), ('1500000.0', 'dollars')]
    """
    found = []
    for match in _QUANTITY.finditer(text.lower().replace(" / ", "/")):
        if match["number"]:
            value = _value(match["number"])
            if match["minus"] and isinstance(value, Decimal):
                value = -value
            name = (match["currency"] or match["unit"] or "").replace(" ", "")
            measure, size = _UNITS.get(name, ("", Decimal(1)))
            found.append(Quantity(match[0], value, measure, size, match["next"]))
    return found


def number_in(word: str) -> str | None:
    """Return a word's value in digits, if the word is a number: "4" for "four" and for "4.0"."""
    if not (word in _VALUES or has_digit(word)):
        return None
    match = _QUANTITY.match(word)
    if not (match and match["number"]):
        return word
    if word[match.end() :] not in ("", "st", "nd", "rd", "th") or match["unit"]:
        return word
    value = quantities(word)[0].value
    return f"{value.normalize():f}" if isinstance(value, Decimal) else value
