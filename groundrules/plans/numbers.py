"""Gives slices their numbers. A number is used once, so that a branch or a commit that names it stays true."""

import copy
import re
from typing import Any

from groundrules.model import graph
from groundrules.plans import gaps
from groundrules.plans.file import Stored
from groundrules.plans.notes import FOLLOWS, ORDER
from groundrules.system import yaml

KEY = "last_num"

_NUM = re.compile(r"(?m)(?:^[ -]*|[{,] *)(?:last_)?num: *(\d{1,9})\b")


def highest_in(text: str) -> int:
    """Return the highest number in the text of a plan, which need not be one that can be loaded."""
    return max(map(int, _NUM.findall(text)), default=0)


def highest(file: Stored) -> int:
    """Return the highest number that the plan has, or that it still speaks of."""
    plan = file.plan
    spoken = (int(scope.removeprefix("slice-")) for scope, _ in gaps.read(plan.open_assumptions) if scope != gaps.PLAN)
    return max([highest_in(file.text), *spoken, *(num for piece in plan.slices for num in (piece.num, *piece.deps))])


def renumbered(file: Stored, last: int) -> tuple[Stored, list[str]]:
    """Give a new number to each slice that shares one. Return the plan, and what the user should know."""
    data, pieces = copy.deepcopy(file.data), file.plan.slices
    cards = [card for card in data.get("slices") or () if card is not None]
    nums, told = [piece.num for piece in pieces], []
    sharing = {num: [place for place, own in enumerate(nums) if own == num] for num in nums if nums.count(num) > 1}
    entries = list(file.plan.open_assumptions)
    for num, places in sharing.items():
        # Commits and branches are likelier to name the one that was begun.
        keeper = min(places, key=lambda place: pieces[place].execution_status in ("", "not_started"))
        for place in (place for place in places if place != keeper):
            nums[place] = cards[place]["num"] = last = last + 1
            if pieces[place].id == f"slice-{num}" or [piece.id for piece in pieces].count(pieces[place].id) > 1:
                cards[place]["id"] = f"slice-{last}"
            told.append(f"Slice {num}, “{pieces[place].title}”, becomes slice {last}.")
        entries = _shared_out(entries, num, [nums[place] for place in places])
    edges = {num: set(piece.deps) - sharing.keys() for num, piece in zip(nums, pieces, strict=True)}
    for place, piece in enumerate(pieces):
        for num in (num for num in piece.deps if num in sharing):
            # A merge keeps each branch's slices together, so the nearest above is the likeliest.
            others = sorted(set(sharing[num]) - {place}, key=lambda other: (other > place, abs(place - other)))
            free = [nums[other] for other in others if nums[place] not in graph.reached(nums[other], edges)]
            meant = (free or [nums[others[0]]])[0]
            edges[nums[place]].add(meant)
            cards[place]["deps"] = [meant if int(each) == num else each for each in cards[place]["deps"]]
            if piece.decisions_notes:
                after = rf"(?m)^(- (?:{ORDER}|{FOLLOWS}): slice ){num}\b"
                cards[place]["decisions_notes"] = re.sub(after, rf"\g<1>{meant}", cards[place]["decisions_notes"])
            told += [
                f"Check the deps of slice {nums[place]}: it waited for {num}, which could also mean slice "
                f"{nums[other]}. It now waits for slice {meant}, the nearest in the file."
                for other in others
                if nums[other] != meant
            ]
    if entries != list(file.plan.open_assumptions):
        (data if "open_assumptions" in data else data["meta"])["open_assumptions"] = entries
    return file.with_data(data, _renamed(file, cards)), told or ["No two slices share a number."]


def _renamed(file: Stored, cards: list[Any]) -> str:
    """Write the new ids and numbers into the text. By them, saving tells which slice owns which comment."""
    lines = file.text.split("\n")
    for old, new in zip(filter(None, file.data.get("slices") or ()), filter(None, cards), strict=False):
        for key in (key for key in ("id", "num") if old.get(key) != new.get(key)):
            if line := yaml.line_of(old.get(key)):
                value = re.compile(rf"(\b{key}\W+){re.escape(old[key])}(?![\w-])")
                lines[line - 1] = value.sub(rf"\g<1>{new[key]}", lines[line - 1], 1)
    return "\n".join(lines)


def _shared_out(entries: list[str], num: int, nums: list[int]) -> list[str]:
    """Give each slice its own entry where there is one for each, in their order. Any other holds for them all."""
    own: dict[str, list[str]] = {}
    for entry in (entry for entry in entries if entry.startswith(f"slice-{num}: ")):
        own.setdefault(entry.split(": ")[1], []).append(entry.partition(": ")[2])
    found = [entry for entry in entries if not entry.startswith(f"slice-{num}: ")]
    for place, new in enumerate(nums):
        for texts in own.values():
            found += (f"slice-{new}: {text}" for text in ([texts[place]] if len(texts) == len(nums) else texts))
    return list(dict.fromkeys(found))
