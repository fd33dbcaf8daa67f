"""Reads and writes `source_fingerprint`: hashes of what a plan was made from, which hold none of its words."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from groundrules.model.plan import Plan
from groundrules.text.encoding import evened

KEY = "source_fingerprint"
REQUEST = "request-"
ANSWER = "answer to "  # starts the name of the entry for an answer at the gate; the finding's id follows
UNWATCHED = "-"  # the digest of a request that was typed or piped, or that lies outside the repository

_ENTRY = re.compile(r"(.+) \(([\w/-]+)((?: [a-z]\d{1,6}-[0-9a-f]{7})*)\)")
_TICK = re.compile(r"\[[xX]\]")


class Entry(NamedTuple):
    digest: str  # of the whole text; of an answer, then of those that it replaced, parted by slashes
    keys: tuple[str, ...] = ()  # of its passages; of an answer, those that it took from the request or added to it


def read(plan: Plan) -> dict[str, Entry]:
    """Return the entries by the name of their source. One that is damaged is passed over."""
    matches = filter(None, map(_ENTRY.fullmatch, plan.fingerprint))
    return {match[1]: Entry(match[2], tuple(match[3].split())) for match in matches}


def written(entries: Mapping[str, Entry]) -> list[str]:
    return [f"{name} ({' '.join([entry.digest, *entry.keys])})" for name, entry in entries.items()]


def digest(text: str) -> str:
    """Hash a text. Its line ends, its wrapping and its ticks make no difference."""
    return hashlib.sha256(evened(" ".join(_TICK.sub("[ ]", text).split())).encode(errors="replace")).hexdigest()[:12]


def request_id(texts: Iterable[str]) -> str:
    """Hash the texts of a request for the gate. File names, their order and line endings make no difference."""
    content = "\0".join(sorted(" ".join(text.split()) for text in texts))
    return REQUEST + hashlib.sha256(content.encode(errors="replace")).hexdigest()[:12]


def phase_name(number: int | str) -> str:
    return f"phase {number}"


def phase_digest(project: str, roadmap: str, number: int | str) -> str:
    """Hash what a phase's request is made from, without the other phases and the count of its plans."""
    heading = rf"(?ms)^(#{{2,4}})[ \t]Phase 0*{re.escape(str(number))}(?!\w|\.\d).*?(?=^(?!\1#)#+[ \t]|\Z)"
    own = "\n".join(match[0] for match in re.finditer(heading, roadmap)) or roadmap
    return digest(project + "\n" + re.sub(r"(?m)^\*\*Plans\*\*: \d+", "", own))


def edited_answers(plan: Plan) -> set[str]:
    """Return the ids of the questions whose answer is no longer the one that the slices were made with."""
    entries = read(plan)
    return {
        question.id
        for question in plan.questions
        if (entry := entries.get(ANSWER + question.id)) and not entry.digest.startswith(digest(question.answer))
    }
