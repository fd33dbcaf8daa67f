"""Derives the state of each phase from its slices, and keeps ROADMAP.md and STATE.md in step with that.

Branches that finish different slices must merge. So they all write the same words, with no count of slices and no date.
"""

import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from groundrules.model.plan import FINISHED
from groundrules.model.proposal import Change
from groundrules.plans.file import Stored
from groundrules.text.display import counted
from groundrules.text.encoding import decode, encode
from groundrules.text.markdown import code
from groundrules.text.words import folded

ROADMAP, STATE = ".planning/ROADMAP.md", ".planning/STATE.md"

_CHECKLIST = re.compile(
    r"^[-*][ \t]\[([ xX])\] \**Phase 0*(\d+(?:\.\d+)*)\**: *+(.{0,500}?)(?: \((\d{1,3}) plans?\))?\**+[ \t]*+\r?$",
    re.MULTILINE,
)
_LAST_ACTION = "Every phase is complete."
_PLANNED, _STARTED, _COMPLETE = "planned", "started", "complete"


class Phase(NamedTuple):
    number: str
    name: str
    is_ticked: bool
    stated_plans: int
    plans: list[Stored]

    @property
    def unfinished(self) -> list[Stored]:
        return [*filter(is_unfinished, self.plans)]

    @property
    def is_complete(self) -> bool:
        """Go by the slices where the box is not ticked, since a merge can finish a phase and tick nothing."""
        return self.is_ticked or (len(self.plans) >= max(self.stated_plans, 1) and not self.unfinished)


def is_unfinished(file: Stored) -> bool:
    return not file.plan.is_closed and any(s.execution_status not in FINISHED for s in file.plan.slices)


def open_phase(roadmap: str, shelf: Sequence[Stored]) -> Phase | None:
    return next((phase for phase in _phases(roadmap, shelf) if not phase.is_complete), None)


def changes(file: Stored, shelf: Sequence[Stored], read: Callable[[str], bytes | None], today: str) -> list[Change]:
    """Return the edits that follow from writing the plan `file`. `shelf` has the plans that are there already."""
    number = file.plan.phase
    if not (re.fullmatch(r"\d+(\.\d+)*", number) and file.plan.slices) or (before := read(ROADMAP)) is None:
        return []
    old = next((other for other in shelf if other.path == file.path), None)
    every = [file, *(other for other in shelf if other is not old and other.plan.slices)]
    roadmap = decode(before, ROADMAP)
    others = [phase for phase in _phases(roadmap, every) if not phase.is_ticked or phase.number == number]
    # Git cannot merge changes to neighbouring lines, so only work on the earliest phase under way is written down.
    is_ahead = any(phase.unfinished for phase in takewhile(lambda phase: phase.number != number, others))
    if old and is_ahead:
        return []
    for phase in takewhile(lambda phase: not phase.unfinished, others):
        roadmap = _with_phase(roadmap, phase.number, phase.plans) if phase.is_complete and phase.plans else roadmap
    own = [each for each in every if each.plan.phase == number]
    found = [(ROADMAP, before, roadmap := _with_phase(roadmap, number, own))]
    if _CHECKLIST.search(roadmap) and (state := read(STATE)) is not None:
        is_news = old is None or (is_unfinished(old) and _stage(own) == _COMPLETE)  # which no other branch can have
        lines = _state_lines(roadmap, own, every, f" ({today})" if is_news else "")
        found.append((STATE, state, _replaced(decode(state, STATE), lines)))
    edits = (Change(path, was, encode(text, was), "the progress", (file.path,)) for path, was, text in found)
    return [change for change in edits if change.before != change.after]


def _phases(roadmap: str, shelf: Sequence[Stored]) -> list[Phase]:
    found = []
    for mark, number, written, count in _CHECKLIST.findall(roadmap):
        name = written.replace("**", "")
        plans = [each for each in shelf if each.plan.phase == number and each.plan.slices]
        if (row := re.search(_row(number), roadmap)) and row["status"] == "Not started":
            plans = [each for each in plans if folded(each.plan.title) == folded(name)]  # not an earlier roadmap's
        found.append(Phase(number, name, mark != " ", int(count or 1), plans))
    return found


