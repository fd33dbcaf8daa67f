"""The readiness report, as Markdown."""

from collections.abc import Iterable, Iterator, Sequence

from groundrules.model.gate import Concern, Quote, Severity
from groundrules.model.readiness import Phase, Readiness, Standing
from groundrules.system.markdown import code, inert

_QUOTE_WIDTH = 300


def summary(standing: Standing) -> str:
    counts = ", ".join(f"{standing.count(severity)} {severity}" for severity in Severity if standing.count(severity))
    phase = [str(standing.phase)] * (standing.verdict is Readiness.BLOCKED)
    shown = f" (the first {len(standing.shown)} shown)" * (len(standing.concerns) > len(standing.shown))
    return " · ".join([str(standing.verdict), standing.mode, *filter(None, [counts + shown]), *phase])


def quoted(quote: Quote) -> str:
    text = " ".join(quote.text.split())
    text = text if len(text) <= _QUOTE_WIDTH else f"{text[:_QUOTE_WIDTH]}…"
    return str(quote) if quote.citation is None else f"{quote}  “{text}”" if text else str(quote)


def what_next(standing: Standing) -> list[str]:
    """For someone who leaves with the request still blocked."""
    lenses = {concern.lens for concern in standing.stoppers}
    steps = ["Edit the request, or send the report to its author. Changed text starts afresh."]
    steps += ["Revise the plan with `groundrules plan --amend`."] * (standing.mode == "act")
    steps += ["Cut it down to one piece that can be finished."] * ("scope" in lenses)
    steps += ["If the written rule is out of date, change that first."] * bool(lenses & {"decisions", "conventions"})
    return steps + ["Or run this again to answer; what you have answered is kept."] * (
        standing.phase is not Phase.REFUSED
    )


def text(standing: Standing, title: str, names: Sequence[str]) -> str:
    lines = [f"# Readiness: {' '.join(title.split()) or 'untitled request'}", ""]
    lines += [f"- Verdict: {standing.verdict}", f"- Mode: {standing.mode}", f"- Request: {standing.id}"]
    lines += [f"- Read: {', '.join(map(code, names))}", ""]
    lines += _section("Questions", [line for concern in standing.concerns for line in _concern(concern)][:-1])
    lines += _section("Answers", _bullets(f"{code(r.id)} {r.question} → {r.said}" for r in standing.rulings))
    lines += _section("Assumptions", _bullets(standing.assumptions))
    lines += _section("The repository says", _bullets(remarks(standing)))
    lines += _section("Checked", _bullets(checked(standing)))
    lines += _section("What next", _bullets(what_next(standing) if standing.stoppers else []))
    return "\n".join(lines)


def remarks(standing: Standing) -> list[str]:
    found = (remark for _, examined in standing.examined for remark in examined.remarks)
    return [f"{remark.text}{f' ({remark.evidence[0]})' if remark.evidence else ''}" for remark in found]


def checked(standing: Standing) -> list[str]:
    return [f"{lens}: {examined.checked}" for lens, examined in standing.examined]


def backlog(rows: Iterable[tuple[str, Standing, str]]) -> str:
    """Each row is a file, its standing, and the path of its own report."""
    lines = ["# Readiness of a backlog", ""]
    for name, standing, path in rows:
        lines += [f"- {code(name)}: {summary(standing)}", f"  {code(path)}"]
    return "\n".join([*lines, ""])


def _concern(concern: Concern) -> Iterator[str]:
    yield from (f"### {concern.severity} {code(concern.id)}", "", inert(concern.attributed), "")
    yield from _bullets(f"Evidence: {quoted(quote)}" for quote in concern.evidence)
    yield from _bullets([f"Why it {'blocks' if concern.stops else 'is noted'}: {concern.why_it_blocks}"])
    for place, way in enumerate(concern.options):
        yield from _bullets([f"Option {code(way.key)}{', recommended' * (not place)}: {way.label}"])
    yield from (*_bullets([f"If unanswered: {concern.default_if_unanswered}"]), "")


def _section(heading: str, body: list[str]) -> list[str]:
    return [f"## {heading}", "", *body, ""] if body else []


def _bullets(texts: Iterable[str]) -> list[str]:
    return [f"- {inert(' '.join(text.split()))}" for text in texts]
