"""Every goal has a slice, and every slice a goal."""

import re

from groundrules.flows.gate.act import labels
from groundrules.flows.gate.act.case import ActCase
from groundrules.flows.gate.act.values import Blueprint, Form, Goal, Piece
from groundrules.flows.gate.act.wording import MAX_QUOTES, amend, concern_id, few
from groundrules.flows.plan import gaps
from groundrules.model.gate import Concern, Examined, Quote, Severity, Way
from groundrules.model.request import Kind
from groundrules.system.patterns import lazy
from groundrules.system.text import counted
from groundrules.system.words import headline, terms

LENS = "coverage"

_STEM = 5  # letters that "export" and "exporter" must share
_MIN_TERMS = 2
_SUPPORTING = lazy(r"(?i)\b(?:tests?|docs|document\w*|changelog|release|refactor\w*|clean ?up|set ?up|migrat\w+)\b")
_DEFINED = lazy(r"(?m)^[^\w\n]*(A?B-)0*(\d+)\b")


def examine(case: ActCase) -> Examined:
    blueprint = case.blueprint
    goals = [goal for goal in blueprint.goals if not goal.is_forbidden]
    checked = f"{counted(len(goals), 'goal')} against {counted(len(blueprint.slices), 'slice')}"
    if not blueprint.slices:
        return Examined(checked, (_no_slices(blueprint, goals),))
    if not goals or (blueprint.form is not Form.SPEC and 1 in (len(goals), len(blueprint.slices))):
        return Examined(checked)
    cited = {piece: _cited_by(piece, blueprint) for piece in blueprint.slices}
    goes_by_ids = blueprint.form is not Form.OTHER and all(goal.is_labelled for goal in goals) and any(cited.values())
    all_cited = set().union(*cited.values())
    # A slice that cites nothing may still serve a goal, and then only its words can tell.
    silent = [piece for piece, found in cited.items() if not (found and goes_by_ids)]
    offered = _stems(" ".join(map(_all_words, silent)))
    if goes_by_ids and blueprint.form is Form.SPEC:
        unserved = [goal for goal in goals if goal.label not in all_cited]
    else:
        unserved = [g for g in goals if g.label not in all_cited and not (silent and _may_share(g.text, offered))]
    recorded = gaps.read(blueprint.open_assumptions)
    known = [goal for goal in unserved if (gaps.PLAN, goal.label) in recorded]
    groups = {Severity.MAJOR: [goal for goal in unserved if goal not in known], Severity.MINOR: known}
    concerns = [
        _unserved(group, severity, blueprint, goes_by_ids)
        for severity, group in groups.items()
        if group and blueprint.unfinished
    ]
    if orphans := _orphans(blueprint, silent) if blueprint.form is not Form.OTHER else []:
        wanted = _stems(" ".join(goal.text for goal in goals))
        strays = [piece for piece in orphans if goes_by_ids or _is_stray(piece, wanted)]
        concerns.append(_orphaned(strays or orphans, Severity.MAJOR if strays else Severity.MINOR))
    if claims := _unknown_claims(case):
        concerns.append(_unknown(claims, blueprint))
    return Examined(checked, tuple(concerns))


def _cited_by(piece: Piece, blueprint: Blueprint) -> set[str]:
    read = labels.goals_in if blueprint.form is Form.PLAN else labels.requirements_in
    found = {*piece.covers, *read(f"{piece.wording}\n{piece.background}")}
    return found.intersection(goal.label for goal in blueprint.goals)


def _orphans(blueprint: Blueprint, silent: list[Piece]) -> list[Piece]:
    """A slice that others build on serves their goals."""
    wanted = _stems(" ".join(goal.text for goal in blueprint.goals))
    awaited = {name for piece in blueprint.slices for name in piece.deps}
    left = [piece for piece in silent if not piece.is_finished]
    if blueprint.form is Form.SPEC and len(silent) < len(blueprint.slices):
        return left
    return [piece for piece in left if piece.name not in awaited and not _may_share(piece.wording, wanted)]


def _is_stray(piece: Piece, wanted: set[str]) -> bool:
    """Not even its reason has a word of a goal, and it is no chore that any goal brings with it."""
    return not _may_share(f"{piece.wording} {piece.background}", wanted) and not _SUPPORTING.search(piece.title)


