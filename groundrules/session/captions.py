"""Words what stands around a question: its place in its round, its subject, and a hint."""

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


def hint(navigator: Navigator, question: Question, way_out: str = "Ctrl+R") -> str:
    """Say why the question is asked and how to leave it. `way_out` names the control that assumes the rest."""
    session, sentences = navigator.session, []
    if session.gate and question.id in session.gate.answers:
        sentences.append("You answered this for the gate. Change the answer, or skip to take it back.")
    elif question.known and question.shape != "list":
        sentences.append("It opens on what stands now, and skipping keeps that.")
    elif question.why and question.id not in session.unfinished.extra and question.shape != "list":
        sentences.append(f"Asked because {question.why}.")
    if question.shape == "text" and not question.known:
        sentences.append("Leave it empty to skip.")
    if round_of(navigator, question).optional:
        sentences.append(f"{way_out} leaves this round; your earlier answers stay.")
    return " ".join(sentences)
