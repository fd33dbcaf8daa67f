"""Writes the part of a brief that lists the files, each with its reason, and the guesses apart."""

import re
from collections.abc import Mapping, Sequence

from groundrules.flows.progress import board
from groundrules.model.drift import Drift
from groundrules.model.plan import Plan, Slice
from groundrules.plans import gaps, notes
from groundrules.plans.paths import Tree
from groundrules.plans.waves import path_of, paths_of
from groundrules.text.globs import expanded, is_glob
from groundrules.text.markdown import code, literal

_NOTE = re.compile(r"(.{1,500}?)(:\d+)? \((.+)\)")
_FURTHER = (notes.ALSO_USED, notes.GENERATED, notes.MIGRATION, notes.RISK)


def reasons(texts: Sequence[str]) -> dict[str, re.Match[str]]:
    """Read notes of the form `path:line (why)`, by path. The groups are those three parts."""
    return {match[1]: match for match in map(_NOTE.fullmatch, texts) if match}


def lines(plan: Plan, piece: Slice, noted: Mapping[str, Sequence[str]], tree: Tree, drift: Drift) -> list[str]:
    """`noted` holds the slice's notes by their headers."""
    built = {path for other in plan.slices if board.is_begun(other) for path in paths_of(other)}
    given = reasons([*noted[notes.GUESS], *noted[notes.LOOK_AT]])
    sure, guessed, shown = list[str](), list[str](), set[str]()
    for entry in filter(gaps.stated, piece.files):
        path = path_of(entry)
        reason = given.get(path)
        line, why = (reason[2] or "", reason[3]) if reason else ("", "")
        if path in drift.shifts and (drift.shifts[path].fate != "changed" or path not in built):
            state = board.describe(path, drift.shifts[path]).removeprefix(f"{path} ")
        else:
            is_new = not tree.has(path) and not is_glob(path) and expanded(path) == [path]
            state = entry.replace(path, "", 1).strip(" `./():#-–—") or ("new" if is_new else "")
        place = code(path if path in drift.shifts else path + line)  # its lines may have moved
        told = literal("; ".join(filter(None, [state, why])))
        shown |= {reason[0]} if reason else set()
        (guessed if reason and reason[0] in noted[notes.GUESS] else sure).append(
            f"- {place}{f' ({told})' if told else ''}"
        )
    further = [f"- {header}: {literal(text)}" for header in (notes.COVERED_BY, *_FURTHER) for text in noted[header]]
    further += (f"- {notes.LOOK_AT}: {literal(text)}" for text in noted[notes.LOOK_AT] if text not in shown)
    groups = {
        "": sure,
        "Guesses, so check each before you change it:": guessed,
        "What the repository says of them:" if sure or guessed else "What the repository says:": further,
    }
    return [line for title, group in groups.items() if group for line in (title, "", *group, "")]
