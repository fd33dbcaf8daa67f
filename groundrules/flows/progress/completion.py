"""Marks a slice as done, and after the last one also the plan."""

import copy

from groundrules.model.plan import FINISHED
from groundrules.model.proposal import Change
from groundrules.plans.file import Stored
from groundrules.plans.rules import validate
from groundrules.system.yaml_edit import revised
from groundrules.text.encoding import encode


def completes(file: Stored, num: int) -> bool:
    return all(piece.num == num or piece.execution_status in FINISHED for piece in file.plan.slices)


def change(file: Stored, num: int, forced: str, today: str) -> Change:
    """Return the edit of the plan. `forced` says what was overridden."""
    wanted = copy.deepcopy(file.data)
    card = [entry for entry in wanted["slices"] if entry is not None][
        [piece.num for piece in file.plan.slices].index(num)
    ]
    card |= {"execution_status": "done"} | ({"done_forced": f"{today}: {forced}"} if forced else {})
    if completes(file, num):
        completed = wanted | {"meta": (wanted.get("meta") or {}) | {"status": "completed"}}
        # The format asks less of a `finalized` plan, which therefore keeps its status rather than become invalid.
        if validate(completed).valid or not validate(wanted).valid:
            wanted = completed
    return Change(file.path, file.content, encode(revised(file.text, file.path, wanted), file.content))
