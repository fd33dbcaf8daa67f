"""Writes the question for each thing that a request can leave out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from groundrules.flows.gate.completeness.unfinished import Line, Marker
from groundrules.flows.gate.wording import MAX_QUOTES, SEND_BACK, by_subject, in_quotes, quotes
from groundrules.model.code import Related
from groundrules.model.gate import (
    NO_GOAL,
    OPEN_MARKER,
    UNFILLED,
    Effect,
    Finding,
    GateOption,
    Quote,
    Rewrites,
    Severity,
)
from groundrules.model.request import Kind, Request, Statement
from groundrules.request.sections import Section
from groundrules.text.display import counted
from groundrules.text.patterns import lazy
from groundrules.text.words import headline

CHECK = "sufficiency"

_ELSEWHERE = lazy(r"https?://|!\[|<img |\b(?:screenshot|attached|attachment)", re.IGNORECASE)


def no_goal(request: Request, said: Sequence[Statement]) -> Finding:
    if not request.text.strip():
        question = "The request is empty. What should be built or changed?"
    elif _ELSEWHERE.search(request.text):
        question = "Links and pictures are not read, and the text asks for nothing. What should change?"
    else:
        question = "The request names nothing to build or fix. What should change?"
    return Finding(
        NO_GOAL,
        Severity.BLOCKER,
        CHECK,
        question,
        (*quotes(said), Quote(None, "a change that is wanted, or a fault in something named, in the request")),
        "The plan's goals cannot be written, and every slice comes from them.",
        (GateOption("state", "Say what should change, in one sentence", Effect.WANTS_TEXT), SEND_BACK),
        "Planning cannot start without a goal.",
        asks_for=Kind.GOAL,
    )


def only_a_template(request: Request, lines: Sequence[Line]) -> Finding:
    unfilled = _held(request, lines) or request.statements
    return replace(
        no_goal(request, unfilled),
        question="The request is a template that nobody has filled in. What should change?",
        replaces=unfilled,
    )


def unfilled(request: Request, lines: Sequence[Line]) -> Finding:
    statements, count = _held(request, lines), counted(len(lines), "line")
    return Finding(
        UNFILLED,
        Severity.MAJOR,
        CHECK,
        f"The template is not filled in at {in_quotes(lines[0].text, 40)}. What belongs there?",
        _cited(lines),
        "A blank would reach the plan as if it were a requirement.",
        (
            GateOption("drop", f"Nothing: leave out {count} with a blank", retracts=statements),
            GateOption("keep", "The brackets are meant as they are"),
            GateOption("state", "Say what belongs there", Effect.WANTS_TEXT),
        ),
        f"Nothing more was meant by {count} with a template's blank, the first at {lines[0].citation}.",
        asks_for=_kind_due(lines[0]),
        replaces=statements,
    )


def open_markers(request: Request, markers: Sequence[Marker]) -> Iterator[Finding]:
    for name, group in by_subject(OPEN_MARKER, markers, _subject):
        first, lines = group[0], list(dict.fromkeys(marker.line for marker in group))
        more = f" and {len(group) - 1} more" if len(group) > 1 else ""
        subject, held = in_quotes(_subject(first), 56) + more, _held(request, lines)
        yield Finding(
            name,
            Severity.MAJOR,
            CHECK,
            f"The author left {subject} open. What is decided?",
            _cited(lines),
            "Whoever builds it would have to guess what the author did not know.",
            (
                GateOption("state", "Say what is decided", Effect.WANTS_TEXT),
                GateOption("text", "Nothing is open: the marker is meant as text", rewrites=_as_code(held, group)),
                SEND_BACK,
            ),
            f"{subject} stays open, for whoever builds it to settle.",
            asks_for=_kind_due(first.line) if first.text == first.line.text.rstrip(".") else Kind.DECISION,
            # The plan would ask these again.
            replaces=tuple(s for s in held if any(s.text.rstrip(".") in (m.text, m.note.rstrip(".")) for m in group)),
            rewrites=None if more else partial(_with_answer, held, first),
        )


def _subject(marker: Marker) -> str:
    """Give the marker's note, or else the marker with the words that lead up to it."""
    lead = marker.before.rpartition(". ")[2] or (f"{marker.line.heading}: " if marker.line.heading else "")
    return marker.note or " ".join((lead + marker.text).split()[-8:])


def _with_answer(statements: Sequence[Statement], marker: Marker, said: str) -> Rewrites:
    """Put the answer in the marker's place. The reader may have taken the marker out of its sentence already."""
    lead = " ".join(marker.before.rpartition(". ")[2].split()[-3:])
    place = re.compile(rf"{re.escape(lead)}(?: ?{re.escape(marker.text)})?")
    texts = (each.text for each in statements if lead and lead in each.text)
    # The answer to a note may not fit its sentence.
    answer = f"[{said.rstrip('.')}]" if marker.note else said.rstrip(".")
    return tuple((text, place.sub(lambda _: f"{lead} {answer}", text, 1)) for text in texts)


