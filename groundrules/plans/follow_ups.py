"""Adds the slice that brings finished work in line with a changed request, and finds such slices in a plan."""

import re
from collections.abc import Sequence
from typing import Any

from groundrules.model.plan import FINISHED, Plan
from groundrules.plans import notes
from groundrules.plans.notes import Note
from groundrules.text.words import sentence

FOLLOW_UP = " (follow-up)"

_COPIED = ("complexity", "what", "why", "files", "deps", "done_when", "tests", "effort", "risk", "decisions_notes")


def of(plan: Plan) -> dict[int, int]:
    """Map each slice that has a follow-up to it. The words of the earlier one are out of date."""
    found = ((re.match(r"slice (\d+)", notes.noted(each.decisions_notes, notes.FOLLOWS)), each) for each in plan.slices)
    return {int(match[1]): piece.num for match, piece in found if match}


def add(data: Any, card: dict[str, Any], done: int | None, num: int, news: Sequence[str]) -> None:
    """Add a follow-up with the fields of `card`, which is the finished slice as the request would have it now."""
    lead = Note("Decisions", notes.FOLLOWS, f"slice {done}, which is built. Change only what differs.", is_answer=True)
    words = " ".join(
        f"The request now says: {sentence(text)}" for text in dict.fromkeys(" ".join(each.split()) for each in news)
    )
    changed = Note("Decisions", "Changed since then", words, is_answer=True)
    own = card | {"deps": [done], "decisions_notes": notes.composed(card.get("decisions_notes") or "", [lead, changed])}
    title = (card.get("title") or f"Slice {done}").removesuffix(FOLLOW_UP) + FOLLOW_UP
    if (data.get("meta") or {}).get("status") == "completed":
        data["meta"]["status"] = "active"
    hand_on(data, done, [done, num])
    fields = {key: own[key] for key in (*_COPIED, "questions", "blocks") if own.get(key)}
    data["slices"].append(
        {"id": f"slice-{num}", "num": num, "title": title, **fields, "execution_status": "not_started"}
    )


def hand_on(data: Any, old: int | None, nums: Sequence[Any]) -> None:
    """Make the open slices that wait for the slice `old` wait for `nums` instead."""
    for other in (each for each in data["slices"] if each and each.get("execution_status") not in FINISHED):
        if str(old) in map(str, deps := other.get("deps") or ()):
            found = (num for each in deps for num in (nums if str(each) == str(old) else [each]))
            other["deps"] = list({str(num): num for num in found}.values())
