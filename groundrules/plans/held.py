"""Holds the words that a slice, or a plan's design, has from its request, while edits are made in them."""

import copy
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from groundrules.plans import gaps, notes, passages
from groundrules.plans.edits import ALIKE, likeness
from groundrules.plans.follow_ups import FOLLOW_UP
from groundrules.plans.notes import Note
from groundrules.plans.passages import DECISION, GOAL, OTHER, SAMPLE, STEP, TITLE, WORK, Passage
from groundrules.plans.rewording import Rewording, pattern
from groundrules.text.sentences import split_sentences
from groundrules.text.words import headline

QUOTE = "quoted passages"  # a field that stands in for the quoted request while it is edited
TASK = ("title", "what", "decisions_notes")  # the fields that hold a slice's steps
BINDING = (*TASK, "done_when", QUOTE)

_OF_DESIGN = ("problem", "goals", "constraints", "description")
_FIELDS = (*BINDING, "why", "tests", "questions", *_OF_DESIGN)
_NOTED = {DECISION: ("Decisions", "From the request"), SAMPLE: ("Context", "Example")}
_LABEL = re.compile(r"^\s*(?:- [^:\n]{1,80}: |G\d+: |Fix: |Not in scope: )")
_EMPTIED = re.compile(r"(?m)^- [^:\n]{1,80}:(?:\n  (`{3,})\w*\n *\n  \1)? *(?:\n(?!  )|\Z)")
_CITED = re.compile(rf"(?m)(?<=^- {notes.SOURCE}: ).+:\d+$")


