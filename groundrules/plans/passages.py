"""Cuts a request into passages with a key each, and finds a key's words again in a plan."""

import functools
import hashlib
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from groundrules.model.request import Kind, Request, Source
from groundrules.plans import notes
from groundrules.request.parser import parse
from groundrules.text.encoding import evened

# A key opens with one of these.
KINDS = "sgclnqdthxo"
STEP, GOAL, CRITERION, CONSTRAINT, NON_GOAL, QUESTION, DECISION, TITLE, HEADING, SAMPLE, OTHER = tuple(KINDS)
WORK = (STEP, GOAL, HEADING)
_LETTERS = {
    Kind.STEP: STEP,
    Kind.GOAL: GOAL,
    Kind.CRITERION: CRITERION,
    Kind.CONSTRAINT: CONSTRAINT,
    Kind.NON_GOAL: NON_GOAL,
    Kind.QUESTION: QUESTION,
    Kind.DECISION: DECISION,
}
_VERDICT = ("readiness:", "readiness_report:", "readiness_answers:", "open_assumptions:")  # the gate's, in a SPEC
STOPS = ".,;:!。"


class Passage(NamedTuple):
    """A statement, a sample or a heading. Of an earlier one, only the key may be known."""

    key: str
    text: str = ""
    part: str = ""
    place: str = ""  # its file and line

    @property
    def kind(self) -> str:
        return self.key[0]

    @property
    def mark(self) -> str:
        return self.key[1:]


@functools.lru_cache(maxsize=8192)
def core(text: str) -> str:
    return " ".join(text.split()).rstrip(STOPS)


def mark(text: str) -> str:
    """Give the number of a text's words and their hash. The number lets the words be found again in a longer text."""
    bare = core(text)
    digest = hashlib.sha256(evened(bare[:1].lower() + bare[1:]).encode(errors="replace")).hexdigest()
    return f"{len(bare.split())}-{digest[:7]}"


def of(request: Request) -> list[Passage]:
    found = [
        (TITLE if s.is_title else _LETTERS.get(s.kind, OTHER), s.text, s.part, s.citation) for s in request.statements
    ]
    said = {part.id: "" for part in request.parts}
    for statement in request.statements:
        said[statement.part] = f"{said.get(statement.part, '')}\n{statement.text.lower()}"
    named = (part for part in request.parts if part.title.lower().rstrip("`…") not in said[part.id])
    found += [(HEADING, part.title, part.id, part.citation) for part in named]
    found += [(SAMPLE, sample.text, sample.part, sample.citation) for sample in request.samples]
    lines = ((name, n, line) for name, text in request.sources for n, line in enumerate(text.split("\n"), 1))
    verdict = {(name, number) for name, number, line in lines if line.startswith(_VERDICT)}
    own = (each for each in found if core(each[1]) and (each[3].path, each[3].line) not in verdict)
    return distinct(Passage(kind + mark(text), text, part, str(at)) for kind, text, part, at in own)


@functools.lru_cache(maxsize=16)
def of_source(source: Source) -> tuple[Passage, ...]:
    """Cut one source by itself, so that its keys do not depend on what it was given with."""
    return tuple(of(parse([source])))


def keys(passages: Iterable[Passage]) -> tuple[str, ...]:
    return tuple(each.key for each in passages)


def distinct(passages: Iterable[Passage]) -> list[Passage]:
    firsts: dict[str, Passage] = {}
    for passage in passages:
        firsts.setdefault(passage.key, passage)
    return list(firsts.values())


def quoted(decisions_notes: str) -> list[str]:
    """Return the passages of the request that a slice's notes quote, without their markup."""
    text = "\n".join(notes.parted(decisions_notes)[0][notes.REQUEST])
    return [passage.text for passage in of_source(Source("request", text))] if text else []


def recovered(marks: Collection[str], data: Any) -> dict[str, str]:
    """Find the words behind the marks in a plan's data, since a plan holds its request's sentences as they were."""
    found, counts = dict[str, str](), {int(each.partition("-")[0]) for each in marks}
    for words in map(str.split, set(_texts(data)) if marks else ()):
        windows = (" ".join(words[at : at + count]) for count in counts for at in range(len(words) - count + 1))
        for text in windows:
            if (own := mark(text)) in marks:
                found[own] = min(text, found.get(own, text))
    return found


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield from (value, *(quoted(value) if notes.REQUEST in value else ()))
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
