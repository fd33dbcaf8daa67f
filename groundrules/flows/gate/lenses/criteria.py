"""Each slice says how to see that it is done. This is `verifiability` in act mode."""

from groundrules.flows.gate.act.case import ActCase
from groundrules.flows.gate.act.values import Form, Goal, Piece
from groundrules.flows.gate.act.wording import MAX_QUOTES, amend, concern_id, few
from groundrules.flows.gate.substance.vagueness import vague_words
from groundrules.flows.plan import gaps
from groundrules.model.gate import Concern, Effect, Examined, Quote, Severity, Way
from groundrules.model.request import Kind
from groundrules.system.text import counted
from groundrules.system.words import headline

LENS = "verifiability"


def examine(case: ActCase) -> Examined:
    blueprint = case.blueprint
    pieces = blueprint.unfinished
    vague = [piece for piece in pieces if piece.criteria and all(vague_words(each.text) for each in piece.criteria)]
    # The phases of other specs owe no criteria: those stand with the requirements.
    without = [piece for piece in pieces if not (piece.criteria or blueprint.form is Form.OTHER)]
    bare, trivial = [each for each in without if not each.is_trivial], [each for each in without if each.is_trivial]
    done = {label for piece in blueprint.slices if piece.is_finished for label in piece.covers}
    behaviours = [goal for goal in blueprint.goals if blueprint.form is Form.SPEC and goal.label not in done]
    known = {name for name, field in gaps.read(blueprint.open_assumptions) if field == "criteria"}
    concerns = (
        _vague([piece for piece in vague if piece.name not in known]),
        _bare([piece for piece in bare if piece.name not in known], "verifiability-no-criterion", Severity.MAJOR),
        _bare([piece for piece in bare + vague if piece.name in known], "verifiability-known-gap", Severity.MINOR),
        _bare(trivial, "verifiability-trivial", Severity.MINOR),
        _vague_behaviours([goal for goal in behaviours if not goal.is_forbidden and _ends_vaguely(goal)]),
    )
    return Examined(f"the criteria of {counted(len(pieces), 'unfinished slice')}", tuple(filter(None, concerns)))


def _vague(pieces: list[Piece]) -> Concern | None:
    if not pieces:
        return None
    names = few((piece.name for piece in pieces), 24)
    return _concern(
        concern_id("verifiability-unobservable", (piece.name for piece in pieces)),
        Severity.MAJOR,
        f'"{headline(pieces[0].criteria[0].text, 40)}" cannot be observed. What shows the end of {names}?',
        tuple(quote for piece in pieces for quote in piece.criteria)[:MAX_QUOTES],
        names,
    )


def _ends_vaguely(behaviour: Goal) -> bool:
    return " then " in behaviour.text.lower() and bool(vague_words(behaviour.text))


def _vague_behaviours(goals: list[Goal]) -> Concern | None:
    if not goals:
        return None
    names = few((goal.label for goal in goals), 24)
    return _concern(
        concern_id("verifiability-unobservable", (goal.label for goal in goals)),
        Severity.MAJOR,
        f'"{headline(", ".join(vague_words(goals[0].text)), 40)}" cannot be observed. What is seen in {names}?',
        tuple(Quote(goal.citation, goal.text) for goal in goals[:MAX_QUOTES]),
        names,
    )


def _bare(pieces: list[Piece], rule: str, severity: Severity) -> Concern | None:
    if not pieces:
        return None
    names = few((piece.name for piece in pieces), 24)
    return _concern(
        concern_id(rule, (piece.name for piece in pieces)),
        severity,
        f"There is no criterion to check {names} by. What can be seen once the work is done?",
        (*(piece.quote for piece in pieces[:MAX_QUOTES]), Quote(None, f"an observable criterion of {names}")),
        names,
    )


def _concern(name: str, severity: Severity, question: str, evidence: tuple[Quote, ...], names: str) -> Concern:
    return Concern(
        name,
        severity,
        LENS,
        question,
        evidence,
        f"The brief for {names} cannot say when to stop, and nobody can check the claim that it is done.",
        (
            Way("state", "I will name an output, a value or a test", Effect.WANTS_TEXT),
            Way("review", "A person judges it in review"),
            amend(f"write a criterion for {names}"),
        ),
        f"A person judges in review whether the work of {names} is done.",
        asks_for=Kind.CRITERION,
    )