def _stage(own: Sequence[Stored]) -> str:
    """Say how far a phase is, in a word that stays true when a merge brings more of its slices."""
    if not any(map(is_unfinished, own)):
        return _COMPLETE
    return _STARTED if any(s.execution_status in FINISHED for each in own for s in each.plan.slices) else _PLANNED


def _exactly(number: str) -> str:
    return rf"0*{re.escape(number)}(?!\w|\.\d)"


def _row(number: str) -> str:
    start = rf"(?m)^(\| *{_exactly(number)}(?:\\.|[^|\\\n])*\| *)"
    return start + r"\d+( *\| *)(?P<done>\d{1,9})( *\| *+)(?P<status>(?: *+[^| \n])*+)( *\|)"


def _with_phase(text: str, number: str, own: Sequence[Stored]) -> str:
    """Update the phase in the checklist, in its details and in its row of the table."""
    stage, exactly = _stage(own), _exactly(number)
    is_complete, done = stage == _COMPLETE, sum(not is_unfinished(each) for each in own)

    def listed(line: re.Match[str]) -> str:
        box = line[2] if (line[2] != " ") == is_complete else "x" if is_complete else " "
        return line[1] + box + re.sub(r"\(\d+ plans?\)", f"({counted(len(own), 'plan')})", line[3])

    def detailed(block: re.Match[str]) -> str:
        counts = re.sub(r"(?m)(?<=^\*\*Plans\*\*: )\d+(?=[ \t]*\r?$)", str(len(own)), block[0])
        return re.sub(r"(?m)^([ \t]*+[-*][ \t])\[ \]", r"\1[x]", counts) if is_complete else counts

    def tabled(row: re.Match[str]) -> str:
        count = done if is_complete else min(done, int(row["done"]))  # each branch would count differently
        return f"{row[1]}{len(own)}{row[2]}{count}{row[4]}{stage.capitalize()}{row[6]}"

    text = re.sub(rf"(?m)^([-*][ \t]\[)([ xX])(\] \**Phase {exactly}.*)", listed, text)
    text = re.sub(rf"(?ms)^(#{{2,4}})[ \t]Phase {exactly}.*?(?=^(?!\1#)#+[ \t]|^#+[ \t]Phase \d|\Z)", detailed, text)
    return re.sub(_row(number), tabled, text)


def _state_lines(roadmap: str, own: Sequence[Stored], every: Sequence[Stored], date: str) -> dict[str, str]:
    """Return what STATE.md is to say, by the pattern of the place where it says it."""
    number, stage, phases = own[0].plan.phase, _stage(own), _phases(roadmap, every)
    total = sum(phase.stated_plans for phase in phases)
    done = sum(phase.stated_plans for phase in phases if phase.is_ticked)
    following = open_phase(roadmap, every)
    if stage == _STARTED:
        action = f"Run `groundrules status` to see what is left of Phase {number}, or what comes after it"
    elif file := next(filter(is_unfinished, [*own, *(following.plans if following else ())]), None):
        action = f"Run {code(f'groundrules next --plan {shlex.quote(file.path)}')} to build Phase {file.plan.phase}"
    elif following:
        action = f"Run `groundrules plan --phase {following.number}` to plan Phase {following.number}: {following.name}"
    else:
        action = _LAST_ACTION
    activity = f"Phase {number} {stage.replace(_COMPLETE, 'completed')}"
    unless_told = "" if date else f"(?!{re.escape(activity)})"  # so that the line keeps its date
    return {
        r"(?<=\*\*Phase\*\*: )[^\r\n]*": f"{number} of {len(phases)} ({stage})",
        r"(?<=\*\*Status\*\*: )[^\r\n]*": "Complete" if action == _LAST_ACTION else f"Phase {number} {stage}",
        rf"(?<=\*\*Last Activity\*\*: ){unless_told}[^\r\n]*": activity + date,
        r"^\[[^\]\n]*\] \d+% [—-] \d+/\d+ plans complete": (
            f"[{'#' * done}{'·' * (total - done)}] {done * 100 // max(total, 1)}% — {done}/{total} plans complete"
        ),
        rf"^(?:Run `groundrules (?:plan --phase |next --plan |status` to see)[^\r\n]*|{_LAST_ACTION})": action,
    }


def _replaced(text: str, lines: Mapping[str, str]) -> str:
    for pattern, line in lines.items():
        if match := re.search(pattern, text, re.MULTILINE):
            text = text[: match.start()] + line + text[match.end() :]
    return text
