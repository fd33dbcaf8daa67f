"""Words what `done` has found: as lines for the terminal, and as Markdown for a pull request."""

from collections.abc import Iterator, Sequence

from groundrules.flows.progress.claim import Claim, few
from groundrules.flows.progress.criteria import Criterion
from groundrules.model.plan import Slice
from groundrules.model.work import Work
from groundrules.text.display import one_line
from groundrules.text.markdown import code, inert_line

_NO_TESTS = "The slice asks for tests, and none changed."


def lines(claim: Claim, work: Work, criteria: Sequence[Criterion]) -> Iterator[str]:
    for label, paths in (
        ("Changed", claim.changed),
        ("Not changed" if work.is_whole else "Not seen to change", claim.unchanged),
        ("The work is instead in", claim.instead),
        ("Its tests changed", claim.tests),
        ("Outside the slice", [path for path in claim.outside if path not in (*claim.tests, *claim.instead)]),
    ):
        if paths:
            yield f"{label}: {one_line(few(paths))}"
    if claim.lacks_tests:
        yield _NO_TESTS
    yield from (f"Criterion {n} ({one_line(each.shown_by)}): {each.text}" for n, each in enumerate(criteria, 1))
    yield from (f"Not checked: {reason}." for reason in claim.unchecked)


def markdown(
    path: str,
    piece: Slice,
    claim: Claim,
    criteria: Sequence[Criterion],
    checks: Sequence[str],
    objections: Sequence[str],
) -> str:
    remarks = [
        *(checks or ["The checks were not run."]),
        *([_NO_TESTS] if claim.lacks_tests else []),
        *(f"Not checked: {reason}." for reason in claim.unchecked),
    ]
    sections = {
        "Criteria": [
            f"[{'x' if each.is_shown else ' '}] {inert_line(each.text)} ({_shown(each)})" for each in criteria
        ],
        "Checks": [*map(inert_line, remarks)],
        "Against marking it done": [*map(inert_line, objections)],
        "Files": [few([*map(code, claim.files)])] if claim.files else [],
    }
    found = [f"## {inert_line(piece.title or piece.id)}", "", f"Slice {piece.num} of {code(path)}."]
    for heading, items in sections.items():
        found += ["", f"### {heading}", "", *(f"- {item}" for item in items)] if items else []
    return "\n".join(found)


def _shown(criterion: Criterion) -> str:
    return criterion._replace(test=criterion.test and code(criterion.test)).shown_by