def _as_code(statements: Sequence[Statement], markers: Sequence[Marker]) -> Rewrites:
    """Put the markers in code spans, or the plan would take their sentences for questions."""
    words = {marker.text for marker in markers if not marker.note}
    return tuple((s.text, s.text.replace(word, f"`{word}`")) for s in statements for word in words if word in s.text)


def _kind_due(line: Line) -> Kind:
    return Kind.CRITERION if line.section in (Section.CRITERION, Section.EXPECTED) else Kind.DECISION


def _held(request: Request, lines: Sequence[Line]) -> tuple[Statement, ...]:
    places = {place for line in lines for place in line.places}
    return tuple(each for each in request.statements if each.citation in places)


def _cited(lines: Sequence[Line]) -> tuple[Quote, ...]:
    return tuple(Quote(line.citation, headline(line.text, 300)) for line in lines[:MAX_QUOTES])


def no_outcome(about: Sequence[Statement], *, is_fault: bool) -> Finding:
    subject = in_quotes(about[0].text)
    missing = "a reproduction, or what should happen instead" if is_fault else "a criterion, an example or a behaviour"
    return Finding(
        f"{CHECK}-no-outcome",
        Severity.MAJOR,
        CHECK,
        f"{subject}: what should happen instead, and when?" if is_fault else f"What will show that {subject} is done?",
        (*quotes(about), Quote(None, f"{missing}, in the request")),
        "No slice's done_when can be written: nothing says what is seen afterwards.",
        (GateOption("state", "Give one action and the result to expect", Effect.WANTS_TEXT), SEND_BACK),
        f"The request's own words stand as the criterion, marked as assumed: {subject}.",
        asks_for=Kind.CRITERION,
    )


def only_elsewhere(pointers: Sequence[Statement]) -> Finding:
    return replace(
        no_outcome(pointers, is_fault=False),
        question="Links and pictures are not read. In words, what should be seen when this is done?",
    )


def no_location(about: Sequence[Statement], candidates: Sequence[Related]) -> Finding:
    subject, files = in_quotes(about[0].text), candidates[:2]
    choices = [
        GateOption(each.path, f"In {each.path}", adds=(Kind.CONTEXT, f"The change is in `{each.path}`."))
        for each in files
    ]
    choices.append(GateOption("state", "Name the command, screen or file", Effect.WANTS_TEXT))
    return Finding(
        f"{CHECK}-no-location",
        Severity.MAJOR,
        CHECK,
        f"Which part of the project is {subject} about?",
        (
            *quotes(about[:1]),
            Quote(None, "a file, command, screen or feature, in the request"),
            *(Quote(each.citation, each.why) for each in files),
        ),
        "No slice's files can be listed.",
        (*choices, SEND_BACK)[:3],
        f"The change is in {files[0].path}." if files else f"Whoever builds {subject} decides where it goes.",
        asks_for=Kind.CONTEXT,
    )


def no_choice(sentences: Sequence[Statement]) -> Finding:
    choices = [
        GateOption(
            key, f"The {key} that it gives", adds=(Kind.DECISION, f"The {key} alternative of: {sentences[0].text}")
        )
        for key in ("first", "last")
    ]
    return Finding(
        f"{CHECK}-no-choice",
        Severity.MAJOR,
        CHECK,
        "The request offers more than one outcome and picks none. Which is wanted?",
        quotes(sentences),
        "The goal and its test differ from one alternative to the next.",
        (*choices, GateOption("state", "Say which outcome is wanted", Effect.WANTS_TEXT)),
        f"Of the alternatives at {in_quotes(sentences[0].text, 72)}, the first that the request gives is built.",
    )


def undecided(doubts: Sequence[Statement], title: str) -> Finding:
    subject = in_quotes(title, 60)
    return Finding(
        f"{CHECK}-undecided",
        Severity.MAJOR,
        CHECK,
        "The author is unsure whether, or how, this should change. Is the change wanted?",
        quotes(doubts),
        "The plan's goal would rest on a question that nobody has answered.",
        (
            GateOption("change", f"Yes, go ahead with {subject}", adds=(Kind.DECISION, f"Go ahead with {subject}.")),
            GateOption("state", "Say what should happen", Effect.WANTS_TEXT),
            SEND_BACK,
        ),
        f"Today's behaviour is not intended, and {subject} goes ahead.",
    )


def only_a_question(questions: Sequence[Statement]) -> Finding:
    return Finding(
        f"{CHECK}-only-a-question",
        Severity.MAJOR,
        CHECK,
        "The request asks a question and requests no change. What should be built?",
        (*quotes(questions), Quote(None, "a change that is wanted, in the request")),
        "The plan's goals cannot be written: an answer may be all that is needed.",
        (GateOption("state", "Say what should change", Effect.WANTS_TEXT), SEND_BACK),
        f"The work is to make possible what {in_quotes(questions[0].text)} asks about.",
        asks_for=Kind.GOAL,
    )