class Held:
    def __init__(self, card: dict[str, Any], num: int | None, now: Sequence[Passage], is_built: bool = False) -> None:
        """`num` is None for the design, and `now` is what the request says. The edits go into a copy of `card`."""
        self.card, self.data, self.num, self._now = card, copy.deepcopy(card), num, now
        self.is_done = is_built or card.get("execution_status") == "done"
        self.is_touched = self.has_lost_work = False
        self.said: list[str] = []  # the request's new words for it
        self.news: list[str] = []  # those of them that ask for other work
        if quoted := passages.quoted(written := card.get("decisions_notes") or ""):
            self.data |= {QUOTE: quoted, "decisions_notes": notes.without(written, notes.REQUEST, keeps_place=True)}
        self._at_first = [*self.texts()]

    @property
    def is_reworded(self) -> bool:
        return [*self.texts()] != self._at_first

    @property
    def is_dropped(self) -> bool:
        """Tell whether it is a slice that has lost work, and has none left that the request asks for."""
        has_lost = self.num is not None and self.has_lost_work
        return has_lost and not any(self.has(each.text, *TASK) for each in self._now if each.kind in WORK)

    def texts(self, *fields: str) -> Iterator[str]:
        for value in map(self.data.get, fields or _FIELDS):
            for each in value if isinstance(value, list) else [value]:
                yield (each.get("text") if isinstance(each, dict) else each) or ""

    def has(self, text: str, *fields: str) -> bool:
        return any(map(pattern(text).search, self.texts(*fields)))

    def is_titled(self, text: str) -> bool:
        """Tell whether the title is the text, or was cut from it."""
        own = (self.data.get("title") or "").removesuffix(FOLLOW_UP).removeprefix("Fix: ")
        return bool(own) and own in (headline(text), headline(text, 100), passages.core(text))

    def own_sentences(self) -> list[str]:
        """Return a person's or a drafter's sentences: those that neither the request nor the repository gave."""
        texts = [*self.texts("title", "what", "done_when", "tests", QUOTE, *_OF_DESIGN)]
        texts += (line for line in notes.parted(self.data.get("decisions_notes") or "")[1] if notes.FOLLOWS not in line)
        lines = (
            line.removesuffix(gaps.STAND_IN).removesuffix(FOLLOW_UP) for text in texts for line in text.split("\n")
        )
        cores = {
            s: passages.core(s).lower().rstrip("`…") for line in lines for s in split_sentences(_LABEL.sub("", line))
        }
        whole = " ".join(" ".join(self.texts()).lower().split())
        held = (each.text for each in self._now if passages.core(each.text).lower() in whole)
        standing = [passages.core(each).lower() for text in held for each in (text, *split_sentences(text))]
        return [s for s, own in cores.items() if not any(own in t or (t in own and t.count(" ") > 1) for t in standing)]

    def likest(self, text: str) -> tuple[float, str]:
        """Return the own sentence that is most like the text, after how like it is; nothing if none is."""
        best = max(((likeness(each, text), each) for each in self.own_sentences()), default=(0, ""))
        return best if best[0] >= ALIKE else (0, "")

    def reword(self, rewording: Rewording) -> None:
        if self.is_titled(rewording.old):
            mark = FOLLOW_UP if self.data["title"].endswith(FOLLOW_UP) else ""
            self.data["title"] = rewording.new and headline(rewording.new, 72 if self.num is not None else 100) + mark
        self.change(rewording.made)

    def replace(self, old: str, new: str) -> None:
        self.change(lambda text: text.replace(old, new))

    def change(self, changed: Callable[[str], str]) -> None:
        """Pass each text through `changed`. An item or a note that is left with only its label goes."""

        def tidied(text: str) -> str:
            if (new := changed(text)) == text:
                return text
            new = _EMPTIED.sub(lambda line: line[0] if f"\n{line[0].rstrip()}\n" in f"\n{text}\n" else "", new)
            return "" if _LABEL.sub("", f"{new} ").strip() in ("", gaps.STAND_IN.strip()) else new

        def item(each: Any) -> Any:
            if not isinstance(each, dict):
                return each and tidied(each)
            text = tidied(each.get("text") or "")
            return each if not each.get("text") or each.get("answer") else text and each | {"text": text}

        for field in (field for field in _FIELDS if self.data.get(field)):
            if isinstance(value := self.data[field], list):
                self.data[field] = [new for each in value if (new := item(each)) or not each]
            else:
                self.data[field] = tidied(value)

    def move_file(self, old: str, new: str) -> None:
        if old in self.texts("files"):
            self.data["files"] = list(dict.fromkeys(new if path == old else path for path in self.texts("files")))
            for block in (block for block in self.data.get("blocks") or () if isinstance(block, dict)):
                if isinstance(entries := block.get("entries"), list):
                    block["entries"] = [new if each in (old, f"{old} (new)") else each for each in entries]
            about = re.compile(rf"(?m)^- {notes.LOOK_AT}: {re.escape(old)}\b.*")
            self.change(lambda text: about.sub(lambda _: f"- {notes.LOOK_AT}: {new} (named in the request)", text))

    def note(self, note: Note) -> None:
        self.data["decisions_notes"] = notes.composed(self.data.get("decisions_notes") or "", [note])

    def note_passage(self, kind: str, text: str) -> None:
        bucket, header = _NOTED.get(kind, ("Context", "Background"))
        self.note(Note(bucket, header, notes.fenced(text) if kind == SAMPLE else text))

    def finished(self, quote: str, is_in_repository: Callable[[str], object]) -> dict[str, Any]:
        """Return a slice's data, with its request quoted and cited anew and with no required field left empty."""
        data = self.data
        self._quote_anew(quote)
        steps = (each for each in self._now if each.kind in (STEP, GOAL) and self.has(each.text, "what"))
        first = next((each.place for each in steps if Rewording(each.text, "").is_in(data["what"])), "")
        if len(_CITED.findall(data.get("decisions_notes") or "")) == 1 and is_in_repository(first.rpartition(":")[0]):
            data["decisions_notes"] = _CITED.sub(lambda _: first, data["decisions_notes"])
        titles = (each.text for each in self._now if each.kind == TITLE)
        title = data.get("title") or headline(data.get("what") or next(titles, self.card.get("title") or ""))
        stand_ins = {"title": title, "what": title, "why": title + gaps.STAND_IN, "done_when": [title + gaps.STAND_IN]}
        data |= {key: value for key, value in stand_ins.items() if self.card.get(key) and not data.get(key)}
        return {key: value for key, value in data.items() if key != "deps"}  # the card's may have been handed on

    def _quote_anew(self, quote: str) -> None:
        """Put the request back. What a person wrote into the quote, or all if it cannot be quoted, becomes notes."""
        if QUOTE not in self.data:
            return
        is_reworded, quoted, marks = self.is_reworded, self.data.pop(QUOTE), {each.mark for each in self._now}
        if not is_reworded or not (quote or any(passages.mark(text) in marks for text in quoted)):
            quote, quoted = "\n".join(notes.parted(self.card["decisions_notes"])[0][notes.REQUEST]), []
        own = [text for text in quoted if not (self.has(text) or (quote and passages.mark(text) in marks))]
        own = [text for text in own if not pattern(text).search(quote)]  # a quote may be cut into other passages
        self.note(Note("Context", notes.REQUEST, f"\n{quote}", is_answer=True))
        if not quote:
            self.data["decisions_notes"] = notes.without(self.data["decisions_notes"], notes.REQUEST)
        for text in own:
            self.note_passage(SAMPLE if "\n" in text else OTHER, text)
