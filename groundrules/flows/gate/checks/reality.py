"""Checks that what the request adds is not there yet, and that what it changes is."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from groundrules.flows.gate import rewording
from groundrules.flows.gate.context import CheckContext
from groundrules.flows.gate.repo_conflicts import names
from groundrules.flows.gate.repo_conflicts.lookup import Lookup
from groundrules.flows.gate.repo_conflicts.names import Name
from groundrules.flows.gate.repo_conflicts.requested import LONGEST, quoted, requested
from groundrules.flows.gate.repo_conflicts.rule_questions import evidence
from groundrules.flows.gate.repo_conflicts.usage import usage
from groundrules.flows.gate.word_lists import phrases
from groundrules.flows.gate.wording import by_subject, few
from groundrules.model.gate import CheckResult, Effect, Finding, GateOption, Quote, Remark, Severity
from groundrules.model.request import Kind, Request, Statement
from groundrules.text.display import counted

CHECK = "reality"
MAX_NAMES = 300
MAX_REMARKS = 3
_Found = tuple[Statement, Name, Quote]


def examine(context: CheckContext) -> CheckResult:
    if not usage(context.repo_context).sources:
        return CheckResult("", unchecked="no source code was found")
    lookup, statements = Lookup(context), requested(context.request)
    additions = _firsts([(s, name) for s in statements for name in names.added(s.text, s.headings)])
    described = _firsts([(statement, name) for statement in statements for name in names.described(statement.text)])
    additions = _firsts([*additions, *((s, known) for s, name in described if (known := lookup.spelt(name)))])
    changes = _firsts([(statement, name) for statement in statements for name in names.changed(statement.text)])
    present: list[_Found] = []
    remarks: list[Remark] = []
    for statement, name in additions:
        found = lookup.declarations(name)
        if found and _is_called_unfinished(name, context.request):
            continue
        if same := _the_same(_with_parent(name, context.request) if found else name, found, lookup):
            present.append((statement, name, same))
        elif found:
            text = f"Something like `{name.text}` is already there, and may be worth reusing."
            remarks.append(Remark(text, (quoted(statement), found[0])))
    absent = [pair for pair in changes if _is_absent(*pair, context.request, lookup)]
    absent += (pair for pair in _subjects(context.request) if _is_mistaken(*pair, context.request, lookup))
    count = len({name.text for _, name in (*additions, *changes, *absent)})
    return CheckResult(
        f"{counted(count, 'name')} against the code" if count else "",
        (*_exists(present), *_missing(_firsts(absent), context.request, lookup)),
        tuple(remarks[:MAX_REMARKS]),
        unchecked="" if count else "no name of code to add or change was recognised",
    )


def _firsts(pairs: Sequence[tuple[Statement, Name]]) -> list[tuple[Statement, Name]]:
    """Keep each name once, where the request says most about its place."""
    found: dict[str, tuple[Statement, Name]] = {}
    for statement, name in pairs:
        if name.text not in found or (name.place and not found[name.text][1].place):
            found[name.text] = statement, name
    return list(found.values())[:MAX_NAMES]


def _is_called_unfinished(name: Name, request: Request) -> bool:
    return any(name.parts[-1] in each.text and phrases("unfinished").search(each.text) for each in request.statements)


def _with_parent(name: Name, request: Request) -> Name:
    """Add the parent command, where `tool books list` or the like says which `list` is meant."""
    if name.sort not in ("command", "flag") or name.place:
        return name
    own = rf"{re.escape(name.text)}(?![\w-])"
    usage_line = rf"`[\w-]+ ([a-z][\w-]+) {own}"
    family = rf"\b([a-z][\w-]{{1,40}})`? (?:command|group) (?:with|that has)(?=.{{0,200}}subcommand).{{0,200}}\b{own}"
    match = re.search(usage_line, request.text) or re.search(family, request.text)
    return name._replace(place=match[1]) if match else name


def _the_same(name: Name, found: Sequence[Quote], lookup: Lookup) -> Quote | None:
    """Find the declaration that is meant. A name that several classes or many files have is a pattern."""
    if len(found) > 1 and name.sort == "symbol" and not name.place and len(name.parts) == 1:
        found = [quote for quote in found if not lookup.is_member(quote)]
        if len({quote.citation.path for quote in found if quote.citation}) > 2:
            return None
    return next((quote for quote in found if lookup.is_in_place(name, quote) and not lookup.is_stub(quote)), None)


def _subjects(request: Request) -> list[tuple[Statement, Name]]:
    faults = [
        statement for statement in request.all(Kind.PROBLEM, Kind.CONTEXT, Kind.GOAL) if len(statement.text) <= LONGEST
    ]
    return _firsts([(statement, name) for statement in faults for name in names.spoken_of(statement.text)])


def _is_mistaken(statement: Statement, name: Name, request: Request, lookup: Lookup) -> bool:
    """Tell whether code that is said to fail is absent, though it is placed in ours or named like ours."""
    if not _is_absent(statement, name, request, lookup):
        return False
    return lookup.is_in_our_folders(name.place) or (statement.kind is Kind.PROBLEM and bool(lookup.near(name)))


def _is_absent(statement: Statement, name: Name, request: Request, lookup: Lookup) -> bool:
    if phrases("someone_elses").search(statement.text) or lookup.is_known(name):
        return False
    word = name.parts[-1].rpartition("/")[2]
    if any(word in sample.text for sample in request.samples):
        return False
    return not any(_introduces(other, word) for other in request.statements if word in other.text)


def _introduces(statement: Statement, word: str) -> bool:
    text = statement.text[:LONGEST]
    if re.search(rf"(?i)\bnew (?:\w+ )?`?{re.escape(word)}", text):
        return True
    if any(word in name.text for name in names.changed(text)):
        return False
    return (
        any(map(phrases("introduces").search, (text.partition(word)[0], *statement.headings[1:])))
        or "(new" in text.lower()
    )


def _exists(present: Sequence[_Found]) -> Iterator[Finding]:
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


def _missing(absent: Sequence[tuple[Statement, Name]], request: Request, lookup: Lookup) -> Iterator[Finding]:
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
