"""Carries the edits of the document that a roadmap was made from into the roadmap, and so into a phase's plan."""

import re
from collections.abc import Sequence
from pathlib import Path

from groundrules.flows.progress.roadmap import ROADMAP
from groundrules.model.request import Kind, Source
from groundrules.plans import edits, passages
from groundrules.plans.edits import Edit
from groundrules.plans.file import Stored
from groundrules.plans.passages import Passage
from groundrules.plans.rewording import Rewording, pattern
from groundrules.request.parser import parse
from groundrules.session import earlier_request
from groundrules.session.plan_sources import PROJECT, Reader
from groundrules.text.encoding import decode, encode, skim

_HEADINGS = {
    Kind.GOAL: "Goals",
    Kind.STEP: "Goals",
    Kind.CRITERION: "Acceptance criteria",
    Kind.CONSTRAINT: "Constraints",
    Kind.NON_GOAL: "Out of scope",
}


def since(root: Path, read: Reader, file: Stored, document: Source) -> list[Edit]:
    """List the document's edits since the plan was made that the roadmap does not have."""
    entries, texts = earlier_request.of(root, file, {document.name: document})
    if document.name not in entries:
        return []
    now, held = passages.of_source(document), "\n".join(skim(read(path) or b"") for path in (PROJECT, ROADMAP))
    texts |= {each.mark: each.text for each in now}
    texts |= passages.recovered({key[1:] for key in entries[document.name].keys} - texts.keys(), held)
    found = edits.between([Passage(key, texts.get(key[1:], "")) for key in entries[document.name].keys], now)
    standing = [each.text for each in now]
    return [
        Edit(old, new)
        for old, new in found
        if (old and old.text and Rewording(old.text, "", standing).is_in(held.replace("; ", ". ")))
        or (new and not old and not pattern(new.text).search(held))
    ]


def of_phase(found: Sequence[Edit], document: Source, phase: Source) -> list[Edit]:
    """Keep the edits of what the phase asks for, and the additions that stand under one heading with any of that."""
    statements = [each for each in parse([document]).statements if each.kind in _HEADINGS and not each.is_title]
    reworded = {new.text for old, new in found if old and new and pattern(old.text).search(phase.text)}
    places = {s.headings for s in statements if s.text in reworded or pattern(s.text).search(phase.text)}
    near = {each.text for each in statements if each.headings in places}
    return [e for e in found if (pattern(e.old.text).search(phase.text) if e.old else e.new and e.new.text in near)]


def carried(read: Reader, found: Sequence[Edit], document: Source) -> dict[str, bytes]:
    """Give the roadmap's files with the reworded and the removed sentences, if that changes them."""
    standing, files = [each.text for each in parse([document]).statements], dict[str, bytes]()
    for path in (PROJECT, ROADMAP):
        text = decode(before := read(path) or b"", path)
        for old, new in found:
            if old and new:
                text = Rewording(old.text, new.text, standing).made(text)
            elif old:
                words = pattern(old.text).pattern
                for label in re.findall(rf"(?m)^ *[-*] \[[ xX]\] (R\d+): {words}\.?\s*$", skim(read(PROJECT) or b"")):
                    text = re.sub(rf"(?m)^(\*\*Requirements\*\*:.*?)(?:, {label}\b| {label}\b,?)", r"\1", text)
                text = re.sub(rf"(?m)^ *[-*] (?:\[[ xX]\] )?(?:R\d+: )?{words}\.?[ \t]*(?:\r?\n|\Z)", "", text)
                text = re.sub(rf"(?m)^(\*\*Goal\*\*: .*?)(?:(?<=[:;] ){words}; |; {words}(?=\.?\r?$))", r"\1", text)
        files |= {path: after} if (after := encode(text, before)) != before else {}
    return files


def additions(found: Sequence[Edit], document: Source) -> list[Source]:
    """Word what the document has gained as a further request."""
    new = {each.new.text for each in found if each.new and not each.old}
    added = (each for each in parse([document]).statements if each.text in new)
    text = "\n".join(f"## {_HEADINGS[each.kind]}\n\n- {each.text}\n" for each in added if each.kind in _HEADINGS)
    return [Source(f"what {document.name} has gained", text)] if text else []
