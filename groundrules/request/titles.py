"""Finds a request's title, and the class of change that it announces."""

import re
from typing import Literal

from groundrules.model.request import Kind
from groundrules.request import cues, verbs
from groundrules.request.inline import folded, without_addresses
from groundrules.request.wording import pattern, says
from groundrules.text.code_spans import code_hidden
from groundrules.text.patterns import lazy
from groundrules.text.sentences import sentences

Change = Literal["feature", "change", "fix", ""]

_LONGEST = 90
_CLAUSE_END = lazy(r"[,;:] |[，；]| [-–—] | \((?=[^()]*\)?$)| so that | because ")
_CHANGE_LINE = lazy(r"^(?:labels|type|issue type|change_class): ?(.{1,200})", re.IGNORECASE | re.MULTILINE)
_CHANGES: tuple[Change, ...] = ("fix", "feature", "change")


def without_prefix(title: str) -> tuple[str, str]:
    """Split `Bug: it hangs` into its prefix and the rest. The scope of `fix(parser):` follows the rest."""
    if not (match := pattern("title_prefix").search(title)):
        return "", title
    scope = f" {match['scope']}" if match["scope"] else ""
    return match[0].replace(scope.strip(), ""), title[match.end() :] + scope


def is_generic(heading: str) -> bool:
    return says("generic_title", heading)


def shortened(sentence: str) -> str:
    """Return the sentence, or as many of its first clauses or words as fit on a line."""
    sentence = without_addresses(sentence)
    sentence = sentence.rstrip(".。:：; ") or sentence
    if len(sentence) <= _LONGEST:
        return sentence
    mask = code_hidden(sentence)[:_LONGEST]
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
    return next((change for change in _CHANGES if says(f"announces_{change}", words.lower())), "")


def change(text: str, prefix: str, title: str) -> Change:
    """Return the class of change from a label or a field, else from the title's prefix or its verb."""
    fields = " ".join(_CHANGE_LINE.findall(text[:3000]))
    prefix = "" if prefix.lower().startswith("change") else prefix
    return announced(fields) or announced(prefix) or announced(verbs.verb(folded(title)))


def of_part(text: str) -> str:
    return shortened(next((sentence for _, sentence in sentences(text)), text))


def of_folder(name: str) -> str:
    """Turn `2025-01-31-add-export` into `add export`. A name of one word gives nothing."""
    words = name.lstrip("0123456789-").split("-")
    return " ".join(words) if len(words) > 1 else ""
