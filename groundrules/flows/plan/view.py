"""Shows a plan for people to read: its waves, and the whole as Markdown."""

from collections.abc import Iterable, Iterator

from groundrules.model.plan import FINISHED, Plan, PlanQuestion, Slice
from groundrules.plans.waves import waves
from groundrules.text.display import listing
from groundrules.text.escape_codes import without_escape_codes
from groundrules.text.markdown import code, inert, literal, literal_lines, paragraph


def wave_lines(plan: Plan, limit: int) -> list[str]:
    """Describe each wave in one line, in at most `limit` lines."""
    lines = [
        f"Wave {number}: {'slices' if len(wave) > 1 else 'slice'} {listing([str(piece.num) for piece in wave])}"
        for number, wave in enumerate(waves(plan.slices), 1)
    ]
    return lines if len(lines) <= limit else [*lines[: limit - 1], f"and {len(lines) - limit + 1} more waves"]


def waves_in_full(plan: Plan) -> list[str]:
    found = waves(plan.slices)
    placed = {piece.num for wave in found for piece in wave}
    groups = {f"Wave {n}, side by side" if len(wave) > 1 else f"Wave {n}": wave for n, wave in enumerate(found, 1)}
    groups["Finished"] = [piece for piece in plan.slices if piece.execution_status in FINISHED]
    groups["Never ready"] = [p for p in plan.slices if p.num not in placed and p.execution_status not in FINISHED]
    lines = []
    for title, pieces in groups.items():
        lines += [f"### {title}", "", *(f"- {_name(p)}{_waits(p)}" for p in pieces), ""] if pieces else []
    return lines


def markdown(plan: Plan) -> str:
    lines = [f"# {_one_line(plan.title)}", "", f"{code(plan.id)}, {plan.status}", ""]
    lines += _section("## Problem", paragraph(plan.problem))
    lines += _section("## Background", _bullets(plan.description.splitlines()))
    lines += _section("## Goals", _bullets(plan.goals))
    lines += _section("## Constraints", _bullets(plan.constraints))
    lines += _section("## Open assumptions", _bullets(plan.open_assumptions))
    lines += _section("## Questions", _bullets(map(_question, plan.questions)))
    lines += _section("## Waves", waves_in_full(plan)[:-1] if len(plan.slices) > 1 else [])
    for piece in plan.slices:
        lines += _slice(piece)
    return without_escape_codes("\n".join(lines))


def _slice(piece: Slice) -> Iterator[str]:
    facts = [piece.complexity, piece.effort and f"effort {piece.effort}", piece.risk and f"risk {piece.risk}"]
    facts.append(piece.execution_status.replace("_", " "))
    yield from (f"## {_name(piece)}", "", f"{', '.join(filter(None, facts))}{_waits(piece)}", "")
    yield from _section("### What", paragraph(piece.what))
    yield from _section("### Why", paragraph(piece.why))
    yield from _section("### Files", [f"- {code(' '.join(path.split()))}" for path in piece.files])
    yield from _section("### Done when", _bullets(piece.done_when))
    yield from _section("### Tests", paragraph(piece.tests))
    yield from _section("### Questions", _bullets(map(_question, piece.questions)))
    notes = piece.decisions_notes.strip()  # they are Markdown, with headings at this level
    if notes and not notes.startswith("### "):
        yield from ("### Notes", "")
    yield from [*literal_lines(notes), ""] if notes else []


def _section(heading: str, body: list[str]) -> list[str]:
    return [heading, "", *body, ""] if body else []


def _bullets(texts: Iterable[str]) -> list[str]:
    return [f"- {inert(_one_line(text))}" for text in texts]


def _question(question: PlanQuestion) -> str:
    labels = dict(question.options)
    return f"{question.text} → {labels.get(question.answer, question.answer) or 'open'}"


def _name(piece: Slice) -> str:
    return f"Slice {piece.num}: {_one_line(piece.title)}".removesuffix(": ")


def _waits(piece: Slice) -> str:
    return f" (after {listing([*map(str, piece.deps)])})" if piece.deps else ""


def _one_line(text: str) -> str:
    return literal(" ".join(text.split()))
