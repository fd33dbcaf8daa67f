"""Builds one slice as plain data: a new card, or the plan's own with what the answers change."""

import copy
from typing import Any

from groundrules.flows.plan import contents, estimates, gap_status, mandatory, slice_notes
from groundrules.flows.plan.scope import remembered
from groundrules.flows.plan.slice_draft import SliceDraft
from groundrules.model.plan import FINISHED, Slice
from groundrules.plans.waves import path_of
from groundrules.text.words import headline

Card = dict[str, Any]


@remembered
def card(work: SliceDraft) -> Card:
    values = _values(work)
    if work.old is None:
        found: Card = {"id": work.name, "num": work.num, "title": work.title} | values
        found |= {"questions": _questions(work, []), "blocks": _file_tree(work), "execution_status": "not_started"}
        return {key: value for key, value in found.items() if value or key == "deps"}
    old = next(piece for piece in work.design.old.slices if piece.num == work.num)
    found = _merged(work, old)
    if work.title != (old.title or headline(old.what) or old.id):
        found["title"] = work.title
    if values["complexity"] == "standard" and not old.complexity:
        del values["complexity"]
    if set(values["deps"]) != set(old.deps):
        found["deps"] = values["deps"]
    for key, value in values.items():
        if value and key != "deps" and (tuple(value) if isinstance(value, list) else value) != getattr(old, key):
            found[key] = value
    if own := _questions(work, found.get("questions") or []):
        found["questions"] = own
    _keep_file_tree(found, work, old)
    return found


def _values(work: SliceDraft) -> Card:
    """Return the slice's fields. One that is still to be asked is empty, so the card grows with the answers."""

    def stated(field: str, value: Any) -> Any:
        is_required = _was_passed_over(work, field) and not value and mandatory.lacks(work, field)
        return contents.stand_in(work, field) if is_required else value

    def estimate(field: str) -> str:
        guess = getattr(estimates, field)(work).key if work.answers_to(field) and mandatory.lacks(work, field) else ""
        return next(iter(work.value(field).keys), guess)

    return {
        "complexity": "standard" if gap_status.lowered_for(work) else work.complexity,
        "what": stated("what", contents.what(work)[0]),
        "why": stated("why", contents.why(work)),
        "files": stated("files", work.files),
        "deps": contents.deps(work),
        "done_when": stated("criteria", work.rows("criteria")),
        "tests": stated("tests", contents.tests(work)),
        "effort": estimate("effort"),
        "risk": estimate("risk"),
        "decisions_notes": slice_notes.with_source(
            work, _was_passed_over(work, "notes") and mandatory.lacks(work, "notes")
        ),
    }


def _was_passed_over(work: SliceDraft, field: str) -> bool:
    """Tell whether the field was asked for. In a slice that was there before, only a person's answer counts."""
    return any(not (work.old and answer.assumed) for answer in work.answers_to(field))


def _questions(work: SliceDraft, stored: list[Card | None]) -> list[Any]:
    found: list[Any] = stored
    present = [entry for entry in stored if entry is not None]
    for place, (own, answer) in enumerate(zip(work.questions, contents.own_answers(work), strict=False)):
        if place >= len(present):
            offered = {"options": [each._asdict() for each in own.options], "recommended": own.recommended}
            found.append({"id": own.id, "text": own.text, **(offered if own.options else {}), "answer": answer or None})
        elif answer != own.answer:
            present[place]["answer"] = answer
    if made := contents.decision(work):
        earlier = [entry for entry in present if entry.get("id") == made.id]
        found += [] if earlier else [{"id": made.id}]
        (earlier or found)[-1] |= {"text": made.text, "answer": made.answer or None}
    return found


def _merged(work: SliceDraft, old: Slice) -> Card:
    """Return the slice's stored data, with the further keys of those merged into it. Their text is in `work.old`."""
    found, *others = (copy.deepcopy(_stored(work, piece)) for piece in (old, *work.merged))
    for other in others:
        entries = [entry for entry in other.pop("questions", None) or () if entry is not None]
        for entry in entries:
            entry["id"] = f"{entry.get('id') or 'q'}-of-{other.get('num')}"
        if comments := [card["comment"] for card in (found, other) if card.get("comment")]:
            found["comment"] = "\n".join(comments)
        if found.get("execution_status") in FINISHED and other.get("execution_status") not in FINISHED:
            found["execution_status"] = "in_progress"
        for key, items in (("questions", entries), ("blocks", other.pop("blocks", None))):
            found |= {key: [*(found.get(key) or ()), *items]} if items else {}
        found |= {key: value for key, value in other.items() if key not in found and key != "deps"}
    return found


def _stored(work: SliceDraft, piece: Slice) -> Card:
    assert work.design.stored
    cards: list[Card] = [entry for entry in work.design.stored.data["slices"] if entry is not None]
    return cards[[other.num for other in work.design.old.slices].index(piece.num)]


def _file_tree(work: SliceDraft) -> list[Card]:
    tree = work.design.subject.tree
    entries = [f"{path} (new)" if path == path_of(path) and not tree.has(path) else path for path in work.files]
    is_wanted = work.complexity != "trivial" or entries != work.files
    return [{"type": "file-tree", "entries": entries}] if is_wanted and entries else []


def _keep_file_tree(found: Card, work: SliceDraft, old: Slice) -> None:
    """Update a file tree that only repeated the slice's files."""
    for block in found.get("blocks") or () if work.files and tuple(work.files) != old.files else ():
        is_tree = isinstance(block, dict) and block.get("type") == "file-tree"
        if is_tree and [path_of(str(entry)) for entry in block.get("entries") or ()] == [*map(path_of, old.files)]:
            block["entries"] = next(iter(_file_tree(work)), {"entries": work.files})["entries"]
