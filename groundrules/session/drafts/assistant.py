"""Gets a verified draft: from the saved one if that still serves, else from the drafter, with one round of repair.

The task and the checks are imported on use, since the app makes an assistant before its first frame.
"""

import contextlib
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from groundrules.drafting.drafter import Drafter
from groundrules.drafting.reply import NoDraft
from groundrules.model.draft import Draft, Task
from groundrules.session.drafts import saved
from groundrules.session.drafts.saved import Saved
from groundrules.text.display import counted

if TYPE_CHECKING:
    from groundrules.drafting.assignment import Assignment

_LINES_TOLD = 10


class Given(NamedTuple):
    """A reply that was handed in with `--draft`."""

    name: str
    reply: dict[str, Any]


class Obtained(NamedTuple):
    draft: Draft
    saved: Saved
    file_name: str


class Assistant:
    """Stands for whoever drafts in this run. Until the user takes one of the `offered` agents, that may be nobody."""

    def __init__(self, announce: Callable[[str], None], limit: float | None = None) -> None:
        self.announce, self._limit = announce, limit
        self.drafter: Drafter | None = None
        self.given: Given | None = None
        self.offered: Sequence[str] = ()
        self.is_remembered = False  # the user did not name the drafter for this run
        self.remark: str | None = None  # for a redraft, until it has been passed on
        self.cost: float | None = None  # in US dollars, of this run's calls
        self._assist = self._stage = ""

    def use(self, assist: str) -> None:
        """Take an agent's name, or a shell line; or nothing, to call nobody."""
        self.close()
        self._assist, self.drafter = assist, Drafter(assist, self._limit) if assist else None

    @property
    def progress(self) -> str:
        return ": ".join(filter(None, [self._stage, self.drafter.progress if self.drafter else ""]))

    def skip(self) -> None:
        if self.drafter:
            self.drafter.skip()

    def close(self) -> None:
        if self.drafter:
            self.drafter.close()

    def obtain(
        self, assignment: "Assignment", warnings: list[str], resumed_name: str = "", resumed: Saved | None = None
    ) -> Obtained | None:
        """Give a first draft. `resumed` is the one that an unfinished interview was using."""
        remark, self.remark = self.remark, None
        if self.given:
            file_name = saved.name(assignment, repr(self.given.reply))
            kept = Saved(self.given.name, "", self.given.reply, assignment.decisive_answers, "")
            saved.save(assignment.root, file_name, kept)
            return _told(_verified(assignment, kept, file_name), assignment, warnings)
        resumed = resumed if resumed_name.startswith(saved.request_key(assignment)) else None
        file_name, serving = self._saved(assignment, resumed_name, resumed)
        found = _verified(assignment, serving, file_name) if serving else None
        if found and remark is None:
            return _told(found, assignment, warnings)
        asked = replace(assignment, remark=remark or "")
        if found:
            return self.again(asked, found, warnings, keeps_questions=False) or found
        new = self._call(asked, asked, None, file_name, warnings)
        return new or (_verified(asked, resumed, resumed_name) if resumed else None)

    def again(
        self, assignment: "Assignment", earlier: Obtained, warnings: list[str], keeps_questions: bool = True
    ) -> Obtained | None:
        """Draft anew. The gate's questions are kept as they were, since the user has been through them."""
        from groundrules.drafting import task

        parts = tuple(part for part in assignment.parts if part != "questions" or not keeps_questions)
        standing = {"The earlier draft": task.shown(earlier.saved.reply, parts), **assignment.standing}
        asked = replace(assignment, parts=parts, standing=standing)
        return self._call(asked, assignment, earlier, saved.name(assignment, self._assist), warnings)

    def _saved(self, assignment: "Assignment", resumed_name: str, resumed: Saved | None) -> tuple[str, Saved | None]:
        """Give the name that this run's draft has, with the saved draft if one still serves."""
        if self.drafter is None or (resumed and (self.is_remembered or resumed.identity == self.drafter.identity)):
            return resumed_name, resumed
        kept = saved.load(assignment.root, file_name := saved.name(assignment, self._assist))
        return file_name, kept if kept and kept.identity == self.drafter.identity else None

    def _call(
        self, asked: "Assignment", whole: "Assignment", earlier: Obtained | None, file_name: str, warnings: list[str]
    ) -> Obtained | None:
        if (drafter := self.drafter) is None:
            return None
        started, wanted = time.monotonic(), "draft" if asked.parts != ("questions",) else "second opinion"
        self._stage, drafter.is_skipped = "", False
        remarks = "\n".join(filter(None, [earlier.saved.remarks if earlier else "", asked.remark]))
        asked = replace(asked, remark=remarks)
        self.announce(f"waiting for {drafter.name}'s {wanted} on {asked.about}, for {drafter.limit:g} s at most")
        try:
            reply, draft = self._repaired(drafter, asked)
        except NoDraft as error:
            warnings.append(f"no {wanted} on {asked.about}: {drafter.name} {error}; going on without it")
            return None
        finally:
            drafter.drop_copy()
        settled = ("questions", "false_alarms") if "questions" not in asked.parts else ()
        kept = {key: value for key, value in (earlier.saved.reply if earlier else {}).items() if key in settled}
        said = Saved(drafter.name, drafter.identity, reply | kept, asked.decisive_answers, remarks)
        new = Obtained(draft, said, file_name) if draft and not earlier else _verified(whole, said, file_name)
        if self.cost is not None:
            seconds = time.monotonic() - started
            warnings.append(f"{drafter.name} took {seconds:.0f} s, and reports ${self.cost:.2f} for this run so far")
        if earlier and earlier.draft.has_work and not new.draft.has_work:
            warnings.append(f"nothing in the new draft on {asked.about} can be used, so the earlier one stays")
            return None
        saved.save(asked.root, file_name, new.saved)
        return _told(new, whole, warnings)

    def _repaired(self, drafter: Drafter, assignment: "Assignment") -> tuple[dict[str, Any], Draft | None]:
        """Ask, and send back what fails. Give the better reply, with its draft unless it was merged from both."""
        from groundrules.drafting import task, verify

        first = task.task(assignment)
        reply = self._ask(drafter, first, assignment)
        draft = verify.verified(reply, assignment, drafter.name)
        if faults := len(draft.rejected) + len(draft.uncovered):
            self._stage = f"Repairing {counted(faults, 'fault')}"
            with contextlib.suppress(NoDraft):
                second = self._ask(drafter, task.repair(first, reply, draft), assignment)
                mended = verify.verified(second, assignment, drafter.name)
                if len(mended.rejected) + len(mended.uncovered) < faults and (mended.has_work or not draft.has_work):
                    return reply | second, None
        return reply, draft

    def _ask(self, drafter: Drafter, wanted: Task, assignment: "Assignment") -> dict[str, Any]:
        reply = drafter.ask(wanted, assignment.root)
        if reply.cost is not None:
            self.cost = (self.cost or 0) + reply.cost
        return reply.data


def _verified(assignment: "Assignment", kept: Saved, file_name: str) -> Obtained:
    from groundrules.drafting import verify

    return Obtained(verify.verified(kept.reply, replace(assignment, remark=kept.remarks), kept.by), kept, file_name)


def _told(obtained: Obtained, assignment: "Assignment", warnings: list[str]) -> Obtained:
    """Say what verification threw out or found missing."""
    draft = obtained.draft
    if draft.rejected:
        lines = [f"  {each.subject}: {each.why}" for each in draft.rejected]
        count = counted(len(draft.rejected), "item")
        warnings.append("\n".join([f"dropped {count} of the draft on {assignment.about}:", *lines]))
    if draft.uncovered:
        places = ", ".join(
            [*map(str, draft.uncovered[:_LINES_TOLD]), *(["…"] if draft.uncovered[_LINES_TOLD:] else [])]
        )
        warnings.append(f"the draft leaves out {counted(len(draft.uncovered), 'line')}, kept in your words: {places}")
    if not (draft.has_work or assignment.parts == ("questions",)):
        warnings.append(f"the draft has no usable {assignment.parts[-1]}, so the rest is made without it")
    return obtained
