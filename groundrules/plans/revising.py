"""Makes the edits of a request in its plan. Open slices change in place, and finished work gets a follow-up."""

import copy
from collections.abc import Callable, Collection, Sequence
from itertools import count
from typing import Any, NamedTuple

from groundrules.plans import follow_ups, gaps, passages
from groundrules.plans.edits import Edit
from groundrules.plans.file import Stored
from groundrules.plans.held import BINDING, QUOTE, TASK, Held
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
    WORK,
    Passage,
)
from groundrules.plans.paths import is_prose
from groundrules.plans.rewording import Rewording
from groundrules.text.code_spans import CODE_SPAN
from groundrules.text.display import listing
from groundrules.text.words import headline

_NOW_SAYS = "The request now says"
_IN_META = ("title", "description")


class Revision(NamedTuple):
    data: Any
    touched: dict[int, tuple[str, ...]]  # the slices, each with the request's new words for it
    unplanned: tuple[Passage, ...]  # what is new, and is left to be planned
    told: tuple[str, ...]


def revised(
    file: Stored,
    edits: Sequence[Edit],
    now: Sequence[Passage],
    last: int = 0,
    quote: str = "",
    named_in: Callable[[str], list[str]] = lambda text: [],
    unmerged: Collection[int] = (),
) -> Revision:
    """`now` is all that the request says, and `quote` its text as written. `last` is the highest number ever used.

    The `unmerged` slices are done on another branch, which will bring their old words.
    """
    plan = _Plan(file, now, named_in, unmerged)
    # A sentence may hold a shorter one, which is then not to be found in it.
    known = sorted(((old, new) for old, new in edits if old and old.text), key=lambda pair: -len(pair[0].text))
    # Only once every whole copy is changed do the remaining sentences show as a person's or a drafter's own.
    for old, (rewording, owners) in [(old, plan.reword(old, new)) for old, new in known]:
        for held in owners if old.kind not in (TITLE, HEADING) else ():
            plan.merge(held, rewording)
    plan.add([new for old, new in edits if new and not old], {old.kind for old, _ in edits if old and not old.text})
    return plan.revision(last, quote)


