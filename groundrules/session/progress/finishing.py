"""Marks a slice as done."""

from collections.abc import Sequence
from pathlib import Path

from groundrules.changes.disk import StaleError
from groundrules.changes.journal import Journal
from groundrules.flows.progress import claim, completion, roadmap
from groundrules.model.proposal import Change
from groundrules.plans.file import Stored, stored
from groundrules.session import plans
from groundrules.session.gate.decision_log import DecisionLog
from groundrules.session.progress.work_done import WorkDone
from groundrules.system.state import notices
from groundrules.text.display import one_line

FORCED = "SLICE_DONE_FORCED"

_TRIES = 50
_NAMED = 12  # paths of one kind


class Finishing:
    def __init__(self, root: Path, file: Stored, num: int) -> None:
        self.root, self.file, self.slice = root, file, plans.slice_of(file, num)
        self._work = WorkDone(root, file)
        self._changes = self._work.changes(self.slice)
        self.claim = claim.examine(file.path, file.plan, self.slice, self._changes)
        self.objections = list(self.claim.objections)

    @property
    def completes(self) -> bool:
        return completion.completes(self.file, self.slice.num)

    @property
    def findings(self) -> list[str]:
        found, lines = self.claim, []
        unchanged = "Not changed" if self._changes.is_whole else "Not seen to change"
        for label, paths in (
            ("Changed", found.changed),
            (unchanged, found.unchanged),
            ("Its tests changed", found.tests),
            ("Outside the slice", tuple(path for path in found.outside if path not in found.tests)),
        ):
            more = f" and {len(paths) - _NAMED} more" if len(paths) > _NAMED else ""
            if paths:
                lines.append(f"{label}: {one_line(', '.join(paths[:_NAMED]))}{more}")
        return [*lines, *(f"Not checked: {reason}." for reason in found.unchecked)]

    def changes(self) -> list[Change]:
        """Give the changes that mark the slice as done; as forced, if there are objections."""
        today = plans.today()
        own = completion.change(self.file, self.slice.num, "; ".join(self.objections), today)
        if not (self.file.plan.phase and isinstance(own.after, bytes)):
            return [own]
        shelf, read = plans.shelf(self.root)[0], plans.reader(self.root)
        return [own, *roadmap.changes(stored(own.path, own.after), shelf, read, today)]

    def write(self, changes: Sequence[Change]) -> None:
        Journal(self.root).write(changes)
        self._work.mark_done(self.slice, self._changes)
        if self.objections:
            data = {"plan": self.file.path, "slice": self.slice.num, "overrode": self.objections}
            try:
                DecisionLog(self.root).append(self.file.plan.id, [(FORCED, data)])
            except OSError as error:
                notices.append(f"cannot add to the decision log: {error.strerror}")

    def reread(self) -> None:
        self.file = plans.named(self.root, self.file.path)
        self.slice = plans.slice_of(self.file, self.slice.num)

    def write_among_others(self) -> list[Change]:
        """Write the changes. If another agent records its slice at the same moment, make them in its version."""
        for _ in range(_TRIES):
            try:
                self.write(changes := self.changes())
            except StaleError:
                self.reread()
            else:
                return changes
        raise StaleError(f"{self.file.path} keeps changing. Nothing was changed")
