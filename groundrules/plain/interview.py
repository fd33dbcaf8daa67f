"""A flow in line mode, from the first question to the write."""

from collections.abc import Iterator
from functools import partial

from groundrules.model.interview import Answer, Question
from groundrules.model.proposal import Offer
from groundrules.plain import console, menu, review
from groundrules.plain.question import HELP, put
from groundrules.session import evidence_view, report
from groundrules.session.dialogue import Dialogue
from groundrules.session.gated import GatedSession
from groundrules.session.outcome import Outcome, Stop
from groundrules.session.route import Route
from groundrules.session.session import Session


def converse(dialogue: Dialogue) -> Outcome:
    session, steps = dialogue.session, {Stop.MENU: _escalate, Stop.QUESTIONS: _ask, Stop.REVIEW: _confirm}
    if not dialogue.is_over:
        console.say(evidence_view.headline_of(session), *HELP)
    try:
        while not dialogue.is_over:
            while session.warnings:
                console.say(session.warnings.pop(0))
            _obey(dialogue, steps[dialogue.stop](dialogue))
    except (console.InputEndedError, KeyboardInterrupt) as error:
        dialogue.outcome.interrupted, dialogue.outcome.remark = True, str(error)
    return dialogue.outcome


def _escalate(dialogue: Dialogue) -> str:
    assert isinstance(dialogue.session, GatedSession)
    dialogue.choose(menu.choose(dialogue.gate_result, dialogue.session.remark))
    return ""


def _ask(dialogue: Dialogue) -> str:
    question, route = dialogue.question, Route(dialogue.session)
    assert question
    heading = [route.place(question).replace(" · ", ", "), route.subject(question), question.header]
    console.say("", ": ".join(dict.fromkeys(filter(None, heading))))
    if isinstance(reply := put(question, route.visit(question)), str):
        return reply
    dialogue.answer(question, reply)
    return ""


def _confirm(dialogue: Dialogue) -> str:
    reply = review.confirm(partial(report.review, dialogue.session))
    if isinstance(reply, str):
        return reply
    if isinstance(reply, Offer):
        dialogue.take(reply)
    else:
        dialogue.write(reply)
    return ""


def _obey(dialogue: Dialogue, command: str) -> None:
    session = dialogue.session
    match command:
        case "back":
            dialogue.back()
        case "review":
            dialogue.assume_the_rest()
        case "quit":
            dialogue.leave()
        case "more" if question := _topic(session):
            dialogue.call_up(question)
        case "evidence" if dialogue.question:
            console.say_all(_evidence(session, dialogue.question))
        case "preview":
            for document in session.propose().documents[:1]:
                console.say("", f"{document.path}:", *(line.text for line in document.shown))
        case "help":
            console.say(*HELP)


def _topic(session: Session) -> Question | None:
    topics, answers = [topic for topic in session.topics() if topic.available], session.answers
    for number, (question, _, _, group) in enumerate(topics, 1):
        said = question.describe(answers.get(question.id, Answer()))
        console.say(f"  {number}. {f'{group} {question.header}'.strip()}: {said or question.prompt}")

    def understood(line: str) -> Question | None:
        if line and not (line.isdecimal() and 0 < int(line) <= len(topics)):
            raise ValueError(f"Give a number from 1 to {len(topics)}, or an empty line for none.")
        return topics[int(line) - 1].question if line else None

    return console.ask("Topic: ", understood)


def _evidence(session: Session, question: Question) -> Iterator[str]:
    for title, entries in evidence_view.for_question(session, question.id).items():
        yield from ("", title)
        for entry in entries:
            source = f" ({entry.citations[0].spoken})" if entry.citations else ""
            yield f"  {entry.label}{': ' * bool(entry.label)}{entry.value}{source}"
