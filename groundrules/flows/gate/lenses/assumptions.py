"""What was assumed when the plan was written still holds."""

from collections.abc import Iterator
from typing import NamedTuple

from groundrules.flows.gate.act import names
from groundrules.flows.gate.act.case import ActCase
from groundrules.flows.gate.act.premises import Premise, premises
from groundrules.flows.gate.act.wording import MAX_QUOTES, amend, concern_id, few
from groundrules.flows.gate.case import Case
from groundrules.flows.gate.lenses import decisions
from groundrules.model.drift import Fate
from groundrules.model.evidence import Citation
from groundrules.model.gate import Concern, Effect, Examined, Quote, Severity, Way
from groundrules.model.request import Kind, Request, Statement
from groundrules.system.text import counted
from groundrules.system.words import headline

LENS = "assumptions"

# What these lenses log names the very thing that is gone, or the decision that is set aside.
_KNOWS_IT_IS_GONE = (LENS, "drift", "reality", "plan", "coverage")
_KNOWS_THE_DECISION = (LENS, "decisions")


class _Broken(NamedTuple):
    premise: Premise
    subject: str
    proof: Quote


def examine(case: ActCase) -> Examined:
    found = premises(case.blueprint) if case.blueprint.unfinished or not case.blueprint.slices else []
    concerns = (
        _concern("gone", "An assumption rests on {}, which is gone.", list(_gone(found, case))),
        _concern("now-exists", "Against an assumption, {} now exists.", list(_arrived(found, case))),
        _concern("decision", "An assumption goes against a decision in {}.", list(_overruled(found, case))),
    )
    checked = f"{counted(len(found), 'open assumption')}, against the code and past decisions"
    return Examined(checked if found else "no open assumptions about the code", tuple(filter(None, concerns)))


def _gone(found: list[Premise], case: ActCase) -> Iterator[_Broken]:
    """Without history to show that a thing was there, only a plain statement about today's code counts."""
    if not found:
        return
    tree, shifts, slices = case.ground.tree, case.drift.shifts, case.blueprint.slices
    planned = {name for piece in slices for name in (*names.symbols_in(piece.wording), *(f.path for f in piece.files))}
    lost = {word for shift in shifts.values() for word in shift.lost_words}
    has_code = any(map(case.is_code, tree.files))
    for premise in (each for each in found if each.lens not in _KNOWS_IT_IS_GONE):
        for clause, is_fact in premise.clauses:
            for path in names.paths_in(clause):
                if (shift := shifts.get(path)) and shift.fate is not Fate.CHANGED:
                    fate = f"{path} was {shift.fate}" + f" to {shift.renamed_to}" * bool(shift.renamed_to)
                    yield _Broken(premise, path, Quote(Citation(shift.renamed_to or ".git"), fate))
                elif is_fact and path not in planned and _is_missing_source(path, case):
                    yield _Broken(premise, path, Quote(None, f"{path} among the repository's files"))
            for name in names.symbols_in(clause):
                was_there = name in lost or (is_fact and has_code and name not in planned and names.is_compound(name))
                if was_there and not case.code_mentions(name):
                    yield _Broken(premise, f"`{name}`", Quote(None, f"`{name}` in the code"))


def _arrived(found: list[Premise], case: ActCase) -> Iterator[_Broken]:
    """What the plan's own slices have built since does not count."""
    begun = [piece for piece in case.blueprint.slices if piece.is_started or piece.is_finished]
    own = {name for piece in begun for name in (*names.symbols_in(piece.wording), *(f.path for f in piece.files))}
    for premise in (each for each in found if each.lens != LENS):
        for name, place in premise.absent:
            is_path = bool(names.paths_in(f"`{name}`"))
            places = [Citation(name)] * case.ground.tree.has(name) if is_path else case.ground.search.definitions(name)
            for at in places:
                if own.isdisjoint((name, at.path)) and f"/{at.path}".endswith(f"/{place}" if place else ""):
                    yield _Broken(premise, name if is_path else f"`{name}`", Quote(at, name))
                    break


def _overruled(found: list[Premise], case: ActCase) -> Iterator[_Broken]:
    for premise in found if case.ground.decisions else ():
        at, text = premise.quote
        if at and premise.lens not in _KNOWS_THE_DECISION:
            request = Request(statements=(Statement(Kind.DECISION, text, at),))
            clashes = (each for each in decisions.examine(Case(request, case.ground)).concerns if each.stops)
            for quote in [quote for each in clashes for quote in each.evidence if quote.citation not in (None, at)][:1]:
                yield _Broken(premise, quote.citation.path if quote.citation else "", quote)


def _is_missing_source(path: str, case: ActCase) -> bool:
    """A path in a folder that the repository does not have may well be one of the running program."""
    tree = case.ground.tree
    top, slash, _ = path.partition("/")
    return bool(slash) and not tree.find(path) and any(file.startswith(f"{top}/") for file in tree.files)


def _concern(rule: str, finding: str, broken: list[_Broken]) -> Concern | None:
    if not broken:
        return None
    subjects = few(each.subject for each in broken)
    first = headline(broken[0].premise.quote.text, 90)
    return Concern(
        concern_id(f"assumptions-{rule}", (each.premise.quote.text for each in broken)),
        Severity.MAJOR,
        LENS,
        f"{finding.format(subjects)} What holds now?",
        tuple(dict.fromkeys(quote for each in broken for quote in (each.premise.quote, each.proof)))[:MAX_QUOTES],
        f'The slices were cut on the premise "{first}", which no longer holds.',
        (
            Way("withdraw", "Withdraw the assumption, and go by the repository"),
            Way("replace", "I will say what holds instead", Effect.WANTS_TEXT),
            amend("plan the affected slices again"),
        ),
        f"The repository overrules what was assumed about {subjects}.",
    )
