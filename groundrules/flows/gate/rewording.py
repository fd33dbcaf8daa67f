"""Rewords a sentence whose value, name or technology an answer overrules, since the rest is still wanted."""

import itertools
import re
from collections.abc import Iterable, Sequence

from groundrules.evidence.technologies import mentions
from groundrules.flows.gate.contradictions.clash import between, clash
from groundrules.flows.gate.contradictions.parsing import claims
from groundrules.flows.gate.repo_conflicts.names import Name
from groundrules.flows.gate.repo_conflicts.requested import is_denied
from groundrules.model.gate import Rewrites
from groundrules.model.request import Kind, Statement
from groundrules.text.patterns import lazy
from groundrules.text.words import terms

Pair = tuple[Statement, Statement]

_WORK = (Kind.GOAL, Kind.STEP)
_MEANS = r",? (?:(?:backed|powered|stored|kept|built) )?(?:by|in|with|using|via|on|through) (?:the )?"
_MEANS_ENDS = r"(?: (?:library|package))?(?=$|[.,;:)]| (?:and|so|to|with|for|that|when)\b)"
_MOVES = lazy(r"(?i)\b(?:replac|migrat|switch|mov|swap|port|rewrit)(?:e|es|s|ed|ing)?\b|\binstead\b")
_BARE_NAME = lazy(r"`?((?=\S*(?:\w[./_]\w|[a-z][A-Z]))[\w./@-]+)(?:\(\))?`?")
_NUMBER = lazy(r"\d[\d.,]*")


def with_other_technology(statements: Iterable[Statement], unwanted: str, instead: str = "") -> Rewrites:
    """Swap a technology, or cut a phrase such as "stored in X". A move to X cannot be reworded."""
    found = {}
    for text in (each.text for each in statements if not _MOVES.search(each.text)):
        own = [m for m in mentions(text) if m.technology.name == unwanted and not is_denied(text, m.start)]
        drivers = {trace for mention in own for trace in mention.technology.traces[1:]}
        names = {unwanted, *(text[mention.start : mention.end] for mention in own)}
        is_exchanged = own and instead and instead not in text
        new = re.sub(_any_of(names - drivers), instead, text) if is_exchanged else text
        new = re.sub(_MEANS + _any_of(names | drivers) + _MEANS_ENDS, "", new)
        if new != text and not re.search(_any_of(names | drivers), new):
            found[text] = new
    return tuple(found.items())


def _any_of(names: Iterable[str]) -> str:
    return rf"`?(?<![\w/.])(?:{'|'.join(map(re.escape, sorted(names)))})(?![\w/]|\.\w)`?"


def with_winning_values(pairs: Iterable[tuple[Statement, str]]) -> Rewrites:
    """Give each statement the value of the sentence that outweighs it."""
    winners: dict[str, list[str]] = {}
    for statement, winner in pairs:
        winners.setdefault(statement.text, []).append(winner)
    found = ((text, _with_value_of(text, rivals[0]), rivals) for text, rivals in winners.items())
    return tuple((text, new) for text, new, rivals in found if new and not any(clash(new, each) for each in rivals))


def with_typed_answer(pairs: Sequence[Pair], said: str) -> Rewrites:
    """Put a bare amount into both sides of a clash. Other words replace their subject, but not the work."""
    wording = [terms(f"{one.text} {two.text}") for one, two in pairs]
    telling = terms(said) - frozenset.intersection(*wording)
    meant = [pair for pair, words in zip(pairs, wording, strict=True) if telling & words] or pairs
    sides = [side for pair in meant for side in pair]
    left = tuple((side.text, side.text) for pair in pairs for side in pair if side not in sides)
    if len(meant) == 1 and (filled := _with_amount([side.text for side in sides], said.rstrip("."))):
        return (*left, *filled)
    work = [side for side in sides if side.kind in _WORK]
    mended = dict(with_winning_values((side, said) for side in work))
    if len({side.text for side in work}) == 1:
        mended.setdefault(work[0].text, f"{work[0].text.rstrip('.')} (amended to “{said.rstrip('.')}”).")
    return (*left, *mended.items())


def renamed(statements: Iterable[Statement], wrong: str, right: str) -> Rewrites:
    found = {each.text: _replaced(each.text, wrong, right) for each in statements}
    return tuple((old, new) for old, new in found.items() if new != old)


def with_typed_name(statements: Iterable[Statement], wrong: Name, said: str) -> Rewrites:
    """Swap the name, if the answer is nothing but a path for a path, or a name for a name."""
    right = _BARE_NAME.fullmatch(said)
    is_alike = right and ("/" in right[1]) == ("/" in wrong.text)
    return renamed(statements, wrong.text, right[1]) if right and is_alike else ()


def _with_amount(texts: Sequence[str], amount: str) -> Rewrites:
    values = _values(*texts)
    if _NUMBER.fullmatch(amount):  # it takes the unit that both have
        frames = {_NUMBER.sub(amount, value) for value in values}
        amount = frames.pop() if len(frames) == 1 else ""
    is_bare = [bool(claim.amounts) and not claim.topic for claim in claims(amount)] == [True]
    new = [_with_value(text, value, amount) for text, value in zip(texts, values, strict=True)]
    fits = is_bare and all(new) and not clash(*new) and any(map(clash, texts, new))
    return tuple(zip(texts, new, strict=True)) if fits else ()


def _with_value_of(text: str, winner: str) -> str:
    own, other = _values(text, winner)
    return _with_value(text, own, other) if other else ""


def _values(*texts: str) -> list[str]:
    """Return the values on which two sentences clash, as each writes them."""
    found = filter(None, itertools.starmap(between, itertools.product(*map(claims, texts))))
    values = next((each.values for each in found), ("", ""))
    matches = (re.search(rf"(?i)(?<!\w){re.escape(v)}(?!\w)", t) for v, t in zip(values, texts, strict=True))
    return [match[0] if match else "" for match in matches]


def _with_value(text: str, old: str, new: str) -> str:
    """Swap a value. Beside another figure, which may be worked out from the old one, return an empty string."""
    has_other_figure = re.search(r"(?<![\w./-])\d", text.replace(old, "", 1))
    return _replaced(text, old, new) if old and not has_other_figure else ""


def _replaced(text: str, wrong: str, right: str) -> str:
    return re.sub(rf"(?<![\w-]){re.escape(wrong)}(?![\w-])", lambda _: right, text)
