"""Shows a navigator line by line, from the first question to the write."""

from collections.abc import Iterator
from functools import partial

from groundrules.model.interview import Answer, Question
from groundrules.model.proposal import Offer
from groundrules.plain import console, menu, review
from groundrules.plain.question import HELP, put
from groundrules.session import captions, evidence_view, report
from groundrules.session.navigator import Navigator
from groundrules.session.outcome import Outcome, Stop
from groundrules.session.session import Session


def converse(navigator: Navigator) -> Outcome:
    session = navigator.session
    steps = {Stop.WAITING: _wait, Stop.MENU: _escalate, Stop.QUESTIONS: _ask, Stop.REVIEW: _confirm}
    if not navigator.is_over:
        console.say(evidence_view.headline_of(session), *HELP)
    try:
        while not navigator.is_over:
            while session.warnings:
                console.say(session.warnings.pop(0))
            _obey(navigator, steps[navigator.stop](navigator))
    except (console.InputEndedError, KeyboardInterrupt) as error:
        navigator.outcome.interrupted, navigator.outcome.remark = True, str(error)
    return navigator.outcome


def _wait(navigator: Navigator) -> str:
    navigator.consult()
    return ""


def _escalate(navigator: Navigator) -> str:
    gate = navigator.session.gate
    assert gate
    if (option := menu.choose(gate.result, gate.remark, navigator.can_go_back)) == "back":
        return option
    navigator.choose(option)
    return ""


def _ask(navigator: Navigator) -> str:
    question = navigator.question
    assert question
    place = captions.place(navigator, question).replace(" · ", ", ")
    heading = [place, captions.subject(navigator, question), question.header]
    console.say("", ": ".join(dict.fromkeys(filter(None, heading))))
    console.say_all(filter(None, [captions.how_settled(navigator, question)]))
    if isinstance(reply := put(question, navigator.opening(question), partial(navigator.hold, question)), str):
        return reply
    navigator.answer(question, reply)
    return ""


def _confirm(navigator: Navigator) -> str:
    reply = review.confirm(partial(report.review, navigator.session))
    if isinstance(reply, str):
        return reply
    if isinstance(reply, Offer):
        navigator.take(reply)
    else:
        navigator.write(reply)
    return ""


def _obey(navigator: Navigator, command: str) -> None:
    session = navigator.session
    match command:
        case "back":
            navigator.back()
        case "review":
            navigator.assume_the_rest()
        case "quit":
            navigator.leave()
        case "more" if question := _topic(session):
            navigator.call_up(question.id)
        case "evidence" if navigator.question:
            console.say_all(_evidence(session, navigator.question))
        case "preview":
            for document in session.propose().documents[:1]:
                console.say(
                    "",
                    f"{document.path}:",
                    *(f"✎ {line.text}" if line.is_drafted else line.text for line in document.shown),
                )
        case "redraft" if session.drafting.can_redraft:
            navigator.redraft(console.ask("What should change? ", console.text_from))
        case "redraft":
            console.say("No agent drafts here; --assist names one.")
        case "help":
            console.say(*HELP)


def _topic(session: Session) -> Question | None:
    topics, answers = [topic for topic in session.topics() if topic.available], session.shown_answers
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
            label = f"{entry.label}: " if entry.label else ""
            yield f"  {label}{entry.value}{source}"
