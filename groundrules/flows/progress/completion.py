"""Marks a slice as done, and after the last one also the plan and its phase of the roadmap."""

import copy
import re
from collections.abc import Callable, Iterator

from groundrules.model.plan import FINISHED
from groundrules.model.proposal import Change
from groundrules.plans.file import Stored
from groundrules.plans.rules import validate
from groundrules.system.yaml_edit import revised
from groundrules.text.encoding import decode, encode

ROADMAP, STATE = ".planning/ROADMAP.md", ".planning/STATE.md"

_CHECKLIST = re.compile(
    r"^[-*][ \t]\[([ xX])\] \**Phase (\d+)\**: *+(.{0,500}?)(?: \((\d+) plans?\))?\**+[ \t]*+\r?$", re.MULTILINE
)


def completes(file: Stored, num: int) -> bool:
    return all(piece.num == num or piece.execution_status in FINISHED for piece in file.plan.slices)


def changes(file: Stored, num: int, forced: str, read: Callable[[str], bytes | None], today: str) -> list[Change]:
    """Return the edits. `forced` says what was overridden. `read` gives no roadmap while the phase has open plans."""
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
    found = [_change(file.path, file.content, revised(file.text, file.path, wanted), ())]
    if completes(file, num) and file.plan.phase.isdecimal():
        found += _of_roadmap(int(file.plan.phase), read, today, file.path)
    return [change for change in found if change.before != change.after]


def open_phase(roadmap: str) -> tuple[int, str] | None:
    """Return the number and name of the first phase that is not ticked."""
    return next(((int(number), name) for mark, number, name, _ in _CHECKLIST.findall(roadmap) if mark == " "), None)


def _of_roadmap(number: int, read: Callable[[str], bytes | None], today: str, plan_path: str) -> Iterator[Change]:
    if (before := read(ROADMAP)) is None:
        return
    roadmap = _ticked(decode(before, ROADMAP), number)
    yield _change(ROADMAP, before, roadmap, (plan_path,))
    if (state := read(STATE)) is not None:
        yield _change(STATE, state, _moved_on(decode(state, STATE), roadmap, number, today), (plan_path,))


def _ticked(text: str, number: int) -> str:
    """Tick the phase in the checklist, its criteria and its row of the table. A plan covers its whole phase."""
    text = re.sub(rf"(?m)^([-*][ \t])\[ \]( \**Phase {number}\b)", r"\1[x]\2", text)
    block = rf"(?ms)^###[ \t]Phase {number}\b.*?(?=^#{{1,3}}[ \t]|\Z)"
    text = re.sub(block, lambda match: re.sub(r"(?m)^([-*][ \t])\[ \]", r"\1[x]", match[0]), text)
    row = rf"(?m)^(\| *{number}\b(?:\\.|[^|\\\n])*\| *(\d+) *\| *)\d+( *\| *+)(?: *+[^| \n])*+( *\|)"
    return re.sub(row, r"\g<1>\2\3Complete\4", text)


def _moved_on(text: str, roadmap: str, number: int, today: str) -> str:
    phases = [(int(n), name, int(plans or 1), mark != " ") for mark, n, name, plans in _CHECKLIST.findall(roadmap)]
    if not phases:
        return text
    done, total = sum(plans for *_, plans, is_done in phases if is_done), sum(plans for *_, plans, _ in phases)
    following = open_phase(roadmap)
    action = (
        f"Run `groundrules plan --phase {following[0]}` to plan Phase {following[0]}: {following[1]}"
        if following
        else ""
    )
    lines = {
        r"(?<=\*\*Phase\*\*: )[^\r\n]*": f"{number} of {len(phases)} (complete)",
        r"(?<=\*\*Status\*\*: )[^\r\n]*": f"Phase {number} complete" if following else "Complete",
        r"(?<=\*\*Last Activity\*\*: )[^\r\n]*": f"Phase {number} completed ({today})",
        r"^\[[^\]\n]*\] \d+% [—-] \d+/\d+ plans complete": (
            f"[{'#' * done}{'·' * (total - done)}] {done * 100 // max(total, 1)}% — {done}/{total} plans complete"
        ),
        r"^Run `groundrules plan --phase \d+`[^\r\n]*": action or "Every phase is complete.",
    }
    for pattern, line in lines.items():
        if match := re.search(pattern, text, re.MULTILINE):
            text = text[: match.start()] + line + text[match.end() :]
    return text


def _change(path: str, before: bytes, text: str, needs: tuple[str, ...]) -> Change:
    return Change(path, before, encode(text, before), needs=needs)
