"""Words what stands around a question: its place in its round, its subject, and a hint."""

from groundrules.interview import shapes
from groundrules.model.interview import Question, Round
from groundrules.session.navigator import Navigator


def round_of(navigator: Navigator, question: Question) -> Round:
    return next(round_ for round_ in navigator.rounds if question.id in (q.id for q in round_.questions))


def place(navigator: Navigator, question: Question) -> str:
    round_ = round_of(navigator, question)
    ids = [each.id for each in round_.questions]
    return f"{round_.title} · {ids.index(question.id) + 1} of {len(ids)}" if len(ids) > 1 else round_.title


def subject(navigator: Navigator, question: Question) -> str:
    scope = question.id.partition("/")[0] if question.id.startswith("slice-") else ""
    return round_of(navigator, question).subject or question.severity or scope


def how_settled(navigator: Navigator, question: Question) -> str:
    """Say how a question of the gate was settled, if it was, and how to take that back."""
    gate = navigator.session.gate
    if not (gate and (answer := gate.answers.get(question.id))):
        return ""
    if answer.assumed:
        return f"You assumed: {answer.text} Answer it now, or skip to take that back."
    return "You answered this for the gate. Change the answer, or skip to take it back."


def hint(navigator: Navigator, question: Question, way_out: str = "Ctrl+R") -> str:
    """Say why the question is asked and how to leave it. `way_out` names the control that assumes the rest."""
    session, sentences = navigator.session, []
    if settled := how_settled(navigator, question):
        sentences.append(settled)
    else:
        sentences += shapes.of(question).hints(says_why=question.id not in session.unfinished.extra)
    if round_of(navigator, question).optional:
        sentences.append(f"{way_out} leaves this round; your earlier answers stay.")
    return " ".join(sentences)
