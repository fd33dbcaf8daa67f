"""Finds tickets that wait for one another, and one that removes what another builds on."""

import graphlib
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from groundrules.flows.gate.contradictions.clash import Clash
from groundrules.flows.gate.contradictions.question import Conflict
from groundrules.flows.gate.contradictions.requirements import is_spec_file, statements
from groundrules.flows.gate.word_lists import pattern
from groundrules.model.request import Kind, Request, Statement
from groundrules.text.patterns import lazy

_ID = r"(?:\b[A-Z][A-Z\d]{0,9}-|#)\d{1,6}\b"
_OWN_ID = lazy(rf"\[?({_ID})")
_WAITS = lazy(
    r"(?:^|, which |\()(?:(?i:this(?: ticket| issue| work| story)?|it) |(?P<own>" + _ID + r") )?"
    r"(?i:(?:is |must be |can only |must )?(?:(?P<blocks>blocks|(?:done|land|ship)s? before)|depends[ -]on|dependencies"
    r"|blocked[ -]by|requires|needs|builds on|waits? for|(?:(?:done|start|land|ship)s? )?after)):? "
    rf"(?P<others>{_ID}(?:(?:,|,? and) {_ID}){{0,20}})(?!'s)"
)
_SORTS = "command|subcommand|endpoint|route|page|screen|flag|option|module|class|function|method|table|feature|dialog"
_NAME = rf"`[^`]{{1,80}}`|[\w/-]{{1,40}}(?: [\w-]{{1,20}})?(?= (?:{_SORTS})\b)"
_THING = rf"(?:the )?(?P<name>{_NAME})(?: (?P<sort>{_SORTS}))?"
_REMOVAL = lazy(
    rf"(?:remove|delete|drop|retire|get rid of) {_THING}"
    r"(?: entirely| completely| (?:from|in) (?:\S+\.\w+`?|the cli))?"
    r"(?:\.?$|(?:[,;:]| because| since| as) (?:it|nobody|no one|we)\b)"
)
_USES = [
    lazy(rf"add .{{1,80}}? to {_THING}(?:\.?$|,| (?:so|that|in|for)\b)"),
    lazy(rf"(?:extend|improve|speed up|paginate) {_THING}(?:\.?$|,| (?:so|to|with|in|by)\b)"),
    lazy(rf"(?:make )?{_THING} (?:(?:must|should|shall) (?:also )?)?(?:accept|support|print|show|return|list|take)\b"),
]


def ticket_conflicts(request: Request) -> Iterator[Conflict]:
    yield from _dependency_cycle(request)
    yield from _removed_and_used(request)


def _dependency_cycle(request: Request) -> Iterator[Conflict]:
    waits: dict[str, dict[str, Statement]] = defaultdict(dict)
    titles = {each.citation.path: each.text for each in reversed(request.statements) if each.is_title}
    for statement in request.statements:
        match = _WAITS.search(statement.text)
        if not match or statement.kind in (Kind.NON_GOAL, Kind.QUESTION):
            continue
        path = statement.citation.path
        names = (match["own"] or "", *reversed(statement.headings), titles.get(path, ""), PurePosixPath(path).stem)
        own = next((found[1] for name in names if (found := _OWN_ID.match(name))), "")
        for other in re.findall(_ID, match["others"]):
            later, earlier = (other, own) if match["blocks"] else (own, other)
            if own and own != other:
                waits[later].setdefault(earlier, statement)
    try:
        graphlib.TopologicalSorter(waits).prepare()
    except graphlib.CycleError as error:
        ring = error.args[1]
        links = {waits[later][earlier] for earlier, later in itertools.pairwise(ring)}
        ordered = [each for each in request.statements if each in links]
        *most, last = sorted(set(ring))
        tickets = f"{', '.join(most)} and {last}" if len(most) < 4 else f"{most[0]} and {len(most)} others"
        yield Conflict(ordered[0], ordered[-1], Clash(f"{tickets} wait for one another"))


def _removed_and_used(request: Request) -> Iterator[Conflict]:
    """Compare only across tickets, since the steps of one may well improve a thing and then remove it."""
    asked = [
        (each, each.text[:300].lower())
        for each, _ in statements(request)
        if each.kind is not Kind.NON_GOAL and not each.is_done and not is_spec_file(each.citation.path)
    ]
    replacing = {each.citation.path for each, text in asked if re.search(r"\b(?:replac|rewrit|reimplement|mov)", text)}
    removed = {
        match["name"].strip("`"): (each, match["sort"])
        for each, text in asked
        if each.citation.path not in replacing and (match := _REMOVAL.match(text))
    }
    for statement, text in asked if removed else ():
        match = next(filter(None, (use.match(text) for use in _USES)), None)
        if not match or pattern("winding_down").search(text) or (name := match["name"].strip("`")) not in removed:
            continue
        removal, sort = removed[name]
        if removal.citation.path != statement.citation.path and len({sort, match["sort"]} - {None}) < 2:
            first, second = sorted((removal, statement), key=request.statements.index)
            yield Conflict(first, second, Clash("one removes what the other builds on"))
