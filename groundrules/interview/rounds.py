"""Chooses the questions to ask, and the round of each."""

from collections.abc import Iterable
from dataclasses import replace

from groundrules.interview.bank import Bank, Situation
from groundrules.model.interview import Answers, Question, Round

FIRST, FOLLOW_UP = "first", "follow-up"


def rounds(bank: Bank, situation: Situation) -> list[Round]:
    """Return every round that these answers lead to, answered questions included."""
    first = _first_round(bank, Situation(situation.evidence, {}))  # answering never reshuffles it
    # Only a person's answer can leave something to clear up.
    given = Situation(situation.evidence, {name: a for name, a in situation.answers.items() if not a.assumed})
    wanted = (str(rule["ask"]) for rule in bank.source["follow_up"]["ask"] if bank.holds(rule["when"], given))
    wanted = (name for name in wanted if name not in first and not bank.is_off(name))
    later = [name for name in wanted if bank.holds(bank.entries[name].get("applies"), situation)]
    limit = int(bank.source["first_round"]["limit"])
    theirs, room = [name for name in bank.team_ids if bank.is_open(name, situation)], max(limit - len(first), 0)
    first += theirs[:room]
    found = [
        Round(FIRST, str(bank.source["first_round"]["title"]), tuple(bank.question(name, situation) for name in first)),
        Round(
            FOLLOW_UP, str(bank.source["follow_up"]["title"]), tuple(bank.question(n, situation) for n in later), True
        ),
    ]
    for key, title, names in bank.team_rounds(theirs[room:], limit):
        found.append(Round(key, title, tuple(bank.question(name, situation) for name in names)))
    return [round_ for round_ in found if round_.questions]


def due(all_rounds: Iterable[Round], answers: Answers) -> Round | None:
    """Return the earliest round that still has questions to ask, with only those questions."""
    for round_ in all_rounds:
        if questions := tuple(question for question in round_.questions if is_due(question, answers)):
            return replace(round_, questions=questions)
    return None


def is_due(question: Question, answers: Answers) -> bool:
    """Tell whether the question is unanswered, only assumed, or answered on evidence that has since changed."""
    answer = answers.get(question.id)
    return answer is None or answer.assumed or answer.basis != question.basis


def _first_round(bank: Bank, situation: Situation) -> list[str]:
    plan = bank.source["first_round"]
    usual = next(row["ask"] for row in plan["sets"] if bank.holds(row.get("when"), situation))
    theirs = [name for name in plan["if_a_team_changed"] if "reworded" in bank.entries[name]]
    ranked = usual if situation.evidence.state == "empty" else [*theirs, *usual]
    rows = (row if isinstance(row, dict) else {"ask": row} for row in (*plan["lead"], *ranked))
    names = (
        row["ask"] for row in rows if bank.is_open(row["ask"], situation) and bank.holds(row.get("when"), situation)
    )
    return [str(name) for name in dict.fromkeys(names)][: int(plan["limit"])]
