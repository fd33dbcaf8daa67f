"""Holds the words that a slice, or a plan's design, has from its request, while an edit is made in them."""

import copy
import re
from collections.abc import Callable, Iterator
from typing import Any

from groundrules.plans import gaps, notes, passages
from groundrules.plans.follow_ups import FOLLOW_UP
from groundrules.plans.notes import Note
from groundrules.plans.rewording import Rewording, pattern
from groundrules.text.sentences import split_sentences
from groundrules.text.words import headline

QUOTE = "quoted passages"  # they stand in for the quoted request while it is edited

_FIELDS = ("title", "what", "why", "done_when", "tests", "decisions_notes", QUOTE, "questions")
_OF_DESIGN = ("problem", "goals", "constraints", "description")
_LABEL = re.compile(r"^\s*(?:- [^:\n]{1,80}: |G\d+: |Fix: |Not in scope: )")
_EMPTIED = re.compile(r"(?m)^(?:- )?[^\n]{1,120}:(?:\n  (`{3,})\w*\n *\n  \1)? *(?:\n(?!  )|\Z)")


class Held:
    """`data` is a copy of the slice or the design. `num` is None for the design."""

    def __init__(self, data: dict[str, Any], num: int | None) -> None:
        self.data, self.num = copy.deepcopy(data), num
        self.is_touched = False
        self.news: list[str] = []  # the new words that ask for other work
        self.had_work_removed = False
        if quoted := passages.quoted(written := self.data.get("decisions_notes") or ""):
            self.data |= {QUOTE: quoted, "decisions_notes": notes.without(written, notes.REQUEST, keeps_place=True)}

    def texts(self, *fields: str) -> Iterator[str]:
        for value in map(self.data.get, fields or (*_FIELDS, *_OF_DESIGN)):
            for each in value if isinstance(value, list) else [value]:
                yield (each.get("text") if isinstance(each, dict) else each) or ""

    def has(self, text: str, *fields: str) -> bool:
        words = passages.core(text)[1:].split()
        likely = (each for each in self.texts(*fields) if all(word in each for word in words))
        return any(pattern(text).search(each) for each in likely)

    def sentences(self) -> Iterator[str]:
        """Yield what it says, without what the repository added."""
        for text in self.texts("title", "what", "done_when", "tests", QUOTE, *_OF_DESIGN):
            yield from _sentences(text)
        yield from _sentences("\n".join(notes.parted(self.data.get("decisions_notes") or "")[1]))

    def change(self, changed: Callable[[str], str]) -> None:
        """Pass each text through `changed`. An item or a note that is left with only its label goes."""

        def tidied(text: str) -> str:
            if (new := changed(text)) == text:
                return text
            new = _EMPTIED.sub(lambda match: match[0] if _has_line(text, match[0]) else "", new)
            return "" if _LABEL.sub("", f"{new} ").strip() in ("", gaps.STAND_IN.strip()) else new

        def item(each: Any) -> Any:
            if not isinstance(each, dict):
                return each and tidied(each)
            text = tidied(each.get("text") or "")
            return each if not each.get("text") or each.get("answer") else text and each | {"text": text}

        for field in (field for field in (*_FIELDS, *_OF_DESIGN) if self.data.get(field)):
            value = self.data[field]
            if isinstance(value, list):
                self.data[field] = [new for each in value if (new := item(each)) or not each]
            else:
                self.data[field] = tidied(value)

    def retitle(self, rewording: Rewording) -> None:
        """Renew a title that was cut from the sentence. A follow-up stays marked as one."""
        title = self.data.get("title") or ""
        own = title.removesuffix(FOLLOW_UP)
        if own and own.removeprefix("Fix: ") in (headline(rewording.old), headline(rewording.old, 100), rewording.old):
            self.data["title"] = rewording.new and headline(rewording.new) + title[len(own) :]

    def note(self, note: Note) -> None:
        self.data["decisions_notes"] = notes.composed(self.data.get("decisions_notes") or "", [note])


def _sentences(text: str) -> Iterator[str]:
    for line in text.split("\n"):
        yield from split_sentences(_LABEL.sub("", line.removesuffix(gaps.STAND_IN).removesuffix(FOLLOW_UP)))


def _has_line(text: str, line: str) -> bool:
    return f"\n{line.rstrip()}\n" in f"\n{text}\n"
