"""`open_assumptions`: what nobody has confirmed, in words that a later amendment can read back."""

import re
from collections.abc import Iterable, Mapping

NONE_STATED = "None stated"
NOT_IN_SCOPE = "Not in scope: "
PLAN = "plan"

ASSUMED, UNASKED, SKIPPED = "assumed from evidence", "not asked yet", "none stated"
LOWERED = "recorded as standard; as complex it would need more"
LOWERING = ("criteria", "decision")  # the fields of which a complex slice needs more than a standard one

Gaps = Mapping[tuple[str, str], str]  # scope and field → how it stands

_ENTRY = re.compile(rf"(plan|slice-\d+): ({ASSUMED}|{UNASKED}|{SKIPPED}|{LOWERED}): (.+)")


def read(entries: Iterable[str]) -> Gaps:
    matches = filter(None, map(_ENTRY.fullmatch, entries))
    return {(match[1], field): match[2] for match in matches for field in match[3].split(", ")}


def written(gaps: Gaps, earlier: Iterable[str]) -> list[str]:
    """Entries that are not ours stay, and so does the place of each that is unchanged."""
    fields: dict[tuple[str, str], list[str]] = {}
    for (scope, field), standing in gaps.items():
        fields.setdefault((scope, standing), []).append(field)
    ours = [f"{scope}: {standing}: {', '.join(names)}" for (scope, standing), names in fields.items()]
    kept = [entry for entry in earlier if entry in ours or not _ENTRY.fullmatch(entry)]
    return kept + [entry for entry in ours if entry not in kept]


def stated(text: str) -> str:
    return "" if text.strip() == NONE_STATED else text.strip()
