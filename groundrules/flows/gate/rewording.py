"""An answer overrules a value or a means, and the rest of the sentence that held it is still wanted."""

import itertools
import re
from collections.abc import Iterable, Sequence

from groundrules.flows.gate.claims.clash import between, clash
from groundrules.flows.gate.claims.reading import claims
from groundrules.flows.gate.grounds.subjects import exchanged
from groundrules.flows.gate.grounds.technologies import mentions
from groundrules.model.gate import Rewrites
from groundrules.model.request import Kind, Statement
from groundrules.system.patterns import lazy
from groundrules.system.words import terms

_WORK = (Kind.GOAL, Kind.STEP)
_MEANS = r",? (?:(?:backed|powered|stored|kept|built) )?(?:by|in|with|using|via|on|through) (?:the )?"
_MEANS_ENDS = r"(?: (?:library|package))?(?=$|[.,;:)]| (?:and|so|to|with|for|that|when)\b)"
_MOVES = lazy(r"(?i)\b(?:replac|migrat|switch|mov|swap|port|rewrit)(?:e|es|s|ed|ing)?\b|\binstead\b")
_BARE_AMOUNT = lazy(r"[^\w\s]?\d[\d.,]*(?: ?[^\s\d]+){0,2}")
_BARE_NAME = lazy(r"`?((?=\S*(?:\w[./_]\w|[a-z][A-Z]))[\w./@-]+)(?:\(\))?`?")


def by_other_means(statements: Iterable[Statement], unwanted: str, instead: str = "") -> Rewrites:
    """Only where it is the means, as in "a list stored in X". A sentence about X itself has nothing left to say."""
    found: dict[str, str] = {}
    for text in (statement.text for statement in statements if not _MOVES.search(statement.text)):
        names = {unwanted, *(text[m.start : m.end] for m in mentions(text) if m.technology.name == unwanted)}
        named = f"`?(?:{'|'.join(map(re.escape, sorted(names)))})`?"
        if match := re.search(rf"{_MEANS}({named}){_MEANS_ENDS}", text):
            start, end = match.span(1 if instead else 0)
            new = text[:start] + instead + text[end:]
            found |= {} if re.search(named, new) or (instead and instead in text) else {text: new}
    return tuple(found.items())


def giving_way(pairs: Iterable[tuple[Statement, str]]) -> Rewrites:
    """Each statement with the value of the sentence that outweighs it, unless it would then only repeat that."""
    winners: dict[str, list[str]] = {}
    for statement, winner in pairs:
        winners.setdefault(statement.text, []).append(winner)
    found = ((text, _with_value_of(text, rivals[0]), rivals) for text, rivals in winners.items())
    return tuple(
        (text, new)
        for text, new, rivals in found
        if new and not any(clash(new, rival) or terms(new) == terms(rival) for rival in rivals)
    )


def after_a_clash(pairs: Sequence[tuple[Statement, Statement]], said: str) -> Rewrites:
    """A bare amount goes into both sentences. Beside other words, what is to be built stays as far as it can."""
    if len(pairs) == 1 and _BARE_AMOUNT.fullmatch(amount := said.rstrip(".")):
        texts = [side.text for side in pairs[0]]
        new = [_exchanged(text, value, amount) for text, value in zip(texts, _values(*texts), strict=True)]
        if all(new) and not clash(*new) and any(map(clash, texts, new)):
            return tuple(zip(texts, new, strict=True))
    work = [side for pair in pairs for side in pair if side.kind in _WORK]
    sole = [side for side in work if all(each.text == side.text for each in work)]
    return (*((s.text, s.text) for s in sole if not clash(s.text, said)), *giving_way((s, said) for s in work))


def renamed(statements: Iterable[Statement], wrong: str, said: str) -> Rewrites:
    """For an answer that is nothing but a name or a path."""
    right = _BARE_NAME.fullmatch(said)
    found = {each.text: exchanged(each.text, wrong, right[1]) for each in statements} if right else {}
    return tuple((old, new) for old, new in found.items() if new != old)


def _with_value_of(text: str, winner: str) -> str:
    own, other = _values(text, winner)
    return _exchanged(text, own, other) if other else ""


def _values(*texts: str) -> list[str]:
    """On which two sentences clash, as each writes it."""
    found = filter(None, itertools.starmap(between, itertools.product(*map(claims, texts))))
    values = next((each.values for each in found), ("", ""))
    matches = (re.search(rf"(?i)(?<!\w){re.escape(v)}(?!\w)", t) for v, t in zip(values, texts, strict=True))
    return [match[0] if match else "" for match in matches]


def _exchanged(text: str, old: str, new: str) -> str:
    """Empty beside another figure, which may have been worked out from the old one."""
    has_other_figure = re.search(r"(?<![\w./-])\d", text.replace(old, "", 1))
    return exchanged(text, old, new) if old and not has_other_figure else ""
