"""Writes the readiness report, as Markdown."""

from collections.abc import Iterable, Iterator, Sequence

from groundrules.model import checks
from groundrules.model.gate import ASSIST, NOT_ENGLISH, Finding, Quote, Severity
from groundrules.model.readiness import GateResult, Phase, Readiness
from groundrules.text.markdown import code, inert

_QUOTE_WIDTH = 300
_SUBJECTS = {"intake": "the request", "act": "the plan"}


def summary(gate_result: GateResult) -> str:
    """Give the verdict and the number of problems in one line."""
    subject = _SUBJECTS[gate_result.mode]
    if not gate_result.findings:
        is_unread = any(result.unchecked == NOT_ENGLISH for _, result in gate_result.examined)
        found = f"Most checks were left out: {NOT_ENGLISH}" if is_unread else f"No open problems in {subject}"
        return f"{gate_result.verdict} · {found}"
    counts = (f"{gate_result.count(severity)} {severity}" for severity in Severity if gate_result.count(severity))
    line = f"{gate_result.verdict} · Problems in {subject}: {', '.join(counts)}"
    if len(gate_result.findings) > len(gate_result.shown):
        line += f" ({len(gate_result.shown)} shown)"
    return f"{line} · {gate_result.phase}" if gate_result.verdict is Readiness.BLOCKED else line


def meaning(gate_result: GateResult) -> str:
    """Say whether anything that can read meaning has read the request."""
    if gate_result.is_meaning_checked:
        return "Meaning was checked, by your agent."
    advice = "" if ASSIST in dict(gate_result.examined) else " With --assist, your agent reads it too."
    return f"Meaning was not checked: only fixed rules have read it.{advice}"


def what_next(gate_result: GateResult) -> list[str]:
    """List what someone can do who leaves with the request still blocked."""
    failed = {finding.lens for finding in gate_result.stoppers}
    steps = ["Edit the request, or send the report to its author. Changed text starts afresh."]
    if gate_result.mode == "act":
        steps.append("Revise the plan with `groundrules plan --amend`.")
    if "scope" in failed:
        steps.append("Cut it down to one piece that can be finished.")
    if failed & {"decisions", "conventions"}:
        steps.append("If the written rule is out of date, change that first.")
    if gate_result.phase is not Phase.REFUSED:
        steps.append("Or run this again to answer; what you have answered is kept.")
    return steps


def checked(gate_result: GateResult) -> list[str]:
    """Say what each check looked at, under its name. This is the form for JSON."""
    return [f"{name}: {result.checked}" for name, result in gate_result.examined if result.checked]


def unchecked(gate_result: GateResult) -> list[str]:
    """Say why a check could not look, under its name. This is the form for JSON."""
    return [f"{name}: {result.unchecked}" for name, result in gate_result.examined if result.unchecked]


def extent(gate_result: GateResult) -> dict[str, list[str]]:
    """Say what was checked and what was not, under each check's title. This is the form for people."""
    return {
        heading: [f"{checks.title_of(name)} ({name}): {text}" for name, _, text in (e.partition(": ") for e in entries)]
        for heading, entries in (("Checked", checked(gate_result)), ("Not checked", unchecked(gate_result)))
    }


def quoted(quote: Quote) -> str:
    text = " ".join(quote.text.split())
    text = text if len(text) <= _QUOTE_WIDTH else f"{text[:_QUOTE_WIDTH]}…"
    return str(quote) if quote.citation is None else f"{quote}  “{text}”" if text else str(quote)


def text(gate_result: GateResult, title: str, names: Sequence[str]) -> str:
    lines = [f"# Readiness: {' '.join(title.split()) or 'untitled request'}", ""]
    lines += [f"- Verdict: {gate_result.verdict}", f"- Looked for: problems in {_SUBJECTS[gate_result.mode]}"]
    lines += [f"- {meaning(gate_result)}", f"- Mode: {gate_result.mode}", f"- Request: {gate_result.id}"]
    lines += [f"- Read: {', '.join(map(code, names))}", ""]
    lines += _section("Questions", [line for finding in gate_result.findings for line in _finding(finding)][:-1])
    lines += _section("Answers", _bullets(f"{code(r.id)} {r.question} → {r.said}" for r in gate_result.resolutions))
    lines += _section("Assumptions", _bullets(gate_result.assumptions))
    lines += _section("The repository says", _bullets(remarks(gate_result)))
    lines += (line for heading, texts in extent(gate_result).items() for line in _section(heading, _bullets(texts)))
    lines += _section("What next", _bullets(what_next(gate_result) if gate_result.stoppers else []))
    return "\n".join(lines)


def remarks(gate_result: GateResult) -> list[str]:
    found = (remark for _, examined in gate_result.examined for remark in examined.remarks)
    return [f"{remark.text}{f' ({remark.evidence[0]})' if remark.evidence else ''}" for remark in found]


def backlog(rows: Iterable[tuple[str, GateResult, str]]) -> str:
    """Write the summary of a backlog. Each row is a file, its result, and the path of its own report."""
    lines = ["# Readiness of a backlog", ""]
    for name, gate_result, path in rows:
        lines += [f"- {code(name)}: {summary(gate_result)}", f"  {code(path)}"]
    return "\n".join([*lines, ""])


def _finding(finding: Finding) -> Iterator[str]:
    yield from (f"### {finding.severity} {code(finding.id)}", "", inert(finding.attributed), "")
    yield from _bullets([f"Check: {checks.title_of(finding.lens)}"])
    yield from _bullets(f"Evidence: {quoted(quote)}" for quote in finding.evidence)
    yield from _bullets([f"Why it {'blocks' if finding.stops else 'is noted'}: {finding.why_it_blocks}"])
    for place, option in enumerate(finding.options):
        yield from _bullets([f"Option {code(option.key)}{'' if place else ', recommended'}: {option.label}"])
    yield from (*_bullets([f"If unanswered: {finding.default_if_unanswered}"]), "")


def _section(heading: str, body: list[str]) -> list[str]:
    return [f"## {heading}", "", *body, ""] if body else []


def _bullets(texts: Iterable[str]) -> list[str]:
    return [f"- {inert(' '.join(text.split()))}" for text in texts]
