"""Brings a plan in line with what its request and the gate's answers say now, before the rest is planned."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from groundrules.flows.plan import quoting, recording
from groundrules.flows.plan.subject import Subject
from groundrules.model.request import Request, Source
from groundrules.plans import edits, fingerprint, numbers, passages, revising
from groundrules.plans.file import Stored
from groundrules.plans.fingerprint import ANSWER, UNWATCHED, Entry
from groundrules.plans.passages import Passage
from groundrules.plans.rewording import Rewording
from groundrules.request.resolutions import with_minutes


class Followed(NamedTuple):
    file: Stored | None  # with its data revised, and its bytes as they are on disk
    entries: Mapping[str, Entry] | None = None  # the fingerprint, if it is to be written
    told: tuple[str, ...] = ()
    planned: frozenset[str] = frozenset()  # the marks of the passages that need no planning, in the plan or not
    unplanned: frozenset[str] = frozenset()  # and of those that do, even if the plan has their words somewhere
    has_changed: bool = False
    is_reordered: bool = False


def followed(file: Stored | None, subject: Subject, given: Request, sources: Sequence[Source]) -> Followed:
    if file is None or not file.data:
        answers = recording.of_answers(given, subject.resolutions, {})
        return Followed(file, recording.of_sources(subject, sources) | answers)
    if subject.renumbers:
        file, told = numbers.renumbered(file, subject.last_num)
        return Followed(file, told=tuple(told))
    earlier = subject.earlier
    found = _revised(file, subject, given, sources) if earlier.names else Followed(file)
    further = [each for each in sources if each.name in subject.digests and each.name not in earlier.names]
    if found.entries is None and not earlier.lost and not (further and file.plan.fingerprint):
        return found
    lost = {name: Entry(UNWATCHED, earlier.entries.get(name, Entry("")).keys) for name in earlier.lost}
    return found._replace(
        entries={**(found.entries or earlier.entries), **recording.of_sources(subject, further), **lost},
        told=(*found.told, *(f"{name} is gone, so the plan no longer follows it. Its slices stay." for name in lost)),
    )


def _revised(file: Stored, subject: Subject, given: Request, sources: Sequence[Source]) -> Followed:
    earlier, request = subject.earlier, with_minutes(given, subject.resolutions)
    own = [each for each in sources if each.name in earlier.names]
    current = passages.distinct(passage for each in own for passage in passages.of_source(each))
    before, after = (
        [key for name in earlier.names.values() for key in earlier.entries[name].keys],
        passages.keys(current),
    )
    answers = recording.of_answers(given, subject.resolutions, earlier.entries)
    # An answer that is not given again stands, unless the sentences that it chose between may have been edited.
    unasked = {
        name: entry for name, entry in earlier.entries.items() if name.startswith(ANSWER) and name not in answers
    }
    gone, edited = set(before) - set(after), {ANSWER + name for name in fingerprint.edited_answers(file.plan)}
    void = {n for n, e in unasked.items() if gone & {*e.keys} or (gone and n.startswith(f"{ANSWER}coherence-"))}
    answers = {name: entry for name, entry in unasked.items() if name not in void | edited} | answers
    old, now = _with_words(
        (recording.answered(before, earlier.entries), recording.answered(after, answers)),
        [*current, *passages.of(request)],
        earlier.texts,
        file,
    )
    found, is_reordered, now = edits.between(old, now), bool(edits.reordered(old, now)), [p for p in now if p.text]
    quote = quoting.quote(given, request) if found else ""
    revision = revising.revised(file, found, now, subject.last_num, quote, subject.tree.named_in, subject.unmerged)
    unplanned = frozenset(each.mark for each in revision.unplanned)
    planned = frozenset(each.mark for each in (*now, *current)) - unplanned
    is_moved = any(recording.name_of(name) != was for name, was in earlier.names.items())
    is_answered_anew = edited or any(
        earlier.entries.get(name, Entry("")).digest != e.digest for name, e in answers.items()
    )
    is_edited = found if file.plan.fingerprint else revision.touched or revision.unplanned
    if not (is_edited or is_reordered or is_moved or is_answered_anew):
        return Followed(file, planned=planned)
    _renew_meta(revision.data, subject, found, void)
    others = {n: e for n, e in earlier.entries.items() if not n.startswith(ANSWER) and n not in earlier.names.values()}
    return Followed(
        file.with_data(revision.data),
        others | recording.of_sources(subject, own) | answers,
        revision.told,
        planned,
        unplanned,
        has_changed=True,
        is_reordered=is_reordered or any(each.kind == passages.STEP for each in revision.unplanned),
    )


def _with_words(
    sides: Sequence[Sequence[str]], current: Sequence[Passage], texts: Mapping[str, str], file: Stored
) -> list[list[Passage]]:
    """Give each key its words: the request's, or else those that are known from git or from the plan."""
    known = {each.mark: each for each in current}
    texts = {**texts, **passages.recovered({key[1:] for keys in sides for key in keys} - {*known, *texts}, file.data)}
    return [
        [known.get(key[1:], Passage(key, texts.get(key[1:], "")))._replace(key=key) for key in keys] for keys in sides
    ]


def _renew_meta(data: Any, subject: Subject, found: Sequence[edits.Edit], void: Collection[str]) -> None:
    """Drop the answers and the assumptions that were about the old words, and name the files as they are now."""
    meta = data["meta"] = data.get("meta") or {}
    holder = data if "open_assumptions" in data else meta
    gone = [Rewording(old.text, "") for old, _ in found if old and old.text]
    if isinstance(entries := holder.get("open_assumptions"), list):
        assumed = subject.gate_result.assumptions if subject.gate_result else ()
        holder["open_assumptions"] = [e for e in entries if e in assumed or not any(g.is_in(str(e)) for g in gone)]
    if data.get("questions"):
        data["questions"] = [each for each in data["questions"] if not each or f"{ANSWER}{each.get('id')}" not in void]
    if isinstance(meta.get("source"), list):
        moved = {was: recording.name_of(name) for name, was in subject.earlier.names.items() if name in subject.files}
        meta["source"] = [moved.get(str(name), name) for name in meta["source"]]
    if subject.gate_result and "readiness_report" in meta:
        meta["readiness_report"] = subject.gate_result.id
