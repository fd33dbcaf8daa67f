"""Reads numbers with their units and bounds."""

import functools
import math
import re
from typing import Literal, NamedTuple

from groundrules.flows.gate.word_lists import table
from groundrules.text.patterns import lazy

Bound = Literal["exact", "most", "least"]
MARK = "§"  # followed by its index, it stands where an amount stood

_SPAN = "second|sec|minute|min|hour|day|night|week|fortnight|month|quarter|year"
_MOST = r"at most|up to|within|(?:a )?max(?:imum)?(?: of)?|(?:limited|capped|restricted) (?:to|at)|<=|≤"
_LEAST = r"at least|(?:a )?min(?:imum)?(?: of)?|>=|≥"
_BELOW = r"(?:less|fewer|shorter|smaller|lower|younger|faster|sooner) than|under|below|<"
_ABOVE = r"(?:more|greater|longer|larger|bigger|higher|older|later|slower) than|over|above|beyond|exceed(?:s|ing)?|>"
_BOUNDS = (("most", "below", "or_less"), ("least", "above", "or_more"))
_VERSIONED = lazy(r"\b(?:python|node|java|ios|android|php|ruby|go|tls|version|postgres\w*|django|chrome) $")
_RATE = lazy(rf"({MARK}(\d+)(?: [a-z]+){{0,4}}?)(?: (?:per|a|an|every) | ?/ ?)({_SPAN}|s)\b", re.IGNORECASE)
_RATE_AHEAD = lazy(rf"(?<=\w) an? (?=(?:{_SPAN})\b)", re.IGNORECASE)
_RANGE = lazy(r"\b(?:between (\d+) and|(?:from )?(\d+) ?(?:to|–|-)) ?(\d+)(?![\d-])( ?[a-z%]+)?", re.IGNORECASE)
_CLOCK = lazy(r"\b(?:(\d\d?)(?::(\d\d))? ?([ap])\.?m\b|(\d\d?):(\d\d)\b|(midnight|noon)\b)", re.IGNORECASE)


_MONTHS = "January February March April May June July August September October November December"
_MONTH = _MONTHS.replace(" ", "|")
_DATE = lazy(rf"\b(?:\d{{4}}-(\d\d)-(\d\d)|({_MONTH}) (\d\d?)(?:st|nd|rd|th)?|(\d\d?)(?:st|nd|rd|th)? ({_MONTH}))\b")
_SEVERAL = lazy(r"\b(?:multiple|several|(?<!how )(?<!too )(?<!as )many)\b", re.IGNORECASE)


class Amount(NamedTuple):
    dimension: str
    low: float  # the least and the greatest reading of the one number
    high: float
    words: str
    bound: Bound = "exact"
    is_strict: bool = False  # "over 5" against "at least 5"
    lead: str = ""  # after, for or every
    period: float = 0  # in seconds, of a rate
    counted: str = ""  # the stem of the word that follows it
    things: tuple[str, ...] = ()  # the stems of the whole phrase that it counts, such as "header line"
    selects: bool = False  # it picks out cases, as in "orders over $50"

    def equals(self, other: "Amount") -> bool:
        if math.inf in (self.low, other.low):
            return self.low == other.low
        scale = self.period / other.period if self.period and other.period else 1
        slack = (
            1 if self.is_strict != other.is_strict and self.dimension in ("count", "characters") else 1e-9 * self.high
        )
        return self.low <= other.high * scale + slack and other.low * scale <= self.high + slack

    def turned(self) -> "Amount":
        """Return the bound that is left when this one is ruled out."""
        bound: Bound = "most" if self.bound == "least" else "least"
        return self._replace(bound=bound, is_strict=not self.is_strict, selects=False, words=f"not {self.words}")


class _Patterns(NamedTuple):
    amount: re.Pattern[str]  # "after at most 5 minutes"
    times: re.Pattern[str]  # "twice a day"
    adverb: re.Pattern[str]  # "daily"
    counted: re.Pattern[str]  # "5 requests", at the end of a text


@functools.cache
def _patterns() -> _Patterns:
    spelled = "|".join([*table("numbers"), "dozen", "hundred", "thousand", "million"])
    number = (
        r"\d{1,12}(?:,\d{3}){0,4}(?:\.\d{1,6}){0,2}(?:k\b| (?:thousand|million)\b)?"
        rf"|(?:half |a quarter of )?(?:an? )?(?:{spelled})\b(?:[ -](?:{spelled})\b){{0,4}}(?: and a half)?"
        rf"|(?:half |(?:a )?quarter of )?(?<!per )an?(?= (?:{_SPAN}|[kmgt]\w{{3}}byte)\b)|(?<=every )|(?<=each )"
    )
    sources = (
        rf"(?<![\w.#/§¤-])(?:(?P<lead>after|for|every|each) )?"
        rf"(?:(?:(?P<most>{_MOST})|(?P<least>{_LEAST})|(?P<below>{_BELOW})|(?P<above>{_ABOVE})) ?)?"
        rf"(?P<sign>[$€£])?(?P<number>{number})(?:[ -]?(?P<unit>{'|'.join(table('units'))}))?(?![\w/]\w*\d|\w|\.\d)"
        r"(?:(?P<or_more>\+| or (?:more|later|newer|higher|above|longer|older)| and (?:up|above|later|newer))"
        r"|(?P<or_less> or (?:less|fewer|earlier|lower|below|shorter)| at most| max\b))?",
        rf"\b(once|twice|(?:\d{{1,3}}|{spelled}) times) (?:a|an|per|every) ({_SPAN})\b",
        rf"\b({'|'.join(table('periods'))})\b(?= *(?:$|[.,;]|(?:at|on|by|to|in|and|for|from)\b))",
        rf"(?:\d|\b(?:{spelled}))(?: [a-z]{{1,20}}s)?$",
    )
    return _Patterns(*(re.compile(source, re.IGNORECASE) for source in sources))


