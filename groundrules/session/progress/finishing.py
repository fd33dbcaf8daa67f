"""Marks a slice as done."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from groundrules.changes.disk import StaleError
from groundrules.changes.journal import Journal
from groundrules.flows.progress import account, claim, completion, criteria, roadmap
from groundrules.flows.progress.criteria import Criterion
from groundrules.model.plan import FINISHED
from groundrules.model.proposal import Change, Offer
from groundrules.plans.file import Stored, stored
from groundrules.plans.waves import path_of
from groundrules.session import plans
from groundrules.session.gate.decision_log import DecisionLog
from groundrules.session.progress.holders import Holders
from groundrules.session.progress.old_values import old_value
from groundrules.session.progress.source_changes import source_changes
from groundrules.session.progress.work_done import WorkDone
from groundrules.session.report import Review
from groundrules.system.errors import UsageError
from groundrules.system.state import notices
from groundrules.text.globs import covers

FORCED = "SLICE_DONE_FORCED"

_TRIES = 50


class Finishing:
    def __init__(self, root: Path, file: Stored, num: int) -> None:
        self.root, self.file, self.slice = root, file, plans.slice_of(file, num)
        self.was_finished = self.slice.execution_status in FINISHED
        self._work_done = WorkDone(root, file, self.slice)
        self.work = self._work_done.work
        self.claim = claim.examine(self._work_done.expected, self.work)
        self.objections = [] if self.was_finished else list(self.claim.objections)
        for change in (each for each in Holders(root, [file]).replanned(file) if num in each.slices):
            self.objections.append(f"{change.source} asks for something else now; `{change.command}` brings that here")
        own = {path: self.work.files[path] for path in self.claim.files}
        if not self.was_finished and (values := old_value(root, file, self.slice, own)):
            self.objections.append("the work has `{}`, as the slice once did, and not `{}`".format(*values))
        self.corrects_files = False
        self._ticked = completion.ticked(file, num)
        changes = source_changes(root, [file]).get(file.path, ())
        doubts = (f"{each.news}; run `{each.command}`" for each in changes if num in each.slices)
        self.claim = self.claim._replace(unchecked=(*self.claim.unchecked, *dict.fromkeys(doubts)))

    @property
    def completes(self) -> bool:
        return completion.completes(self.file, self.slice.num)

    @property
    def touched(self) -> list[str]:
        """List the files whose packages have to be proved: those with work, and those that surely were to have some."""
        expected = self._work_done.expected
        unworked = (path for path in expected.sure if path in self.claim.unchanged and not self.claim.instead)
        return [*self.claim.files, *unworked] or expected.paths

    @property
    def criteria(self) -> list[Criterion]:
        return [each._replace(is_ticked=each.is_ticked or each.text in self._ticked) for each in self._criteria]

    @property
    def findings(self) -> list[str]:
        return list(account.lines(self.claim, self.work, self.criteria))

    def tick(self, number: int, is_ticked: bool = True) -> None:
        """Record that a person has seen a criterion hold. They are numbered from 1."""
        if not 0 < number <= len(self._criteria):
            raise UsageError(f"slice {self.slice.num} has no criterion {number}; it has {len(self._criteria)}")
        text = self._criteria[number - 1].text
        self._ticked = [*(each for each in self._ticked if each != text), *([text] if is_ticked else [])]

    def review(self) -> Review:
        """Give the changes with what was found, and offer each tick and the correction of the files."""
        offers = [
            Offer(
                f"{'Take back the tick' if each.text in self._ticked else 'I have seen this'}: {each.text}",
                "tick",
                (str(n),),
            )
            for n, each in enumerate(self._criteria, 1)
            if not each.is_ticked
        ]
        if self.claim.instead:
            offers.insert(0, Offer(f"{'Keep' if self.corrects_files else 'Correct'} the plan's files", "files", ()))
        changes = self.changes()
        notes = [*self.findings, *(f"Forced, although {objection}." for objection in self.objections)]
        return Review(changes, [(offer, self._effect(offer, changes)) for offer in offers], notes)

    def take(self, offer: Offer) -> None:
        if offer.keys:
            number = int(offer.keys[0])
            self.tick(number, self._criteria[number - 1].text not in self._ticked)
        else:
            self.corrects_files = not self.corrects_files

    def changes(self) -> list[Change]:
        """Give the changes that mark the slice as done; as forced, if there are objections."""
        today, files = plans.today(), self._right_files() if self.corrects_files else []
        forced = f"{today}: {'; '.join(self.objections)}" if self.objections else ""
        own = completion.change(self.file, self.slice.num, completion.Record(forced, self._ticked, files))
        if not (self.file.plan.phase and isinstance(own.after, bytes)):
            return [own] if own.after != own.before else []
        shelf, read = plans.shelf(self.root)[0], plans.reader(self.root)
        found = [own, *roadmap.changes(stored(own.path, own.after), shelf, read, today)]
        return [change for change in found if change.after != change.before]

    def write(self, changes: Sequence[Change]) -> None:
        if changes:
            Journal(self.root).write(changes)
        if not self.was_finished:
            self._work_done.mark_done()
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

    @cached_property
    def _criteria(self) -> list[Criterion]:
        return criteria.of(self.slice, self.work)

    def _effect(self, offer: Offer, changes: Sequence[Change]) -> list[Change]:
        other, now = copy.copy(self), {change.path: change.after for change in changes}
        other.take(offer)
        return [replace(each, before=now.get(each.path, each.before)) for each in other.changes()[:1]]

    def _right_files(self) -> list[str]:
        """Keep the entries that have work, and add the files that have it instead of the others."""
        kept = [entry for entry in self.slice.files if any(covers(path_of(entry), path) for path in self.claim.files)]
        kept = [entry for entry in kept if path_of(entry) not in self.work.absent and path_of(entry) != "."]
        return [*kept, *self.claim.instead] if self.claim.instead else []
