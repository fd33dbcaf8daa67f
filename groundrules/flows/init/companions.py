"""Words the lines that say which files change together.

The counts and the order change with every commit, so a line stays as it was written for as long as its rule holds.
"""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from groundrules.model.companion import MAX_FIRM, Companion
from groundrules.model.document import Line
from groundrules.model.evidence import Evidence, Field
from groundrules.text.display import listing
from groundrules.text.markdown import code, code_spans

PREFIX = "companion."
_FIELDS = ("when", "also", "files", "held", "of")


def lines(evidence: Evidence, template: Mapping[str, Any]) -> Iterator[Line]:
    written = {s: text for file in evidence.written.values() for s, text in file.items() if s.startswith(PREFIX)}
    if evidence.history_gap:
        yield from (Line(text, slot) for slot, text in written.items())
        return
    phrases, fresh = template["phrases"], {each: _line(each, template["phrases"]) for each in evidence.kept_companions}
    chosen: dict[str, Companion] = {}  # by slot
    for slot, text in written.items():
        named = set(code_spans(text))
        same = [each for each in fresh if named <= {*each.names, *each.variants}] if len(named) > 1 else []
        if each := next(iter(same or (each for each in fresh if fresh[each].slot == slot)), None):
            is_current = same and any(
                _is_worded_by(phrases[key], text) for key in phrases if key.startswith("companion_")
            )
            chosen[slot] = each
            yield replace(fresh[each], slot=slot, text=text if is_current else fresh[each].text)
    for each, line in fresh.items():
        is_said = line.slot in chosen or any(map(each.is_like, chosen.values()))
        if each.is_firm and len(chosen) < MAX_FIRM and not is_said:
            chosen[line.slot] = each
            yield line


def _line(companion: Companion, phrases: Mapping[str, str]) -> Line:
    """Name the files to edit by hand, or else say that the others are to be regenerated."""
    by_hand = [path for path in companion.also if path not in companion.generated]
    key = f"companion_{companion.on}" if by_hand else f"companion_{companion.on}_generated"
    if key == "companion_change" and companion.both_ways:
        key = "companion_both"
    when, also = code(companion.when), [*map(code, by_hand or companion.also)]
    text = phrases[key].format(
        when=when, also=listing(also), files=listing([when, *also]), held=companion.held, of=companion.of
    )
    marks = tuple(map(posixpath.basename, by_hand or companion.also))
    return Line(f"- {text}", PREFIX + companion.subject, (f"{Field.COMPANION}:{companion.subject}",), marks)


def _is_worded_by(phrase: str, text: str) -> bool:
    """Tell whether the line has the phrase's own words, which a team may have changed since."""
    return all(words in text for words in phrase.format(**dict.fromkeys(_FIELDS, "<>")).split("<>"))
