"""Brings a plan in line with what its request and the gate's answers say now, before the rest is planned."""

import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from groundrules.flows.plan import quoting
from groundrules.flows.plan.subject import Subject
from groundrules.model.readiness import Resolution
from groundrules.model.request import Request, Source
from groundrules.plans import edits, fingerprint, numbers, passages, revising
from groundrules.plans.file import Stored
from groundrules.plans.fingerprint import ANSWER, UNWATCHED, Entry
from groundrules.plans.passages import Passage
from groundrules.plans.reading import parse as parse_plan
from groundrules.plans.rewording import Rewording
from groundrules.request.parser import parse
from groundrules.request.resolutions import with_minutes


class Followed(NamedTuple):
    file: Stored | None  # with its data revised, and its text as it is on disk
    entries: Mapping[str, Entry] | None = None  # the fingerprint, if it is to be written
    planned: frozenset[str] = frozenset()  # the marks of the passages that need no planning, in the plan or not
    unplanned: frozenset[str] = frozenset()  # and of those that do, even if the plan has their words somewhere
    told: tuple[str, ...] = ()
    has_changed: bool = False
    is_reordered: bool = False


def followed(file: Stored | None, subject: Subject, given: Request, sources: Sequence[Source]) -> Followed:
    resolutions = subject.gate_result.resolutions if subject.gate_result else ()
    if file is None or not file.data:
        return Followed(file, _entries(subject, sources) | answer_entries(given, resolutions, {}))
    if subject.renumbers:
        data, told = numbers.renumbered(file, subject.last_num)
        return Followed(_with_data(file, data), told=tuple(told))
    earlier, names = subject.earlier.entries, subject.earlier.names
    if not names:
        more = (
            _entries(subject, [each for each in sources if each.name in subject.digests])
            if file.plan.fingerprint
            else {}
        )
        return Followed(file, _kept(subject) | more if more or subject.earlier.lost else None, told=_lost(subject))
    answers = answer_entries(given, resolutions, earlier)
    current = passages.distinct(p for each in sources if each.name in names for p in passages.of(parse([each])))
    is_edited = {each.key for each in current} != {key for name in names.values() for key in earlier[name].keys}
    before = [key for name in names.values() for key in earlier[name].keys]
    request = with_minutes(given, resolutions)
    texts = {each.mark: each for each in (*current, *passages.of(request))}
    # An answer that is not given again stands, unless it chose between sentences that have been edited since.
    unasked = {name: entry for name, entry in earlier.items() if name.startswith(ANSWER) and name not in answers}
    void = [
        name
        for name, entry in unasked.items()
        if is_edited and any(k in before and k[1:] not in texts for k in entry.keys)
    ]
    void += [n for n, entry in unasked.items() if is_edited and n.startswith(f"{ANSWER}coherence-") and entry.keys]
    answers = {name: entry for name, entry in unasked.items() if name not in void} | answers
    old_keys, new_keys = _answered(before, earlier), _answered([each.key for each in current], answers)
    known = subject.earlier.texts | passages.recovered(
        {k[1:] for k in (*old_keys, *new_keys)} - texts.keys(), file.data
    )
    old, now = (
        [texts[k[1:]]._replace(key=k) if k[1:] in texts else Passage(k, known.get(k[1:], "")) for k in keys]
        for keys in (old_keys, new_keys)
    )
    found, is_reordered = edits.between(old, now), edits.is_reordered(old, now)
    now = [each for each in now if each.text]
    quote = quoting.quote(given, request) if found else ""
    revision = revising.revised(file, found, now, subject.last_num, quote, subject.tree.named_in)
    others = {n: entry for n, entry in _kept(subject).items() if not n.startswith(ANSWER) and n not in names.values()}
    entries = others | _entries(subject, [s for s in sources if s.name in (*names, *subject.digests)]) | answers
    is_moved = any(recorded_name(name) != was for name, was in names.items())
    has_changed = bool(
        found or is_reordered or is_moved or fingerprint.edited_answers(file.plan) or subject.earlier.lost
    )
    has_changed |= any(entry.digest != earlier.get(name, Entry("")).digest for name, entry in answers.items())
    if has_changed:
        _renew_meta(revision.data, subject, found, {name.removeprefix(ANSWER) for name in void})
    unplanned = frozenset(each.mark for each in revision.unplanned)
    return Followed(
        _with_data(file, revision.data) if has_changed else file,
        entries if has_changed or (file.plan.fingerprint and entries.keys() != earlier.keys()) else None,
        frozenset(each.mark for each in (*now, *current)) - unplanned,
        unplanned,
        (*revision.told, *_lost(subject)),
        has_changed,
        is_reordered or any(each.kind == passages.STEP for each in revision.unplanned),
    )


