"""Writes the brief for one slice: all that an agent needs to build it."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence

from groundrules.evidence.stores_and_entry_points.test_commands import command_for
from groundrules.flows.progress import board
from groundrules.model.drift import Drift
from groundrules.model.evidence import Evidence, Role
from groundrules.model.plan import Plan, PlanQuestion, Slice
from groundrules.plans import gaps
from groundrules.plans.gaps import NOT_IN_SCOPE
from groundrules.plans.paths import Tree, is_prose, is_test
from groundrules.plans.waves import path_of
from groundrules.text.markdown import code, inert, literal, literal_lines, paragraph

_OPEN_IN_WORDS = {
    gaps.ASSUMED: "Guessed from the repository and confirmed by nobody: {}. Check before you rely on them.",
    gaps.DRAFTED: "Drafted by an agent and reviewed by nobody: {}. Check before you rely on them.",
    gaps.UNASKED: "Nobody has said: {}.",
    gaps.SKIPPED: "Left open on purpose: {}.",
}
_FOR_A_BUILDER = {
    "files": "the files",
    "tests": "the tests",
    "criteria": "when it is done",
    "state": "what it stores, and where",
    "trigger": "what sets it off",
    "payload": "the shape of its data",
    "decision": "the design",
    "constraints": "the constraints",
}
_UNSTATED = f": {gaps.NONE_STATED}"
_POINTED_TO = re.compile(r"\b(?:the|this|that|these|those) (?:new )?(\w{4,})")
_GOAL = re.compile(r"(?i)\b(?:g|goals? )(\d+)\b")


def brief(
    path: str, plan: Plan, piece: Slice, evidence: Evidence, tree: Tree, drift: Drift, assumed: Sequence[str]
) -> str:
    limits = [text for text in plan.constraints if gaps.stated(text)]
    outside = [text.removeprefix(NOT_IN_SCOPE) for text in limits if text.startswith(NOT_IN_SCOPE)]
    others = ["What the plan's other slices build: do this one alone."] if len(plan.slices) > 1 else []
    notes = [line for line in literal_lines(piece.decisions_notes.strip()) if not line.endswith(_UNSTATED)]
    sections = {
        "Goal": [*_paragraph(plan.problem), *_bullets(_goals(plan, piece))],
        "What to build": _paragraph(piece.what or piece.title),
        "Why": _paragraph(piece.why) if _says_more(piece.why, plan) else [],
        "Files": list(_files(plan, piece, tree, drift)),
        "Builds on": _bullets(map(_built, _foundations(plan, piece))),
        "Constraints": _bullets(text for text in limits if not text.startswith(NOT_IN_SCOPE)),
        "Out of scope": _bullets([*outside, *others]),
        "Decisions": _bullets(_answer(q) for q in (*piece.questions, *plan.questions) if gaps.stated(q.answer)),
        "Notes": _without_empty_headings(notes),
        "Background": _bullets(plan.description.split("\n")),
        "Open assumptions and questions": _bullets([*_assumptions(plan, piece, assumed), *_open(plan, piece)]),
        "Done when": [f"- [ ] {_one_line(text)}" for text in piece.done_when if gaps.stated(text)],
        "Verify": [*_paragraph(piece.tests), *_commands(piece, evidence)],
        "When you have finished": [
            f"Run {code(shlex.join(['groundrules', 'done', str(piece.num), '--plan', path, '--yes']))}."
        ],
    }
    lines = [
        f"# {_one_line(piece.title or piece.id)}",
        "",
        f"Slice {piece.num} of “{_one_line(plan.title)}”.",
    ]
    for heading, body in sections.items():
        lines += ["", f"## {heading}", "", "\n".join(body).strip()] if any(body) else []
    return "\n".join(lines) + "\n"


def _says_more(why: str, plan: Plan) -> bool:
    """Tell whether `why` says more than the problem and the goals, which stand above it."""
    for text in (plan.problem, *plan.goals):
        why = why.replace(text.strip().rstrip("."), "")
    return bool(re.search(r"\w", why.replace("Serves", "")))


def _goals(plan: Plan, piece: Slice) -> list[str]:
    """Return the goals that the slice cites, by label or by place, or all if it cites none."""
    cited = set(_GOAL.findall(piece.why))
    numbers = [match[1] if (match := re.match(r"G(\d+)\W", text)) else str(n) for n, text in enumerate(plan.goals, 1)]
    return [text for number, text in zip(numbers, plan.goals, strict=True) if number in cited] or list(plan.goals)


def _files(plan: Plan, piece: Slice, tree: Tree, drift: Drift) -> Iterator[str]:
    built = {path for other in plan.slices if board.is_begun(other) for path in board.paths(other)}
    for entry in filter(gaps.stated, piece.files):
        path = path_of(entry)
        if path in drift.shifts and (drift.shifts[path].fate != "changed" or path not in built):
            note = board.describe(path, drift.shifts[path]).removeprefix(f"{path} ")
        else:
            is_new = not tree.has(path) and "*" not in path
            note = entry.replace(path, "", 1).strip(" `./():#-–—") or ("new" if is_new else "")
        yield f"- {code(path)} ({note})" if note else f"- {code(path)}"


def _foundations(plan: Plan, piece: Slice) -> list[Slice]:
    """Return the slices that it waits for, and earlier ones that it points back to, as in "document the option"."""
    deps = {other.num: other.deps for other in plan.slices}
    earlier, reached = set[int](), set(piece.deps)
    while reached - earlier:
        earlier |= reached
        reached = {num for each in reached for num in deps.get(each, ())}
    direct = [other for other in plan.slices if other.num in piece.deps]
    meant = set(_POINTED_TO.findall(f"{piece.title} {piece.what}".lower())) - _words(*direct)
    return [o for o in plan.slices if o in direct or (o.num in earlier and o is not piece and meant & _words(o))]


def _words(*pieces: Slice) -> set[str]:
    return {word for piece in pieces for word in re.findall(r"\w+", piece.title.lower())}


def _built(other: Slice) -> str:
    state = (
        "" if other.execution_status == "done" else f" ({other.execution_status.replace('_', ' ') or 'not started'})"
    )
    files = ", ".join(map(code, board.paths(other)[:6]))
    return f"{other.what or other.title}{state}" + (f" In {files}." if files else "")


def _answer(question: PlanQuestion) -> str:
    return f"{question.text} {dict(question.options).get(question.answer, question.answer)}"


def _open(plan: Plan, piece: Slice) -> list[str]:
    asked = (question for question in (*piece.questions, *plan.questions) if not gaps.stated(question.answer))
    return [f"Not decided, so say what you choose: {question.text}" for question in asked if question.text]


def _assumptions(plan: Plan, piece: Slice, assumed: Sequence[str]) -> Iterator[str]:
    own = {
        key: how for key, how in gaps.read(plan.open_assumptions).items() if key[0] in (gaps.PLAN, f"slice-{piece.num}")
    }
    if board.paths(piece) and all(map(is_prose, board.paths(piece))):
        own.pop((f"slice-{piece.num}", "state"), None)
    for status, wording in _OPEN_IN_WORDS.items():
        if fields := [field for (_, field), how in own.items() if how == status and field in _FOR_A_BUILDER]:
            yield wording.format("; ".join(_FOR_A_BUILDER[field] for field in fields))
    yield from (f"{text} ({status})" for text, status in plan.premises if status != "verified")
    for text in assumed:
        named = set(re.findall(r"\bslice-(\d+)", text))
        if not named or str(piece.num) in named:
            yield re.sub(r"^[a-z]+-[\w.-]+: ", "", text)


def _commands(piece: Slice, evidence: Evidence) -> list[str]:
    """List the repository's own checks, which hold even where the plan names none."""
    own = board.paths(piece)
    if own and all(map(is_prose, own)):
        return []
    narrow = command_for(evidence, tests) if (tests := [*filter(is_test, own)]) else None
    found = [narrow, *(evidence.command(role) for role in (Role.TEST, Role.LINT, Role.TYPECHECK))]
    found = found if any(found[:2]) else [*found, evidence.command(Role.CHECK), command_for(evidence, own)]
    lines = list(dict.fromkeys(command.line for command in found if command))
    return ["These must pass, from the repository's root:", "", "```sh", *lines, "```"] if lines else []


def _without_empty_headings(lines: list[str]) -> list[str]:
    sections = re.split(r"(?m)^(?=### )", "\n".join(lines))
    return [section.strip() + "\n" for section in sections if not re.fullmatch(r"(### .*+)?\s*", section)]


def _paragraph(text: str) -> list[str]:
    return [*paragraph(text), ""] if gaps.stated(text) else []


def _bullets(texts: Iterable[str]) -> list[str]:
    return [f"- {_one_line(text)}" for text in texts if gaps.stated(text)]


def _one_line(text: str) -> str:
    return inert(literal(" ".join(text.split())))
