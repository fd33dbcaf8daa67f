"""Writes the map, and the list of what to read when."""

from collections.abc import Iterator, Mapping
from itertools import islice

from groundrules.flows.init.fact_line import fact_line
from groundrules.model.document import Line
from groundrules.model.evidence import LINK, Evidence, Fact, Field
from groundrules.text.display import listing
from groundrules.text.markdown import code, inert, link, quoted

MAX_MAP_LINES = 12
MAX_ON_A_LINE = 6
MAX_GUIDE_LINES = 5
MAX_LINKS = 3  # on a line


def map_lines(evidence: Evidence) -> Iterator[Line]:
    """Give each part a line. Parts of one kind share one, and so do a framework's folders where room is short."""
    groups: dict[str, list[Fact]] = {}
    for fact in evidence.all(Field.MAP):
        top, _, rest = fact.value.rstrip("/").partition("/")
        groups.setdefault(f"{top if rest else '.'}/*" if _is_conventional(fact) else fact.detail, []).append(fact)
    # A file that names one folder of a group has its own map of them.
    rows = [(group, [*map(_mark, group)]) for group in islice(groups.values(), MAX_MAP_LINES)]
    for group, marks in sorted(rows, key=lambda row: len(row[0])):
        while len(rows) < MAX_MAP_LINES and len(group) > 1 and _is_conventional(group[0]):
            rows.append(([group.pop(0)], marks))
    lines = []
    for group, marks in rows:
        facts = sorted(group[:MAX_ON_A_LINE], key=lambda fact: fact.value)
        if _is_conventional(facts[0]):
            text = "; ".join(f"{code(fact.value)}: {fact.detail}" for fact in facts)
        else:
            text = f"{', '.join(code(fact.value) for fact in facts)}: {quoted(facts[0].detail)}"
        modules = [f.value.removesuffix(".py").replace("/", ".") for f in facts if f.value.endswith(".py")]
        lines.append(fact_line(text, f"map.{facts[0].value}", facts, [*marks, *modules]))
    yield from sorted(lines, key=lambda line: line.text.lower())


def reading_lines(evidence: Evidence, phrases: Mapping[str, str]) -> Iterator[Line]:
    """Give each kind of guide a line, in the template's order. A file that another line links to is left out."""
    linked = {
        fact.value.partition("#")[0] for fact in evidence.all(Field.RULES, Field.PRIORITIES) if fact.detail == LINK
    }
    guides = [fact for fact in evidence.all(Field.READING) if fact.value not in linked]
    kinds = (key.removeprefix("read_") for key in phrases if key.startswith("read_"))
    by_kind = ((kind, [f for f in guides if f.detail.partition(" ")[0] == kind][:MAX_LINKS]) for kind in kinds)
    for kind, facts in islice((each for each in by_kind if each[1]), MAX_GUIDE_LINES):
        links = listing([f"<{f.value}>" if kind == "site" else link(f.value) for f in facts])
        text = phrases[f"read_{kind}"].format(links=links, title=inert(quoted(facts[0].detail.partition(" ")[2])))
        yield fact_line(text, f"reading.{kind}", facts, [fact.value.rstrip("/") for fact in facts])


def _mark(fact: Fact) -> str:
    """Return how a person's file would name the part. A short name such as `app` is in every file as a word."""
    return fact.value.rstrip("/") if "/" in fact.value[:-1] else f"`{fact.value[:-1]}"


def _is_conventional(fact: Fact) -> bool:
    return any(cited.path == fact.value.rstrip("/") for cited in fact.citations)