def recorded_name(name: str) -> str:
    """Name a file outside the repository without its folder."""
    return posixpath.basename(name) if name.startswith(("/", "..")) else name


def answer_entries(given: Request, resolutions: Sequence[Resolution], earlier: Mapping[str, Entry]) -> dict[str, Entry]:
    """Give each answer's entry, with the keys of what it takes from the request and adds to it."""
    found, before = {}, [each.key for each in passages.of(given)] if resolutions else []
    for count, resolution in enumerate(resolutions, 1):
        after = [each.key for each in passages.of(with_minutes(given, resolutions[:count]))]
        replaced = earlier.get(name := ANSWER + resolution.id, Entry("")).digest.split("/")
        digests = dict.fromkeys(filter(None, [fingerprint.digest(resolution.key or resolution.said), *replaced]))
        found[name], before = Entry("/".join(digests), tuple(_toggled(before, after))), after
    return found


def _entries(subject: Subject, sources: Sequence[Source]) -> dict[str, Entry]:
    return {
        recorded_name(each.name): Entry(
            subject.digests.get(each.name, UNWATCHED), tuple(passage.key for passage in passages.of(parse([each])))
        )
        for each in (*sources, *subject.background)
    }


def _answered(keys: Sequence[str], entries: Mapping[str, Entry]) -> list[str]:
    """Return the keys of a request as its answers leave it."""
    found = list(dict.fromkeys(keys))
    for entry in (entry for name, entry in entries.items() if name.startswith(ANSWER)):
        found = _toggled(found, entry.keys)
    return found


def _toggled(keys: Sequence[str], others: Sequence[str]) -> list[str]:
    """Return the keys whose words only one of the two has."""
    shared = {key[1:] for key in keys} & {key[1:] for key in others}
    return [key for key in (*keys, *others) if key[1:] not in shared]


def _renew_meta(data: Any, subject: Subject, found: Sequence[edits.Edit], void: set[str]) -> None:
    """Drop the answers and the assumptions that were about the old words, and name the files as they are now."""
    meta = data["meta"] = data.get("meta") or {}
    holder = data if "open_assumptions" in data else meta
    gone = [Rewording(old.text, "") for old, _ in found if old and old.text]
    if isinstance(entries := holder.get("open_assumptions"), list):
        assumed = subject.gate_result.assumptions if subject.gate_result else ()
        holder["open_assumptions"] = [e for e in entries if e in assumed or not any(g.is_in(str(e)) for g in gone)]
    if data.get("questions"):
        data["questions"] = [each for each in data["questions"] if not each or each.get("id") not in void]
    if isinstance(meta.get("source"), list):
        moved = {was: recorded_name(name) for name, was in subject.earlier.names.items() if name in subject.files}
        meta["source"] = [moved.get(name, name) for name in meta["source"]]
    if subject.gate_result and "readiness_report" in meta:
        meta["readiness_report"] = subject.gate_result.id


def _kept(subject: Subject) -> dict[str, Entry]:
    """Return the earlier entries, in which a file that is gone is watched no more."""
    entries = subject.earlier.entries
    return {**entries, **{name: Entry(UNWATCHED, entries.get(name, Entry("")).keys) for name in subject.earlier.lost}}


def _lost(subject: Subject) -> tuple[str, ...]:
    return tuple(f"{name} is gone, so the plan no longer follows it. Its slices stay." for name in subject.earlier.lost)


def _with_data(file: Stored, data: Any) -> Stored:
    return replace(file, data=data, plan=parse_plan(data, file.path))
