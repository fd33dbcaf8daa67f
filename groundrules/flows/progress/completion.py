"""Records in the plan that a slice is done, and after the last one that the plan is."""

import copy
from collections.abc import Sequence
from typing import Any, NamedTuple

from groundrules.model.plan import FINISHED
from groundrules.model.proposal import Change
from groundrules.plans.file import Stored
from groundrules.plans.rules import validate
from groundrules.plans.waves import path_of
from groundrules.system.yaml_edit import revised
from groundrules.text.encoding import encode

TICKED = "done_ticked"


class Record(NamedTuple):
    forced: str = ""  # the date, and what was overridden
    ticked: Sequence[str] = ()  # criteria
    files: Sequence[str] = ()  # to stand in place of the slice's


def completes(file: Stored, num: int) -> bool:
    return all(piece.num == num or piece.execution_status in FINISHED for piece in file.plan.slices)


def ticked(file: Stored, num: int) -> list[str]:
    found = _card(file, file.data, num).get(TICKED)
    return [str(text) for text in found] if isinstance(found, list) else []


def change(file: Stored, num: int, record: Record) -> Change:
    wanted = copy.deepcopy(file.data)
    card = _card(file, wanted, num)
    if card.get("execution_status") not in FINISHED:
        card["execution_status"] = "done"
    card |= {key: value for key, value in (("done_forced", record.forced), (TICKED, list(record.ticked))) if value}
    if record.files:
        _correct_files(card, record.files)
    if completes(file, num):
        completed = wanted | {"meta": (wanted.get("meta") or {}) | {"status": "completed"}}
        # The format asks less of a `finalized` plan, which therefore keeps its status rather than become invalid.
        if validate(completed).valid or not validate(wanted).valid:
            wanted = completed
    return Change(file.path, file.content, encode(revised(file.text, file.path, wanted), file.content))


def _card(file: Stored, data: dict[str, Any], num: int) -> dict[str, Any]:
    cards: list[dict[str, Any]] = [entry for entry in data["slices"] if entry is not None]
    return cards[[piece.num for piece in file.plan.slices].index(num)]


def _correct_files(card: dict[str, Any], files: Sequence[str]) -> None:
    """Replace the files, also in a file tree that repeats them. The notes of those that go stay as the record."""
    old = [path_of(str(entry)) for entry in card.get("files") or ()]
    for block in card.get("blocks") or ():
        if isinstance(block, dict) and [path_of(str(entry)) for entry in block.get("entries") or ()] == old:
            block["entries"] = list(files)
    card["files"] = list(files)
