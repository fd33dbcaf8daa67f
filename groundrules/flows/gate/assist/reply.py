"""Turns what an assistant printed into findings."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from groundrules.flows.gate.assist import identity
from groundrules.flows.gate.assist.quotes import Texts, is_trivial
from groundrules.model import checks
from groundrules.model.gate import Effect, Finding, GateOption, Quote, Severity
from groundrules.model.readiness import Mode
from groundrules.system.errors import GroundrulesError
from groundrules.text.display import visible
from groundrules.text.patterns import lazy
from groundrules.text.words import distinct, folded

_DEFAULT_CHECKS = {"intake": "coherence", "act": "plan"}  # for a finding that names no check of its mode
_FINDINGS = 50
_CITATIONS = 6
_WIDTH = 600
_TEXT_FIELDS = ("question", "quote", "severity", "lens", "why_it_blocks", "recommended", "default_if_unanswered")
_NO_ASSUMPTION = lazy(r"(?i)\b(cannot|can['’]t) (start|proceed|begin)|^\W*(block(ed)?|stop|halt|none)\W*$")
_FENCED = rb"(?s)```(?:json)?(.*)```"  # agents add one, whatever they are told
_AS_WRITTEN = "Go on with the request as it is written"
_OWN_WORDS = GateOption("other", "Say what is meant", Effect.WANTS_TEXT)


class NoOpinion(GroundrulesError):
    """The assistant gave no usable reply. The message completes "the assistant ..."."""


class _Dropped(Exception):
    """One finding is unusable. The message completes "2 findings ..."."""


def read(printed: bytes, texts: Texts, mode: Mode) -> tuple[list[Finding], Counter[str]]:
    """Return the findings that hold, and how many were dropped for each reason."""
    entries, kept = _entries(printed), []
    dropped = Counter({f"beyond the first {_FINDINGS}": len(entries) - _FINDINGS})
    for entry in entries[:_FINDINGS]:
        try:
            kept.append(_finding(entry, texts, mode))
        except _Dropped as reason:
            dropped[str(reason)] += 1
    return kept, +dropped


def _entries(printed: bytes) -> list[Any]:
    if not printed.strip():
        raise NoOpinion("printed nothing")
    try:
        data = json.loads(fenced[1] if (fenced := re.fullmatch(_FENCED, printed.strip())) else printed)
    except json.JSONDecodeError as error:
        raise NoOpinion(f"printed no valid JSON (line {error.lineno}: {error.msg.removesuffix(' at')})") from None
    except (ValueError, RecursionError):
        raise NoOpinion("printed no JSON that can be read") from None
    if not isinstance(data, dict) or not isinstance(entries := data.get("questions"), list):
        raise NoOpinion('printed JSON that is not {"questions": [...]}')
    return entries


def _finding(entry: Any, texts: Texts, mode: Mode) -> Finding:
    if not _is_well_formed(entry):
        raise _Dropped("in the wrong shape")
    said = {name: _plain(entry.get(name) or "") for name in _TEXT_FIELDS}
    evidence = _evidence(entry.get("quote") or "", entry["evidence"], texts)
    names = {check.name for check in (*checks.for_mode("intake"), *checks.for_mode(mode))}
    options = _options(said["recommended"], [*map(_plain, entry.get("options") or ())])
    default = said["default_if_unanswered"]
    return Finding(
        identity.of_quote(evidence[0].text),
        Severity.MINOR if said["severity"].upper() == Severity.MINOR else Severity.MAJOR,
        said["lens"].lower() if said["lens"].lower() in names else _DEFAULT_CHECKS[mode],
        said["question"],
        evidence,
        said["why_it_blocks"] or "The assistant gave no reason.",
        options,
        options[0].label if not default or _NO_ASSUMPTION.search(default) else default,  # as a BLOCKER's would be
    )


def _is_well_formed(entry: Any) -> bool:
    if not isinstance(entry, dict) or not all(isinstance(entry.get(name), str | None) for name in _TEXT_FIELDS):
        return False
    lists = (entry.get("evidence"), entry.get("options") or [])
    are_texts = all(isinstance(items, list) and all(isinstance(item, str) for item in items) for items in lists)
    return are_texts and bool(entry["evidence"] and (entry.get("question") or "").strip())


def _evidence(quote: str, citations: Sequence[str], texts: Texts) -> tuple[Quote, ...]:
    """Check the quote at the first citation. A further citation that leads nowhere is left out."""
    if is_trivial(quote):
        raise _Dropped("without a quote of substance")
    if (first := texts.quoted(citations[0], quote)) is None:
        raise _Dropped("with a quote that is not at its first citation")
    others = {each.citation: each for each in filter(None, map(texts.line_at, citations[1:_CITATIONS]))}
    others.pop(first.citation, None)
    return tuple(each._replace(text=_plain(each.text)) for each in (first, *others.values()))


def _options(recommended: str, options: Sequence[str]) -> tuple[GateOption, ...]:
    """Make the options. A key comes from its label's words, so that it never stands for another option."""
    given = distinct(filter(None, options))
    wanted = folded(recommended)
    chosen = [label for label in given if folded(label) == wanted] or [
        label for label in given if wanted and (wanted.startswith(folded(label)) or folded(label).startswith(wanted))
    ]
    labels = distinct(filter(None, [*(chosen[:1] or [recommended]), *given]))[:3] or [_AS_WRITTEN]
    keys = identity.numbered(identity.slug(label, 40) or "option" for label in labels)
    choices = tuple(map(GateOption, keys, labels))
    return (
        choices if len(choices) > 1 else (choices[0], _OWN_WORDS._replace(key=identity.numbered([*keys, "other"])[-1]))
    )


def _plain(text: str) -> str:
    """Put text on one line and spell out control characters, since it may end up in a plan or a report."""
    line = visible(" ".join(text.split()))
    return line if len(line) <= _WIDTH else f"{line[:_WIDTH]}…"
