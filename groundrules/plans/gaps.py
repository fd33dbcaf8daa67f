"""Reads and writes `open_assumptions`, the list of what nobody has confirmed."""

import re
from collections.abc import Iterable, Mapping

# The format wants something in each required field. What nobody gave is assumed, and marked so.
STAND_IN = " (assumed, as none was stated)"
ANYWHERE = "."  # the files of a slice for which none was given or found
NONE_STATED = "None stated"  # what stood there in plans of the first release
NO_LIMIT = "Only what the request asks for changes"
NOT_IN_SCOPE = "Not in scope: "
PLAN = "plan"

ASSUMED, UNASKED, SKIPPED = "assumed from evidence", "not asked yet", "none stated"
DRAFTED = "drafted by an agent, and not reviewed"
LOWERED = "recorded as standard; as complex it would need more"
LOWERING = ("criteria", "decision")  # the fields of which a complex slice needs more than a standard one

Gaps = Mapping[tuple[str, str], str]  # scope and field → its status

_ENTRY = re.compile(rf"(plan|slice-\d+): ({ASSUMED}|{UNASKED}|{SKIPPED}|{DRAFTED}|{LOWERED}): (.+)")


def read(entries: Iterable[str]) -> Gaps:
    matches = filter(None, map(_ENTRY.fullmatch, entries))
    return {(match[1], field): match[2] for match in matches for field in match[3].split(", ")}


def written(gaps: Gaps, earlier: Iterable[str]) -> list[str]:
    """Write the gaps as entries. Entries that are not ours stay, and an unchanged one keeps its place."""
    fields: dict[tuple[str, str], list[str]] = {}
    for (scope, field), status in gaps.items():
        fields.setdefault((scope, status), []).append(field)
    ours = [f"{scope}: {status}: {', '.join(names)}" for (scope, status), names in fields.items()]
    kept = [entry for entry in earlier if entry in ours or not _ENTRY.fullmatch(entry)]
    return kept + [entry for entry in ours if entry not in kept]


def stated(text: str) -> str:
    """Return the text, or nothing if it only stands in for what nobody gave."""
    text = text.strip()
    return "" if text in (NONE_STATED, ANYWHERE) or text.endswith(STAND_IN) else text