def marked(text: str) -> tuple[str, list[Amount]]:
    """Put a mark in the place of each amount, and return the text and the amounts."""
    found: list[Amount] = []

    def mark(amount: Amount | None, match: re.Match[str]) -> str:
        if amount is None:
            return match[0]
        found.append(amount)
        return f" {MARK}{len(found) - 1} "

    def rate(match: re.Match[str]) -> str:
        amount = found[int(match[2])]
        found[int(match[2])] = amount._replace(period=_unit(match[3])[1], words=f"{amount.words} per {match[3]}")
        return match[1]

    patterns = _patterns()
    text = _DATE.sub(lambda m: mark(_date(m), m), text)
    text = _SEVERAL.sub(lambda m: mark(Amount("count", 2, 2, m[0], "least"), m), text)
    text = _CLOCK.sub(lambda m: mark(_clock(m), m), text)
    text = patterns.times.sub(lambda m: mark(_every(m[2], m[0], _value(m[1])), m), text)
    text = patterns.adverb.sub(lambda m: mark(_every(table("periods")[m[1].lower()], m[0], 1), m), text)
    text = _RATE_AHEAD.sub(lambda m: " per " if patterns.counted.search(m.string[: m.start()][-40:]) else m[0], text)
    text = _RANGE.sub(lambda m: f"at least {m[1] or m[2]}{m[4] or ''} up to {m[3]}{m[4] or ''}", text)
    text = patterns.amount.sub(lambda m: mark(_amount(m), m), text)
    return _RATE.sub(rate, " ".join(text.split())), found


def _unit(name: str) -> tuple[str, float, float]:
    units = (unit for names, unit in table("units").items() if re.fullmatch(names, name.lower()))
    dimension, low, high = next(units, ("count", 1, 1))
    return str(dimension), float(low), float(high)


def _value(number: str) -> float:
    numbers, factors = table("numbers"), table("factors")
    total = group = 0.0
    for word in re.findall(r"\d+(?:\.\d+)?|and a half|[a-z]+", number.lower().replace(",", "")):
        if word[0].isdigit() or word in numbers or word == "and a half":
            group += float(word) if word[0].isdigit() else float(numbers.get(word, 0.5))
        elif word in factors:
            factor = float(factors[word])
            group = (group or 1) * factor
            total, group = (total + group, 0) if factor >= 1e3 else (total, group)
    return total + group if total + group or re.search(r"0|zero", number) else 1


def _every(span: str, words: str, times: float) -> Amount:
    _, low, high = _unit(span)
    return Amount("time", low / (times or 1), high / (times or 1), words, lead="every")


def _date(match: re.Match[str]) -> Amount:
    month = int(match[1]) if match[1] else _MONTHS.split().index(match[3] or match[6]) + 1
    day = 100 * month + int(match[2] or match[4] or match[5])
    return Amount("date", day, day, match[0], "most" if _before(match).endswith("by ") else "exact")


def _clock(match: re.Match[str]) -> Amount:
    is_afternoon = (match[3] or match[6] or "").lower() in ("p", "noon")
    hour = int(match[4] or 0) + int(match[1] or 0) % 12 + (12 if is_afternoon else 0)
    minute = 60 * hour + int(match[2] or match[5] or 0)
    return Amount("clock", minute, minute, match[0])


def _amount(match: re.Match[str]) -> Amount | None:
    number, unit = match["number"], match["unit"] or match["sign"] or ""
    is_conjunction = number.lower() == "once" and re.match(
        r" (?!per|only|in\b|for\b|a\b)\w", match.string[match.end() :]
    )
    if not (number or unit) or is_conjunction:
        return None
    dimension, low, high = _unit(unit)
    value = _value(number)
    if _VERSIONED.search(_before(match)):
        major, minor, *_ = [*re.findall(r"\d+", number), "0", "0"]
        dimension, value = "version", int(major) * 1000 + int(minor)
    is_most, is_least = (any(match[name] for name in names) for names in _BOUNDS)
    lead = (match["lead"] or "").lower().replace("each", "every")
    words = match[0] if lead == "every" else match[0][len(lead) :].strip()
    bound: Bound = "most" if is_most else "least" if is_least else "exact"
    is_strict = bool(match["below"] or match["above"])
    return Amount(dimension, value * low, value * high, words, bound, is_strict, lead)


def _before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - 16) : match.start()].lower()


FOREVER = Amount("time", math.inf, math.inf, "no end")
