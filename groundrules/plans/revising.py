"""Makes the edits of a request in its plan. Open slices change in place, and finished work gets a follow-up."""

import copy
import re
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, NamedTuple

from groundrules.plans import follow_ups, gaps, notes, passages
from groundrules.plans.edits import ALIKE, Edit, likeness
from groundrules.plans.file import Stored
from groundrules.plans.held import QUOTE, Held
from groundrules.plans.notes import Note
from groundrules.plans.passages import (
    CONSTRAINT,
    CRITERION,
    DECISION,
    GOAL,
    HEADING,
    NON_GOAL,
    QUESTION,
    SAMPLE,
    STEP,
    TITLE,
    Passage,
)
from groundrules.plans.paths import is_prose
from groundrules.plans.rewording import Rewording
from groundrules.text.code_spans import CODE_SPAN
from groundrules.text.display import listing
from groundrules.text.words import headline

_WORK = ("what", "done_when", "decisions_notes", QUOTE)
_NOTED = {DECISION: ("Decisions", "From the request"), SAMPLE: ("Context", "Example")}
_NOW_SAYS = "The request now says"


class Revision(NamedTuple):
    data: Any
    touched: tuple[int, ...] = ()
    said: tuple[str, ...] = ()  # the new words that the plan did not have
    unplanned: tuple[Passage, ...] = ()  # those of them that are left to be planned
    told: tuple[str, ...] = ()


def revised(
    file: Stored,
    edits: Sequence[Edit],
    now: Sequence[Passage],
    last: int,
    quote: str = "",
    named_in: Callable[[str], list[str]] = lambda text: [],
) -> Revision:
    """`now` is all that the request says, and `quote` its text as written. `last` is the highest number used."""
    plan = _Plan(file, now, named_in)
    # A sentence may hold a shorter one, which is then not to be found in it.
    for old, new in sorted(
        (each for each in edits if each.old), key=lambda each: -len(each.old.text if each.old else "")
    ):
        assert old
        plan.follow(old, new)
    plan.add([new for old, new in edits if new and not old], {old.kind for old, _ in edits if old and not old.text})
    return plan.revision(last, quote)


