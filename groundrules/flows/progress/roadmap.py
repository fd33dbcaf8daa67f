"""Keeps ROADMAP.md and STATE.md in step with the plans of a phase."""

import re
import shlex
from collections.abc import Callable, Mapping, Sequence

from groundrules.model.plan import FINISHED
from groundrules.model.proposal import Change
from groundrules.plans.file import Stored
from groundrules.text.display import counted
from groundrules.text.encoding import decode, encode
from groundrules.text.markdown import code

ROADMAP, STATE = ".planning/ROADMAP.md", ".planning/STATE.md"

_CHECKLIST = re.compile(
    r"^[-*][ \t]\[([ xX])\] \**Phase 0*(\d+(?:\.\d+)*)\**: *+(.{0,500}?)(?: \((\d{1,3}) plans?\))?\**+[ \t]*+\r?$",
    re.MULTILINE,
)
_LAST_ACTION = "Every phase is complete."


def is_unfinished(file: Stored) -> bool:
    return file.plan.status != "completed" and any(s.execution_status not in FINISHED for s in file.plan.slices)


def open_phase(roadmap: str) -> tuple[str, str] | None:
    """Return the number and name of the first phase that is not ticked."""
    phases = _CHECKLIST.findall(roadmap)
    return next(((number, name.replace("**", "")) for mark, number, name, _ in phases if mark == " "), None)


def changes(file: Stored, shelf: Sequence[Stored], read: Callable[[str], bytes | None], today: str) -> list[Change]:
    """Return the edits that follow from writing the plan `file`. `shelf` has the plans that are there already."""
    number = file.plan.phase
    if not (re.fullmatch(r"\d+(\.\d+)*", number) and file.plan.slices) or (before := read(ROADMAP)) is None:
        return []
    every = [file, *(other for other in shelf if other.path != file.path and other.plan.slices)]
    own = [each for each in every if each.plan.phase == number]
    roadmap = _with_phase(decode(before, ROADMAP), number, own)
    found = [(ROADMAP, before, roadmap)]
    if _CHECKLIST.search(roadmap) and (state := read(STATE)) is not None:
        found.append((STATE, state, _replaced(decode(state, STATE), _state_lines(roadmap, own, every, today))))
    edits = (Change(path, old, encode(text, old), "the progress", (file.path,)) for path, old, text in found)
    return [change for change in edits if change.before != change.after]


def _standing(own: Sequence[Stored]) -> tuple[str, str]:
    """Return how far a phase is, in a word and in slices."""
    slices = [piece.execution_status in FINISHED for each in own for piece in each.plan.slices]
    if not any(map(is_unfinished, own)):
        return "complete", ""
    return "in progress" if any(slices) else "planned", f" ({sum(slices)} of {counted(len(slices), 'slice')} done)"


def _with_phase(text: str, number: str, own: Sequence[Stored]) -> str:
    """Update the phase in the checklist, in its details and in its row of the table."""
    stage, slices = _standing(own)
    is_complete, done = stage == "complete", sum(not is_unfinished(each) for each in own)
    exactly = rf"0*{re.escape(number)}(?!\w|\.\d)"

    def listed(line: re.Match[str]) -> str:
        box = line[2] if (line[2] != " ") == is_complete else "x" if is_complete else " "
        return line[1] + box + re.sub(r"\(\d+ plans?\)", f"({counted(len(own), 'plan')})", line[3])

    def detailed(block: re.Match[str]) -> str:
        counts = re.sub(r"(?m)(?<=^\*\*Plans\*\*: )\d+(?=[ \t]*\r?$)", str(len(own)), block[0])
        return re.sub(r"(?m)^([ \t]*+[-*][ \t])\[ \]", r"\1[x]", counts) if is_complete else counts

    text = re.sub(rf"(?m)^([-*][ \t]\[)([ xX])(\] \**Phase {exactly}.*)", listed, text)
    text = re.sub(rf"(?ms)^(#{{2,4}})[ \t]Phase {exactly}.*?(?=^(?!\1#)#+[ \t]|^#+[ \t]Phase \d|\Z)", detailed, text)
    row = rf"(?m)^(\| *{exactly}(?:\\.|[^|\\\n])*\| *)\d+( *\| *)\d+( *\| *+)(?: *+[^| \n])*+( *\|)"
    return re.sub(row, rf"\g<1>{len(own)}\g<2>{done}\g<3>{stage.capitalize()}{slices}\4", text)


def _state_lines(roadmap: str, own: Sequence[Stored], every: Sequence[Stored], today: str) -> dict[str, str]:
    """Return what STATE.md is to say, by the pattern of the place where it says it."""
    number, (stage, slices), phases = own[0].plan.phase, _standing(own), _CHECKLIST.findall(roadmap)
    finished = [each.plan.phase for each in every if not is_unfinished(each)]
    counts = [(n, int(plans or 1), mark != " ") for mark, n, _, plans in phases]
    total = sum(plans for _, plans, _ in counts)
    done = sum(plans if is_ticked else min(finished.count(n), plans) for n, plans, is_ticked in counts)
    following = open_phase(roadmap)
    waiting = [*own, *(each for each in every if following and each.plan.phase == following[0])]
    if file := next(filter(is_unfinished, waiting), None):
        action = f"Run {code(f'groundrules next --plan {shlex.quote(file.path)}')} to build Phase {file.plan.phase}"
    elif following:
        action = f"Run `groundrules plan --phase {following[0]}` to plan Phase {following[0]}: {following[1]}"
    else:
        action = _LAST_ACTION
    return {
        r"(?<=\*\*Phase\*\*: )[^\r\n]*": f"{number} of {len(phases)} ({stage})",
        r"(?<=\*\*Status\*\*: )[^\r\n]*": "Complete" if action == _LAST_ACTION else f"Phase {number} {stage}{slices}",
        r"(?<=\*\*Last Activity\*\*: )[^\r\n]*": f"Phase {number} {stage.replace('complete', 'completed')} ({today})",
        r"^\[[^\]\n]*\] \d+% [—-] \d+/\d+ plans complete": (
            f"[{'#' * done}{'·' * (total - done)}] {done * 100 // max(total, 1)}% — {done}/{total} plans complete"
        ),
        rf"^(?:Run `groundrules (?:plan --phase|next --plan) [^\r\n]*|{_LAST_ACTION})": action,
    }


def _replaced(text: str, lines: Mapping[str, str]) -> str:
    for pattern, line in lines.items():
        if match := re.search(pattern, text, re.MULTILINE):
            text = text[: match.start()] + line + text[match.end() :]
    return text