def _unknown_claims(case: ActCase) -> list[tuple[Piece, str]]:
    """A range may run over a number that was left out, so only ids that are written count."""
    if case.blueprint.form is not Form.SPEC:
        return []
    known = set(_DEFINED.findall("\n".join([case.request.text, *(goal.label for goal in case.blueprint.goals)])))
    return [
        (piece, label)
        for piece in case.blueprint.unfinished
        for label in piece.covers
        if (match := _DEFINED.match(label))
        and match.groups() not in known
        and re.search(rf"\b{label}\b", f"{piece.wording} {piece.background}")
    ]


def _unknown(claims: list[tuple[Piece, str]], blueprint: Blueprint) -> Concern:
    pieces, names = few((piece.name for piece, _ in claims), 24), few((label for _, label in claims), 24)
    quotes = (Quote(piece.citation, f"{piece.name} covers {label}") for piece, label in claims[:MAX_QUOTES])
    return Concern(
        concern_id("coverage-unknown", (label for _, label in claims)),
        Severity.MAJOR,
        LENS,
        f"There is no {names}, which {pieces} is to cover. Is a behaviour missing?",
        (*quotes, Quote(None, f"{names} among the behaviours of {blueprint.path}")),
        f"The brief for {pieces} cannot say what {names} asks for.",
        (amend(f"write {names}, or correct the id"), Way("ignore", f"No, nothing is built for {names}")),
        f"Nothing is built for {names}, which is cited but not described.",
    )


def _all_words(piece: Piece) -> str:
    return " ".join([piece.wording, piece.background, *(file.path for file in piece.files)])


def _stems(text: str) -> set[str]:
    return {term[:_STEM] for term in terms(text)}


def _may_share(text: str, stems: set[str]) -> bool:
    """Too few words, or words of a language whose endings we do not know, prove nothing."""
    own = _stems(text)
    return len(own) < _MIN_TERMS or not own.isdisjoint(stems) or not all(map(str.isascii, own))


def _no_slices(blueprint: Blueprint, goals: list[Goal]) -> Concern:
    quotes = [Quote(goal.citation, headline(goal.text)) for goal in goals[:1]]
    return Concern(
        "coverage-no-slices",
        Severity.MAJOR,
        LENS,
        "The work is not divided into slices. Is it all one slice?",
        (*quotes, Quote(None, f"slices, phases, stories or steps in {blueprint.path}")),
        "There is no first slice to hand to an agent.",
        (Way("one", "Yes, build it as one slice"), amend("divide it into slices")),
        "The whole of the work is one slice.",
    )


def _unserved(goals: list[Goal], severity: Severity, blueprint: Blueprint, goes_by_ids: bool) -> Concern:
    names = few(goal.label for goal in goals)
    subject = f'{names} ("{headline(goals[0].text, 44)}")' if len(goals) == 1 else names
    sought = f"{'a citation' if goes_by_ids else 'any word'} of {names} in {counted(len(blueprint.slices), 'slice')}"
    left_out = "; ".join(goal.text for goal in goals[:MAX_QUOTES])
    return Concern(
        concern_id("coverage-no-slice", (goal.label for goal in goals)),
        severity,
        LENS,
        f"No slice serves {subject}. Is that work for this plan?",
        (*(Quote(goal.citation, headline(goal.text, 120)) for goal in goals[:MAX_QUOTES]), Quote(None, sought)),
        f"Every slice could be done with {names} still unmet.",
        (
            amend(f"add a slice for {names}, or cite it where it is built"),
            Way("later", f"No, leave {names} for later", adds=(Kind.NON_GOAL, left_out)),
        ),
        f"This plan does not deliver {names}.",
    )


def _orphaned(pieces: list[Piece], severity: Severity) -> Concern:
    names = few(piece.name for piece in pieces)
    return Concern(
        concern_id("coverage-orphan", (piece.name for piece in pieces)),
        severity,
        LENS,
        f"No goal calls for {names}. Does that work belong here?",
        (*(piece.quote for piece in pieces[:MAX_QUOTES]), Quote(None, f"a goal that is served by {names}")),
        f"The reason for {names} cannot be given, so an agent would build what nobody asked for.",
        (Way("keep", f"Yes, keep {names} as supporting work"), amend(f"cite a goal in {names}, or drop it")),
        f"The plan keeps {names} as supporting work.",
    )
