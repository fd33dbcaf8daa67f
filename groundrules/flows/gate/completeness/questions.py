"""Writes the question for each thing that a request can leave out."""

import re
from collections.abc import Sequence
from dataclasses import replace

from groundrules.flows.gate.wording import SEND_BACK, in_quotes, quotes
from groundrules.model.code import Related
from groundrules.model.gate import Effect, Finding, GateOption, Quote, Severity
from groundrules.model.request import Kind, Request, Statement
from groundrules.text.patterns import lazy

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
        f"{CHECK}-no-goal",
        Severity.BLOCKER,
        CHECK,
        question,
        (*quotes(said), Quote(None, "a change that is wanted, or a fault in something named, in the request")),
        "The plan's goals cannot be written, and every slice comes from them.",
        (GateOption("state", "Say what should change, in one sentence", Effect.WANTS_TEXT), SEND_BACK),
        "Planning cannot start without a goal.",
        asks_for=Kind.GOAL,
    )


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
        f"Whoever builds {subject} decides what counts as done.",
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
