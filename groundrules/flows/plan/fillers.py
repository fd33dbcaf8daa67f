"""Implements the {fillers} and option sources that banks/plan.yaml names."""

from collections.abc import Sequence

from groundrules.evidence.stores_and_entry_points.test_commands import command_for
from groundrules.flows.plan import estimates
from groundrules.flows.plan.design import Design
from groundrules.flows.plan.scope import SKIPPED, remembered
from groundrules.flows.plan.slice_draft import EXPECTED, REPRODUCTION, SliceDraft
from groundrules.model.code import StoreOrEntryPoint
from groundrules.model.interview import Option
from groundrules.model.request import Kind
from groundrules.plans import paths
from groundrules.plans.waves import path_of
from groundrules.text.display import listing
from groundrules.text.markdown import code
from groundrules.text.words import terms

_FILES_SHOWN = 4
_GOALS_SHOWN = 4
_CRITERIA_SHOWN = 3
_SLICES_SHOWN = 8


def triage_reason(design: Design) -> str:
    if design.old.slices and not design.request.statements:
        return "It starts on the class that the plan has now"
    return design.advice.reason


def paste_label(design: Design) -> str:
    return "No interview: the request is the spec" if design.subject.sources else "No interview: I will paste the spec"


def criteria_gap(work: SliceDraft) -> str:
    if work.complexity == "complex":
        return (
            f"A complex slice needs two criteria, and this has {'one' if work.rows('criteria') else 'none'}. What else?"
        )
    return "The plan needs one criterion for this slice. What can be observed once it is done?"


def files_gap(work: SliceDraft) -> str:
    if work.old:
        return "the work may have moved"
    if any(found.is_sure and paths.is_code(found.path) for found in work.reach.related):
        return "more may change than the request names"
    return "the request does not say where the code goes"


def effort_reason(work: SliceDraft) -> str:
    return estimates.effort(work).reason


def risk_reason(work: SliceDraft) -> str:
    return estimates.risk(work).reason


def unit_tests(work: SliceDraft) -> str:
    place = f" to {listing(work.tests)}" if work.tests else ""
    return f"Add tests{place}.{_run(work.design, *work.tests)}"


def integration_test(work: SliceDraft) -> str:
    return f"Add a test that drives it from outside, as a user would.{_run(work.design)}"


def existing_tests(work: SliceDraft) -> str:
    place = f" in {listing(work.tests)}" if work.tests else ""
    return f"The tests{place} pass unchanged.{_run(work.design, *work.tests)}"


def goals_to_serve(work: SliceDraft) -> list[Option]:
    own = terms(" ".join([work.title, *work.steps]))
    served = (work.known("why") or SKIPPED).keys
    likeliest = sorted(work.design.goals, key=lambda goal: (goal.label not in served, -len(own & terms(goal.text))))
    shown = likeliest[: max(_GOALS_SHOWN, len(served))]
    recommended = [] if work.old else work.goals or shown[:1]
    return [Option(goal.label, f"{goal.label}: {goal.text}", recommended=goal in recommended) for goal in shown]


def stores(work: SliceDraft) -> list[Option]:
    return _places(work, work.design.subject.stores, 2)


def entry_points(work: SliceDraft) -> list[Option]:
    return _places(work, work.design.subject.entry_points, 3)


def likely_files(work: SliceDraft) -> list[Option]:
    """Offer the files that are known already, or else the footprint; then the weaker guesses."""
    tree, reach = work.design.subject.tree, work.reach
    reasons = {
        found.path: f"line {found.line}: {found.why}" if found.line > 1 else found.why
        for found in reach.related
        if tree.has(found.path)
    }
    proposed = list((work.known("files") or SKIPPED).keys) or reach.files
    weaker = [path for path in reasons if path not in proposed][: max(_FILES_SHOWN - len(proposed), 2)]
    chosen = [key for answer in work.answers_to("files") for key in answer.keys]
    return [
        Option(
            path,
            path,
            reasons.get(path) or ("" if tree.has(path_of(path)) else "a new file"),
            recommended=path in proposed,
        )
        for path in dict.fromkeys([*proposed, *weaker, *chosen])
    ]


def other_slices(work: SliceDraft) -> list[Option]:
    chosen = [key for answer in work.answers_to("order") for key in answer.keys]
    return [
        Option(f"slice-{num}", f"{num}. {title}", work.reasons_to_wait.get(num, ""), recommended=num in work.after)
        for num, title in work.others
        if num in work.after or (num, title) in work.others[-_SLICES_SHOWN:] or f"slice-{num}" in chosen
    ]


def likely_criteria(work: SliceDraft) -> list[Option]:
    own, offered = terms(" ".join(work.steps)), work.offered_criteria
    likeliest = sorted(offered, key=lambda key: -len(own & terms(offered[key])))[:_CRITERIA_SHOWN]
    is_implied = not offered.keys().isdisjoint((REPRODUCTION, EXPECTED))
    return [
        Option(key, offered[key], "" if is_implied else "Moves here from where it is", is_implied) for key in likeliest
    ]


def _places(work: SliceDraft, places: Sequence[StoreOrEntryPoint], limit: int) -> list[Option]:
    """Offer stores or entry points. One is recommended if the slice names it, or its likeliest file lies in it."""
    own = terms(" ".join([work.title, *work.steps, *(statement.text for statement in work.all(Kind.DECISION))]))
    files = work.reach.leading(work.reach.files)

    def is_relevant(place: StoreOrEntryPoint) -> bool:
        holds = any(f"{file}/".startswith(f"{path.rstrip('/')}/") for path in place.paths for file in files)
        return holds or bool(terms(place.key) and terms(place.key) <= own)

    ranked = sorted(places, key=lambda place: not is_relevant(place))[:limit]
    return [
        Option(mark.key, mark.label, str(mark.citation), mark is ranked[0] and is_relevant(mark)) for mark in ranked
    ]


@remembered
def _run(design: Design, *tests: str) -> str:
    command = command_for(design.evidence, tests)
    return f" Run {code(command.line)}." if command else ""
