"""Keeps a plan's cards and the answers about single slices in step, and writes both out for a drafter."""

from collections.abc import Iterator
from dataclasses import replace

from groundrules.flows.plan.questions import is_on_card
from groundrules.interview import cards
from groundrules.model.interview import Answer
from groundrules.session.session import Session


def enter(session: Session, question_id: str, answer: Answer) -> None:
    """Store an answer. Between the cards and a slice's own question, the later one stands."""
    held = session.unfinished.pending.get("slices")
    edited = held if held and question_id.startswith("slice-") and cards.is_card(held.items) else None
    if edited or (question_id == "slices" and cards.is_card(answer.items)):
        _withdraw_outdone(session)
    session.enter(question_id, answer)
    if edited:  # the edits are entered, and the cards drawn anew with this answer on them
        session.enter("slices", replace(edited, text=""))
        if (question := session.question("slices")) and question.deck:
            session.store.hold("slices", replace(edited, items=question.deck().rows))


def for_a_drafter(session: Session) -> dict[str, str]:
    """Give what the person has said about the slices, by heading."""
    edited = session.unfinished.pending.get("slices") or session.answers.get("slices", Answer())
    titles = {row.key: row.text for row in edited.items}
    rows = (
        f"  - {row.tag or 'does'}: {titles.get(row.text, row.text)}" if row.is_nested else f"- {row.text}"
        for row in edited.items
    )
    return {
        "The slices as the person has left them; keep their edits": "\n".join(rows),
        "What the person has answered about single slices": "\n".join(_answers(session)),
    }


def _withdraw_outdone(session: Session) -> None:
    """Forget the answers that the cards were drawn from."""
    outdone = [name for name, a in session.answers.items() if is_on_card(name) and (a.assumed or not a.skipped)]
    session.store.given = {name: a for name, a in session.store.given.items() if name not in outdone}
    session.store.withdraw(outdone)


def _answers(session: Session) -> Iterator[str]:
    for name, answer in session.answers.items():
        if name.startswith("slice-") and not (answer.assumed or answer.skipped):
            asked = session.question(name)  # none if it came from a draft that is not in force
            said = f"{asked.prompt} {asked.describe(answer)}" if asked else answer.text or ", ".join(answer.keys)
            yield f"- {name.partition('/')[0]}: {said}"
