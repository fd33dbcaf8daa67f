"""Writes the prompt that an assistant reads."""

from collections.abc import Callable, Iterator, Sequence

from groundrules.flows.gate.context import RepoContext
from groundrules.model import checks
from groundrules.model.gate import WrittenRule
from groundrules.model.readiness import GateResult
from groundrules.model.request import Request
from groundrules.system.resources import packaged
from groundrules.text.encoding import split_lines
from groundrules.text.masking import masked
from groundrules.text.words import terms

_FILES = 8
_CONTEXT_LINES = 12
_CODE_WIDTH = 240
_ENTRIES = 80


def prompt(
    request: Request, repo_context: RepoContext, gate_result: GateResult, is_private: Callable[[str], bool]
) -> str:
    """Write the prompt. It holds no secret, and nothing from a file that `is_private`."""
    wording = packaged("templates", "assist.yaml")

    def listed(entries: Sequence[str]) -> str:
        lines = [f"- {' '.join(masked(entry).split())}" for entry in entries[:_ENTRIES]]
        if len(entries) > _ENTRIES:
            lines.append(wording["more"].format(count=len(entries) - _ENTRIES))
        return "\n".join(lines) or str(wording["nothing"])

    def shared(rules: Sequence[WrittenRule]) -> list[WrittenRule]:
        return [rule for rule in rules if not is_private(rule.citation.path)]

    sources = ((name, split_lines(masked(text))) for name, text in request.sources)
    return str(wording["prompt"]).format(
        purpose=wording["purposes"][gate_result.mode],
        mode=gate_result.mode,
        checks=listed([f"{check.name}: {check.question}" for check in checks.for_mode(gate_result.mode)]),
        request="\n\n".join(f"## {name}\n\n{_numbered(lines, 1)}" for name, lines in sources),
        code="\n\n".join(_related_code(request, repo_context, is_private)) or wording["nothing"],
        decisions=listed(_closest_first(shared(repo_context.decisions), request)),
        conventions=listed(_closest_first(shared(repo_context.conventions), request)),
        found=listed([*_found(gate_result, is_private)]),
    )


def _numbered(lines: Sequence[str], first: int) -> str:
    return "\n".join(f"{number}: {line}" for number, line in enumerate(lines, first))


def _related_code(request: Request, repo_context: RepoContext, is_private: Callable[[str], bool]) -> Iterator[str]:
    own = {source.name for source in request.sources}
    for related in repo_context.search.about(request.text, _FILES):
        start = max(related.line - 1 - _CONTEXT_LINES, 0)
        lines = split_lines(repo_context.text(related.path))[start : related.line + _CONTEXT_LINES]
        if lines and related.path not in own and not is_private(related.path):
            yield f"### {related.path}\n\n{_numbered([line[:_CODE_WIDTH] for line in lines], start + 1)}"


def _closest_first(rules: Sequence[WrittenRule], request: Request) -> list[str]:
    about = terms(request.text)
    ranked = sorted(rules, key=lambda rule: -len(terms(rule.text) & about))
    return [f"{rule.citation}: {rule.text}" for rule in ranked]


def _found(gate_result: GateResult, is_private: Callable[[str], bool]) -> Iterator[str]:
    raised = (
        *gate_result.findings,
        *(finding for _, examined in gate_result.examined for finding in examined.findings),
    )
    private = {
        each.id for each in raised for quote in each.evidence if quote.citation and is_private(quote.citation.path)
    }
    yield from (f"Answered: {r.question} {r.said}" for r in gate_result.resolutions if r.id not in private)
    yield from (f"Assumed: {text}" for text in gate_result.assumptions if text.partition(": ")[0] not in private)
    for finding in gate_result.findings:
        if finding.id not in private:
            yield f"{finding.severity} {finding.id}: {finding.question} ({', '.join(map(str, finding.evidence[:3]))})"
