"""A request's title, and the class of change that it announces."""

import re
from typing import Literal

from groundrules.model.request import Kind
from groundrules.request import cues, verbs
from groundrules.request.inline import folded, without_addresses
from groundrules.text.code_spans import masked
from groundrules.text.patterns import lazy
from groundrules.text.sentences import sentences

Change = Literal["feature", "change", "fix", ""]

_LONGEST = 90
_PREFIX = lazy(
    r"(?:\[(?:bug|feature|feature request|enh|enhancement|rfc|proposal|request|fr|[A-Z]{2,10}-\d{1,6})\]:?"
    r"|(?:feature specification|implementation plan|product requirements? document|prd|spec|specification|tasks"
    r"|proposal"
    r"|change|change proposal|design|rfc|title|subject|summary|bug|bug report|feature|feature request|enh|enhancement"
    r"|feat|fix|refactor|chore|perf|[A-Z]{2,10}-\d{1,6})(?:\([\w -]{1,30}\))?(?::| [-–—](?= )))\s*+(?=\S)",
    re.IGNORECASE,
)
_GENERIC = lazy(r"(?:product requirements? document|prd|spec(?:ification)?)(?: \(prd\))?", re.IGNORECASE)
_CLAUSE_END = lazy(r"[,;:] |[，；]| [-–—] | \((?=[^()]*\)?$)| so that | because ")
_CHANGE_LINE = lazy(r"^(?:labels|type|issue type|change_class): ?(.{1,200})", re.IGNORECASE | re.MULTILINE)
_CHANGES: dict[Change, re.Pattern[str]] = {
    "fix": lazy(r"\b(?:bug|fix|defect|regression)\b"),
    "feature": lazy(r"\b(?:feat|feature|enh|enhancement|add|implement|introduce|support|create|build)\b"),
    "change": lazy(r"\b(?:refactor|perf|chore|ops|rename|replace|migrate|remove|upgrade|update|move|change)\b"),
}


def without_prefix(title: str) -> tuple[str, str]:
    """`Bug: it hangs` gives both halves."""
    match = _PREFIX.match(title)
    return (match[0], title[match.end() :]) if match else ("", title)


def is_generic(heading: str) -> bool:
    return bool(_GENERIC.fullmatch(heading))


def shortened(sentence: str) -> str:
    """The sentence, or as many of its first clauses or words as fit on a line."""
    sentence = without_addresses(sentence)
    sentence = sentence.rstrip(".。:：; ") or sentence
    if len(sentence) <= _LONGEST:
        return sentence
    mask = masked(sentence)[:_LONGEST]
    if ends := [match.start() for match in _CLAUSE_END.finditer(mask) if match.start() >= 24]:
        return sentence[: ends[-1]]
    return f"{sentence[: len(mask.rpartition(' ')[0] or mask)]}…"


def kind(title: str, prefix: str) -> Kind:
    words = folded(title)
    if (
        cues.is_wish(words)
        or words.startswith(("don't ", "do not "))
        or (verbs.verb(words) and not (announced(prefix) == "fix" and "bug" in prefix.lower()))
    ):
        return Kind.GOAL
    if announced(prefix) == "feature" and "specification" not in prefix.lower():
        return Kind.GOAL
    return Kind.PROBLEM if announced(prefix) == "fix" or cues.is_fault(words) else Kind.CONTEXT


def announced(words: str) -> Change:
    return next((change for change, pattern in _CHANGES.items() if pattern.search(words.lower())), "")


def change(text: str, prefix: str, title: str) -> Change:
    """From a label or a field, else from the title's prefix or its verb."""
    fields = " ".join(_CHANGE_LINE.findall(text[:3000]))
    prefix = "" if prefix.lower().startswith("change") else prefix
    return announced(fields) or announced(prefix) or announced(verbs.verb(folded(title)))


def of_part(text: str) -> str:
    return shortened(next((sentence for _, sentence in sentences(text)), text))


def of_folder(name: str) -> str:
    """`2025-01-31-add-export` gives `add export`; a name of one word gives nothing."""
    words = name.lstrip("0123456789-").split("-")
    return " ".join(words) if len(words) > 1 else ""
