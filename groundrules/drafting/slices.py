"""Verifies a drafter's slices."""

from collections.abc import Sequence
from dataclasses import replace

from groundrules.drafting import identity
from groundrules.drafting.assignment import Assignment
from groundrules.drafting.claims import Claims
from groundrules.drafting.entries import Entry
from groundrules.interview.cards import CHOICES
from groundrules.model import graph
from groundrules.model.code import Related
from groundrules.model.draft import DraftedSlice
from groundrules.model.plan import Choice, PlanQuestion
from groundrules.model.request import Kind
from groundrules.text.sentences import split_sentences
from groundrules.text.words import distinct, headline


def slices(reply: Entry, claims: Claims, assignment: Assignment) -> tuple[DraftedSlice, ...]:
    entries = reply.entries("slices")
    new_files = [claims.files(entry, "new_files", are_new=True) for entry in entries]
    claims.new.update(*new_files, *(entry.texts("new_names") for entry in entries))
    taken_as_new = [
        _undeclared(entry, claims) if files else () for entry, files in zip(entries, new_files, strict=True)
    ]
    claims.new.update(*taken_as_new)
    found = {place: _slice(entry, claims, new_files[place]) for place, entry in enumerate(entries)}
    kept = {place: piece for place, piece in found.items() if piece}
    kept = _with_what_must_change(kept, assignment)
    needs = _without_cycles({place: entries[place] for place in kept})
    order = graph.in_order(needs)
    return tuple(
        replace(kept[place], deps=tuple(sorted(map(order.index, needs[place]))), new_names=taken_as_new[place])
        for place in order
    )


def _with_what_must_change(pieces: dict[int, DraftedSlice], assignment: Assignment) -> dict[int, DraftedSlice]:
    """Add the sure files that no slice lists: the users of what a slice moves, and the companions of its files."""
    footprints, found = assignment.footprints, {}
    listed = {path for piece in pieces.values() for path in piece.files}
    outside = [each.text for each in assignment.request.all(Kind.NON_GOAL)]
    for place, piece in pieces.items():
        asked = (each.text for each in assignment.requirements if each.citation in piece.covers or len(pieces) == 1)
        work = "\n".join([piece.what, *asked])
        users, spared = list(footprints.users_of_moved(work)), tuple(footprints.left_out(outside, work))
        users = users if any(user.path in piece.files for user in users) else []  # another slice does the moving
        companions = footprints.companions(Related(path, 1, "", is_sure=True) for path in piece.files)
        sure = (each.path for each in (*users, *companions) if each.is_sure and assignment.may_name(each.path))
        missed = [path for path in dict.fromkeys(sure) if path not in listed and not f"{path}/".startswith(spared)]
        listed.update(missed)
        found[place] = replace(piece, files=(*piece.files, *missed))
    return found


def _undeclared(entry: Entry, claims: Claims) -> tuple[str, ...]:
    """Give the names that a slice's new files must bring, where its reply has no `new_names` to declare them in."""
    texts = () if "new_names" in entry.data else (entry.text("title"), entry.text("what"), *entry.texts("done_when"))
    return tuple(dict.fromkeys(name for text in texts for name in claims.unknown_names(text)))


def _slice(entry: Entry, claims: Claims, new_files: Sequence[str]) -> DraftedSlice | None:
    what, title = claims.sentences(entry, "what"), entry.text("title")
    if not (title := title if claims.holds(entry, title) else headline(what)):
        entry.reject(entry.name, "it has no title")
        return None
    return DraftedSlice(
        title,
        what,
        tuple(dict.fromkeys([*claims.files(entry, "files"), *new_files])),
        claims.quotes(entry, "callers"),
        done_when=claims.lines(entry, "done_when"),
        tests=" ".join(part for part in split_sentences(entry.text("tests")) if claims.runs(entry, part)),
        effort=_estimate(entry, "effort"),
        risk=_estimate(entry, "risk"),
        covers=claims.covers(entry),
        question=_question(entry, claims),
    )


def _estimate(entry: Entry, key: str) -> str:
    """Read an estimate by its first letter, so that "medium" serves as well as "Med"."""
    text = entry.text(key)
    level = next((level for level in CHOICES[key] if level[0] == text[:1].upper()), "")
    if text and not level:
        entry.reject(f"{entry.name}, {key}", f"“{text}” is not one of {', '.join(CHOICES[key])}")
    return level


def _question(entry: Entry, claims: Claims) -> PlanQuestion | None:
    for asked in entry.entries("design_questions")[:1]:
        text, labels = asked.text("question"), distinct(claims.lines(asked, "options"))
        if text and len(labels) < 2:
            entry.reject(text, "a design question needs two options")
        elif text and claims.holds(entry, text):
            keys = identity.numbered(identity.slug(label, 40) or "option" for label in labels)
            return PlanQuestion("q-design", text, options=tuple(map(Choice, keys, labels)), recommended=keys[0])
    return None


def _without_cycles(entries: dict[int, Entry]) -> dict[int, list[int]]:
    """Give what each slice waits for. Where there is a cycle, the step that points forwards in the list is dropped."""
    needs: dict[int, list[int]] = {place: [] for place in entries}
    wanted = [(place, number - 1) for place, entry in entries.items() for number in entry.numbers("deps")]
    for place, other in sorted(wanted, key=lambda pair: pair[1] >= pair[0]):
        subject = f"{entries[place].name}, deps"
        if other not in needs:
            entries[place].reject(subject, f"there is no slice {other + 1}")
        elif other == place or (other > place and place in graph.reached(other, needs)):
            entries[place].reject(subject, f"waiting for slice {other + 1} would make a cycle")
        else:
            needs[place].append(other)
    return needs
