"""Writes the questions about code that is already there, or not there at all."""

from collections.abc import Iterator, Sequence
from functools import partial

from groundrules.flows.gate import rewording
from groundrules.flows.gate.repo_conflicts.lookup import Lookup
from groundrules.flows.gate.repo_conflicts.names import Name
from groundrules.flows.gate.repo_conflicts.rule_questions import evidence
from groundrules.flows.gate.wording import by_subject, few
from groundrules.model.gate import Effect, Finding, GateOption, Quote, Severity
from groundrules.model.request import Kind, Request, Statement

CHECK = "reality"

Found = tuple[Statement, Name, Quote]


def existing(present: Sequence[Found]) -> Iterator[Finding]:
    for finding_id, group in by_subject(f"{CHECK}-exists", present, lambda found: found[1].text):
        _, name, quote = group[0]
        named = few((f"`{name.text}`" for _, name, _ in group), 60)
        reuse = f"Reuse the existing {named}, changing only what the request needs"
        adding = tuple(dict.fromkeys(statement for statement, _, _ in group))
        is_alone = len(group) == 1
        where = f" in {quote.citation.path}" if quote.citation and name.sort != "file" and is_alone else ""
        exists = "exists" if is_alone else "exist"
        yield Finding(
            finding_id,
            Severity.MAJOR,
            CHECK,
            f"{named} already {exists}{where if len(where) < 45 else ''}. Reuse {'it' if is_alone else 'them'}?",
            evidence((statement, quote) for statement, _, quote in group),
            f"The slice that adds {named} may be a change to existing code, or no work at all.",
            (
                GateOption("reuse", reuse, adds=(Kind.DECISION, f"{reuse}.")),
                GateOption("done", "It is already done: leave it out of the plan", retracts=adding),
                GateOption("other", "Something else is meant: say how it differs", Effect.WANTS_TEXT),
            ),
            f"The plan adds {named} although the name is already taken{where}.",
        )


def missing(absent: Sequence[tuple[Statement, Name]], request: Request, lookup: Lookup) -> Iterator[Finding]:
    searched = {"file": "among the repository's paths"}
    for finding_id, group in by_subject(f"{CHECK}-missing", absent, lambda pair: pair[1].text):
        _, name = group[0]
        named = few((f"`{name.text}`" for _, name in group), 60)
        near = lookup.near(name) if len(group) == 1 else []
        meant = [_meaning(f"near-{index}", name, other, request) for index, (other, _) in enumerate(near, 1)]
        new = GateOption("new", f"{named} is new: create it", adds=(Kind.DECISION, f"{named} is new."))
        other = GateOption("other", "Name the code that is meant", Effect.WANTS_TEXT)
        yield Finding(
            finding_id,
            Severity.MAJOR,
            CHECK,
            f"The repository has no {named}. Which code is to change?",
            (
                *evidence(
                    (each, Quote(None, f"`{name.text}` {searched.get(name.sort, 'in the text of the repository')}"))
                    for each, name in group
                ),
                *(Quote(place, found) for found, place in near),
            ),
            f"The files of the slice that changes {named} cannot be listed.",
            (*meant, new, other)[:3] if meant else (other, new),
            f"The plan names {named} although the repository has none"
            + (f"; the nearest is `{near[0][0]}`." if near else "."),
            rewrites=partial(rewording.with_typed_name, request.statements, name) if len(group) == 1 else None,
        )


def _meaning(key: str, name: Name, right: str, request: Request) -> GateOption:
    rewrites = rewording.renamed(request.statements, name.parts[-1], right)
    note = None if rewrites else (Kind.DECISION, f"`{name.text}` means `{right}`.")
    return GateOption(key, f"It means `{right}`", adds=note, rewrites=rewrites)