class _Plan:
    def __init__(
        self, file: Stored, now: Sequence[Passage], named_in: Callable[[str], list[str]], unmerged: Collection[int]
    ) -> None:
        self._file, self._now, self._named_in = file, now, named_in
        self._data = copy.deepcopy(file.data)
        meta, design = (self._data.get(key) or {} for key in ("meta", "design"))
        self._design = Held(design | {key: meta[key] for key in _IN_META if key in meta}, None, now)
        cards, followed = (
            [card for card in self._data.get("slices") or () if card is not None],
            follow_ups.of(file.plan),
        )
        self._slices = [
            Held(card, piece.num, now, piece.num in unmerged)
            for card, piece in zip(cards, file.plan.slices, strict=True)
            if piece.execution_status != "superseded" and piece.num not in followed
        ]
        self._gaps = dict(gaps.read(file.plan.open_assumptions))
        self._told: list[str] = []
        self._unheld, self._unplanned = list[Passage](), list[Passage]()

    @property
    def _live(self) -> list[Held]:
        return [each for each in self._slices if not each.is_dropped]

    def reword(self, old: Passage, new: Passage | None) -> tuple[Rewording, list[Held]]:
        """Reword or remove each whole copy of a passage. Return the edit as it was made, and whose work it is."""
        every, standing = [*self._slices, self._design], [each.text for each in self._now]
        rewording = Rewording(old.text, new.text if new else "", standing)
        holders = [each for each in every if any(map(rewording.is_in, each.texts())) or each.is_titled(old.text)]
        if not holders or (old.kind in (STEP, GOAL) and not any(each.has(old.text, *BINDING) for each in self._slices)):
            holders += _likest(old.text, [each for each in every if each not in holders])
        # An earlier release planned a reworded step as more work.
        if new and old.kind in WORK and any(each.has(new.text, "what") for each in self._slices if each not in holders):
            new, rewording = None, Rewording(old.text, "", standing)
        # A slice that has it only as its reason has no other work for that.
        owners = [each for each in holders if not each.has(old.text, "why") or each.has(old.text, *BINDING)]
        for each in holders:
            each.reword(rewording)
        for each in owners:
            each.has_lost_work |= not new and old.kind in WORK
            if each is not self._design or owners == [each] or old.kind in (CONSTRAINT, NON_GOAL):
                each.is_touched = True
                each.said += [new.text] if new else []
        if new and self._design in holders and old.kind in (CONSTRAINT, NON_GOAL):
            self._design.news.append(new.text)
        self._unheld += [new] if new and not holders else []
        return rewording, owners

    def merge(self, held: Held, rewording: Rewording) -> None:
        """Make an edit in the sentences that are not the request's own, or tell of one that is left as it was."""
        old, new = rewording.old, rewording.new
        for sentence in held.own_sentences() if new else ():
            if (merged := rewording.merged(sentence)) != sentence:
                held.replace(sentence, merged)
        if left := next(filter(rewording.lingers_in, held.own_sentences()), ""):
            self._doubt(held, left, new)
        if not new or held.num is None:
            return
        held.news.append(new)
        if not held.has(new) and not held.likest(new)[0]:
            held.note(Note("Decisions", _NOW_SAYS, new))
        before, after = self._named_in(old), self._named_in(new)
        gone = [
            path for path in before if path not in self._named_in(" ".join([new, *held.texts("what", "done_when")]))
        ]
        for path, other in zip(gone, (path for path in after if path not in before), strict=False):
            held.move_file(path, other)

    def add(self, added: Sequence[Passage], unknown: set[str]) -> None:
        """Give each new passage to its slice, or leave it to be planned. Passages of `unknown` kinds went unread."""
        fresh = [each for each in (*self._unheld, *added) if not self._is_held(each)]
        for each in [each for each in fresh if each.kind in unknown]:
            for held in _likest(each.text, [*self._live, self._design]):
                self._doubt(held, held.likest(each.text)[1], each.text)
                if held.num is not None:
                    fresh.remove(each)
        has_work = any(each.kind in (STEP, GOAL) for each in fresh)
        for held in self._slices:  # one that quotes the whole request stands for it until other work does
            held.has_lost_work &= has_work or QUOTE not in held.data
        for each in (each for each in fresh if each.kind != TITLE):
            is_limit = each.kind in (CONSTRAINT, NON_GOAL)
            owner = self._design if is_limit else None if each.kind in WORK else self._owner(each, has_work)
            if owner:
                owner.is_touched = True
                owner.said.append(each.text)
                owner.news += [each.text] if is_limit or owner.num is not None else []
            if owner and not is_limit and each.kind != QUESTION:
                self._give(owner, each)
            else:
                self._unplanned.append(each)

    def revision(self, last: int, quote: str) -> Revision:
        live, limits, numbers = self._live, self._design.news, count(last + 1)
        reached = [each for each in live if not each.is_done and self._design.is_touched]
        if limits and live and all(each.is_done and not each.news for each in live):
            live[-1].news, reached = limits, live[-1:]
        for each in reached:
            each.is_touched = True
            each.said += self._design.said
        for held in self._slices:
            if held not in live:
                self._drop(held, live)
            elif not held.is_done:
                self._told += [f"Updates slice {held.num}."] if held.is_touched and held.is_reworded else []
                held.card |= held.finished(quote, self._named_in)
            elif held.news:
                self._follow_up(held, next(numbers), quote)
        if built := [str(each.num) for each in live if limits and each.is_done and not each.news]:
            self._told.append(f"Built before the constraints changed, so check it: slice {listing(built)}.")
        self._write_design()
        touched = {e.num: (*dict.fromkeys(e.said),) for e in self._slices if e.is_touched and e.num is not None}
        return Revision(self._data, touched, tuple(self._unplanned), tuple(self._told))

    def _give(self, held: Held, passage: Passage) -> None:
        if held.num is None:
            held.data["description"] = (
                "\n".join([*held.texts("description"), passage.text]).replace("\n\n", "\n").strip()
            )
        elif passage.kind == CRITERION:
            held.data["done_when"] = [*filter(gaps.stated, held.texts("done_when")), passage.text]
            if self._gaps.get(key := (f"slice-{held.num}", "criteria")) in (gaps.UNASKED, gaps.SKIPPED):
                del self._gaps[key]
        elif QUOTE in held.data and passage.kind != DECISION:
            held.data[QUOTE].append(passage.text)
        else:
            held.note_passage(passage.kind, passage.text)

    def _owner(self, passage: Passage, has_work: bool) -> Held | None:
        """Find the slice of the passage's part, or the one with which it shares a name, or else the last of code."""
        live = self._live
        if passage.part:
            own = [each.text for each in self._now if each.part == passage.part and each.kind in WORK]
            return next((held for held in reversed(live) if any(held.has(text, *TASK) for text in own)), None)
        names = [match[0] for match in CODE_SPAN.finditer(passage.text)]
        named = [held for held in live if any(held.has(name, "title", "what") for name in names)]
        if len(named) == 1 or (len(live) == 1 and not has_work):
            return (named or live)[0]
        if passage.kind not in (CRITERION, DECISION, SAMPLE, QUESTION):
            return self._design
        of_code = [held for held in live if not all(map(is_prose, held.texts("files")))] or live
        return None if has_work or not live else ([held for held in of_code if not held.is_done] or of_code)[-1]

    def _drop(self, held: Held, live: Sequence[Held]) -> None:
        """Set aside a slice whose work has left the request. It keeps its number and all that a person wrote in it."""
        if held.is_done:
            self._told.append(f"Slice {held.num} is done, and the request no longer asks for it. Its work stays.")
            return
        held.card["execution_status"] = "superseded"
        follow_ups.hand_on(self._data, held.num, held.card.get("deps") or ())
        self._gaps = {key: status for key, status in self._gaps.items() if key[0] != f"slice-{held.num}"}
        self._told.append(f"Slice {held.num} is superseded, as the request no longer asks for it.")
        left = (each for each in self._now if each.kind in (CRITERION, DECISION) and held.has(each.text))
        self._unplanned += (each for each in left if not any(other.has(each.text) for other in live))

    def _follow_up(self, held: Held, num: int, quote: str) -> None:
        follow_ups.add(self._data, held.finished(quote, self._named_in), held.num, num, held.news)
        own = {field: status for (scope, field), status in self._gaps.items() if scope == f"slice-{held.num}"}
        self._gaps |= {(f"slice-{num}", field): status for field, status in own.items()}
        self._told.append(f"Slice {held.num} is done and stays as it is. Slice {num} follows it up.")

    def _write_design(self) -> None:
        data, plan = self._design.data, self._file.plan
        first = next((each.text for each in self._now if each.kind in (TITLE, *WORK)), plan.title)
        own = (title := data.get("title") or headline(first, 100)) + gaps.STAND_IN
        stand_ins = {"title": title, "problem": own, "goals": [own], "constraints": [gaps.NO_LIMIT + gaps.STAND_IN]}
        for key, value in data.items():
            if value != self._design.card.get(key):
                section = self._data["meta" if key in _IN_META else "design"]
                section[key] = value or stand_ins.get(key, "")
        if self._gaps != gaps.read(plan.open_assumptions):
            holder = self._data if "open_assumptions" in self._data else self._data["meta"]
            holder["open_assumptions"] = gaps.written(self._gaps, plan.open_assumptions)

    def _doubt(self, held: Held, sentence: str, new: str) -> None:
        """Keep words that are not the request's own, and put the request's beside them."""
        held.is_touched = True
        held.said += [new] if new else []
        if held.num is None:
            self._unplanned += (each for each in self._now if each.text == new and not held.has(new))
        elif new:
            held.news.append(new)
            held.note(Note("Decisions", f"{_NOW_SAYS} (ask which holds where this slice differs)", new))
        if not (held.is_done or held.is_dropped):
            name = "The design" if held.num is None else f"Slice {held.num}"
            says = f"now says “{passages.core(new)}”" if new else "no longer asks for that"
            self._told.append(f"{name} keeps “{passages.core(sentence)}”, but the request {says}. Check which holds.")

    def _is_held(self, passage: Passage) -> bool:
        fields: Sequence[str] = {GOAL: (*TASK, "goals"), STEP: TASK, NON_GOAL: ("constraints",)}.get(passage.kind, ())
        holders = self._live if passage.kind in (STEP, HEADING) else [*self._live, self._design]
        return any(map(Rewording(passage.text, "").is_in, (text for each in holders for text in each.texts(*fields))))


def _likest(text: str, among: Sequence[Held]) -> list[Held]:
    scores = {each: each.likest(text)[0] for each in among}
    return [max(scores, key=scores.__getitem__)] if any(scores.values()) else []