class _Plan:
    def __init__(self, file: Stored, now: Sequence[Passage], named_in: Callable[[str], list[str]]) -> None:
        self._file, self._now, self._named_in = file, now, named_in
        self._standing, self._marks = [each.text for each in now], {each.mark for each in now}
        self._data = copy.deepcopy(file.data)
        meta, design = (self._data.get(key) or {} for key in ("meta", "design"))
        self._design = Held(design | {key: meta[key] for key in ("title", "description") if key in meta}, None)
        cards = [card for card in self._data.get("slices") or () if card is not None]
        followed = follow_ups.of(file.plan)
        self._slices = {
            Held(card, piece.num): card
            for card, piece in zip(cards, file.plan.slices, strict=True)
            if piece.execution_status != "superseded"
            and not (piece.execution_status == "done" and piece.num in followed)
        }
        self._gaps = dict(gaps.read(file.plan.open_assumptions))
        self._said, self._told, self._unheld, self._unplanned = (
            list[str](),
            list[str](),
            list[Passage](),
            list[Passage](),
        )

    def follow(self, old: Passage, new: Passage | None) -> None:
        """Reword or remove a passage wherever the plan has it."""
        if not old.text:
            return
        every = [*self._slices, self._design]
        plain = Rewording(old.text, new.text if new else "", self._standing)
        holders = [each for each in every if any(map(plain.is_in, each.texts())) or _is_titled(each, old)]
        if not any(each.has(old.text, "title", *_WORK) for each in holders if each.num is not None):
            is_placed = holders and old.kind not in (STEP, GOAL)
            holders += () if is_placed else self._likest(old.text, [each for each in every if each not in holders])
        if new and holders and old.kind in (STEP, GOAL) and self._is_planned_apart(new, holders):
            new, plain = None, Rewording(old.text, "", self._standing)
        if new and not holders:
            self._unheld.append(new)
        for each in holders:
            is_own = each.num is None or not each.has(old.text, "why") or each.has(old.text, "title", *_WORK)
            each.had_work_removed |= not new and old.kind in (STEP, GOAL, HEADING) and is_own
            if each.num is None and old.kind in (CONSTRAINT, NON_GOAL) and new:
                each.news.append(new.text)
            self._reword(each, plain, old, new, is_own)
        if new and holders:
            self._said.append(new.text)

    def _reword(self, held: Held, rewording: Rewording, old: Passage, new: Passage | None, is_own: bool) -> None:
        held.is_touched |= is_own
        held.retitle(rewording)
        held.change(rewording.made)
        if not is_own or old.kind in (TITLE, HEADING):
            return
        doubted = [each for each in self._own_sentences(held) if new or rewording.lingers_in(each)]
        for sentence in doubted if new and old.kind != SAMPLE else ():
            if (merged := rewording.merged(sentence)) != sentence:
                held.change(lambda text, a=sentence, b=merged: text.replace(a, b))  # type: ignore[misc]
        if left := [each for each in self._own_sentences(held) if rewording.lingers_in(each)]:
            self._doubt(held, left[0], new)
        elif new and held.num is not None and doubted and not self._says(held, new.text):
            held.note(Note("Decisions", _NOW_SAYS, new.text))
        if new and held.num is not None:
            held.news.append(new.text)
            gone, come = self._named_in(old.text), self._named_in(new.text)
            still = self._named_in(" ".join(held.texts("what", "done_when")))
            for lost, found in zip(
                [p for p in gone if p not in (*come, *still)], [p for p in come if p not in gone], strict=False
            ):
                _move_file(held, lost, found)

    def add(self, added: Sequence[Passage], unknown: set[str]) -> None:
        """Give each new passage to its slice, or leave it to be planned. `unknown` are kinds that went unread."""
        fresh = [each for each in (*self._unheld, *added) if not self._is_held(each)]
        self._said += (each.text for each in fresh)
        for each in [each for each in fresh if each.kind in unknown]:
            for held in self._likest(each.text, [*self._slices, self._design]):
                self._doubt(held, max(self._own_sentences(held), key=lambda own: likeness(own, each.text)), each)
                fresh.remove(each)
        has_work = any(each.kind in (STEP, GOAL) for each in fresh)
        for each in fresh:
            owner = None if each.kind in (STEP, GOAL, HEADING) else self._owner(each, has_work)
            if each.kind in (CONSTRAINT, NON_GOAL):
                self._design.news.append(each.text)
            if owner and each.kind == QUESTION:
                owner.is_touched = True
                owner.news.append(each.text)
            if owner and each.kind not in (CONSTRAINT, NON_GOAL, QUESTION):
                self._give(owner, each)
            elif each.kind != TITLE:
                self._unplanned.append(each)

    def _give(self, held: Held, passage: Passage) -> None:
        held.is_touched = True
        if held.num is None:
            held.data["description"] = "\n".join(
                filter(None, [*map(str.rstrip, held.texts("description")), passage.text])
            )
            return
        held.news.append(passage.text)
        if passage.kind == CRITERION:
            held.data["done_when"] = [*filter(gaps.stated, held.texts("done_when")), passage.text]
            if self._gaps.get(key := (f"slice-{held.num}", "criteria")) in (gaps.UNASKED, gaps.SKIPPED):
                del self._gaps[key]
        elif QUOTE in held.data and passage.kind != DECISION:
            held.data[QUOTE].append(passage.text)
        else:
            held.note(_as_note(passage))

    def _owner(self, passage: Passage, has_work: bool) -> Held | None:
        """Find the slice of the passage's part, or the one with which it shares a name, or else the last."""
        live = [each for each in self._slices if not self._is_dropped(each)]
        own = [each.text for each in self._now if each.part == passage.part and each.kind in (STEP, GOAL, HEADING)]
        if passage.part:
            return next((held for held in reversed(live) if any(held.has(t, "title", *_WORK) for t in own)), None)
        names = [match[0] for match in CODE_SPAN.finditer(passage.text)]
        named = [held for held in live if any(held.has(name, "title", "what") for name in names)]
        if len(named) == 1 or (len(live) == 1 and not has_work):
            return (named or live)[0]
        if passage.kind not in (CRITERION, DECISION, SAMPLE, QUESTION):
            return self._design
        of_code = [held for held in live if not all(map(is_prose, held.texts("files")))] or live
        return None if has_work or not live else ([held for held in of_code if not _is_done(held)] or of_code)[-1]

    def revision(self, last: int, quote: str) -> Revision:
        live = [each for each in self._slices if not self._is_dropped(each)]
        if self._design.news or (self._design.is_touched and not any(each.is_touched for each in self._slices)):
            for each in live:
                each.is_touched |= not _is_done(each)
        if self._design.news and live and all(map(_is_done, live)) and not any(each.news for each in live):
            live[-1].is_touched, live[-1].news = True, self._design.news
        numbers, has_changed = count(last + 1), bool(self._said) or any(each.is_touched for each in self._slices)
        for held, card in self._slices.items():
            if held not in live:
                self._drop(held, card)
            elif not _is_done(held):
                card |= self._finished(held, quote if has_changed else None)
                self._told += [f"Updates slice {held.num}."] if held.is_touched else []
            elif held.news:
                self._follow_up(held, next(numbers), quote)
        if built := [str(each.num) for each in live if _is_done(each) and not each.news and self._design.news]:
            self._told.append(
                f"The constraints have changed since this was built, so check it: slice {listing(built)}."
            )
        self._write_design()
        touched = tuple(each.num for each in self._slices if each.is_touched and each.num is not None)
        return Revision(
            self._data, touched, tuple(dict.fromkeys(self._said)), tuple(self._unplanned), tuple(self._told)
        )

    def _finished(self, held: Held, quote: str | None) -> dict[str, Any]:
        """Return the slice's data, with its request quoted anew and no required field left empty."""
        data, card = held.data, self._slices[held]
        quoted, written = data.pop(QUOTE, []), data.get("decisions_notes") or ""
        if quoted and (quote is None or not any(passages.mark(text) in self._marks for text in quoted)):
            data["decisions_notes"] = notes.composed(written, [_quote_of(card["decisions_notes"])])
        elif quoted:
            kept = Note("Context", notes.REQUEST, f"\n{quote}", is_answer=True)
            data["decisions_notes"] = (
                notes.composed(written, [kept]) if quote else notes.without(written, notes.REQUEST)
            )
            for text in quoted:
                if not held.has(text) and not (quote and passages.mark(text) in self._marks):
                    held.note(_as_note(Passage(SAMPLE if "\n" in text else passages.OTHER, text)))
        own = (each for each in self._now if each.kind in (STEP, GOAL) and held.has(each.text, "title", "what"))
        if (first := next(own, None)) and "decisions_notes" in data:
            name = re.escape(first.place.rpartition(":")[0])
            cited = re.compile(rf"(?m)(?<=^- {notes.SOURCE}: ){name}:\d+$")
            data["decisions_notes"] = cited.sub(lambda _: first.place, data["decisions_notes"] or "")
        title = data.get("title") or headline(data.get("what") or card.get("title") or "")
        stand_ins = {"title": title, "what": title, "why": title + gaps.STAND_IN, "done_when": [title + gaps.STAND_IN]}
        return data | {key: value for key, value in stand_ins.items() if card.get(key) and not data.get(key)}

    def _drop(self, held: Held, card: dict[str, Any]) -> None:
        """Set aside a slice whose work has left the request. It keeps its number and all that a person wrote in it."""
        if _is_done(held):
            self._told.append(f"Slice {held.num} is done, and the request no longer asks for it. Its work stays.")
            return
        card["execution_status"] = "superseded"
        follow_ups.hand_on(self._data, card, [*(card.get("deps") or ())])
        self._gaps = {key: status for key, status in self._gaps.items() if key[0] != f"slice-{held.num}"}
        self._told.append(f"Slice {held.num} is superseded, as the request no longer asks for it.")
        others = [each for each in self._slices if not self._is_dropped(each)]
        self._unplanned += (
            each
            for each in self._now
            if each.kind in (CRITERION, DECISION) and held.has(each.text) and not any(o.has(each.text) for o in others)
        )

    def _follow_up(self, held: Held, num: int, quote: str) -> None:
        assert held.num is not None
        follow_ups.add(self._data, self._finished(held, quote), held.num, num, held.news)
        self._gaps |= {
            (f"slice-{num}", key[1]): how for key, how in self._gaps.items() if key[0] == f"slice-{held.num}"
        }
        self._told.append(f"Slice {held.num} is done and stays as it is. Slice {num} follows it up.")

    def _write_design(self) -> None:
        data, plan = self._design.data, self._file.plan
        own = (data.get("title") or plan.title) + gaps.STAND_IN
        stand_ins = {
            "problem": own,
            "goals": [own],
            "constraints": [gaps.NO_LIMIT + gaps.STAND_IN],
            "title": plan.title,
        }
        for key, value in data.items():
            if value != getattr(plan, key, value) and (value or getattr(plan, key)):
                self._data["meta" if key in ("title", "description") else "design"][key] = value or stand_ins.get(
                    key, ""
                )
        if self._gaps != gaps.read(plan.open_assumptions):
            holder = self._data if "open_assumptions" in self._data else self._data["meta"]
            holder["open_assumptions"] = gaps.written(self._gaps, plan.open_assumptions)

    def _doubt(self, held: Held, sentence: str, new: Passage | None) -> None:
        """Keep words that are not the request's own, and put the request's beside them."""
        held.is_touched = True
        says = f"now says “{passages.core(new.text)}”" if new else "no longer asks for that"
        if held.num is None:
            self._unplanned += [new] if new and not held.has(new.text) else []
        elif new:
            held.news.append(new.text)
            held.note(Note("Decisions", f"{_NOW_SAYS} (ask which holds where this slice differs)", new.text))
        if not _is_done(held) and not self._is_dropped(held):
            name = "The design" if held.num is None else f"Slice {held.num}"
            self._told.append(f"{name} keeps “{passages.core(sentence)}”, but the request {says}. Check which holds.")

    def _own_sentences(self, held: Held) -> list[str]:
        """Return the sentences that are not, in whole or in part, what the request says now."""
        standing = [passages.core(text).lower() for text in self._standing if held.has(text)]
        cores = {sentence: passages.core(sentence).lower().rstrip("`…") for sentence in held.sentences()}
        return [
            sentence
            for sentence, own in cores.items()
            if not any(own in text or (text in own and len(text.split()) > 2) for text in standing)
        ]

    def _says(self, held: Held, text: str) -> bool:
        return held.has(text) or any(likeness(each, text) >= ALIKE for each in self._own_sentences(held))

    def _likest(self, text: str, among: Sequence[Held]) -> list[Held]:
        scores = {each: max((likeness(own, text) for own in self._own_sentences(each)), default=0) for each in among}
        return [max(scores, key=scores.__getitem__)] if max(scores.values(), default=0) >= ALIKE else []

    def _is_planned_apart(self, new: Passage, holders: Sequence[Held]) -> bool:
        """Tell whether another slice has the new wording, as after an earlier release planned it as more work."""
        return any(each.has(new.text, "what") for each in self._slices if each not in holders)

    def _is_held(self, passage: Passage) -> bool:
        if passage.kind in (STEP, GOAL, HEADING):
            live = (each for each in self._slices if not self._is_dropped(each))
            is_goal = passage.kind == GOAL and self._design.has(passage.text, "goals")
            return is_goal or any(_has_whole(each, passage, "title", "what", "decisions_notes") for each in live)
        if passage.kind == NON_GOAL:
            return _has_whole(self._design, passage, "constraints")
        return any(_has_whole(each, passage) for each in (*self._slices, self._design) if not self._is_dropped(each))

    def _is_dropped(self, held: Held) -> bool:
        """Tell whether the slice has lost work, and has none left that the request or a person asks for."""
        if held.num is None or not held.had_work_removed:
            return False
        work = (each for each in self._now if each.kind in (STEP, GOAL, HEADING))
        return not any(held.has(each.text, "title", "what", "decisions_notes") for each in work)


def _has_whole(held: Held, passage: Passage, *fields: str) -> bool:
    return any(map(Rewording(passage.text, "").is_in, held.texts(*fields)))


def _is_titled(held: Held, passage: Passage) -> bool:
    title = (held.data.get("title") or "").removesuffix(follow_ups.FOLLOW_UP)
    return passage.kind in (HEADING, TITLE) and title == headline(passage.text)


def _is_done(held: Held) -> bool:
    return held.data.get("execution_status") == "done"


def _move_file(held: Held, old: str, new: str) -> None:
    """Follow a sentence that now names another file."""
    if old in held.texts("files"):
        held.data["files"] = list(dict.fromkeys(new if path == old else path for path in held.texts("files")))
        for block in (block for block in held.data.get("blocks") or () if isinstance(block, dict)):
            if isinstance(entries := block.get("entries"), list):
                block["entries"] = [new if each in (old, f"{old} (new)") else each for each in entries]
        about = re.compile(rf"(?m)^- {notes.LOOK_AT}: {re.escape(old)}\b.*")
        held.change(lambda text: about.sub(lambda _: f"- {notes.LOOK_AT}: {new} (named in the request)", text))


def _as_note(passage: Passage) -> Note:
    bucket, header = _NOTED.get(passage.kind, ("Context", "Background"))
    return Note(bucket, header, notes.fenced(passage.text) if passage.kind == SAMPLE else passage.text)


def _quote_of(decisions_notes: str) -> Note:
    lines = notes.parted(decisions_notes)[0][notes.REQUEST]
    return Note("Context", notes.REQUEST, "\n".join(["", *lines]), is_answer=True)
