"""Writes the notes that the repository adds to a slice: why each file is there, its users, its order and its risk."""

import re
from collections.abc import Iterator

from groundrules.flows.plan import contents
from groundrules.flows.plan.slice_draft import SliceDraft
from groundrules.model.code import Related
from groundrules.model.document import DRAFTED
from groundrules.model.evidence import Field, Role
from groundrules.plans import notes
from groundrules.plans.notes import Note
from groundrules.text.display import listing
from groundrules.text.markdown import code

_MAX_USERS = 12


def of(work: SliceDraft) -> Iterator[Note]:
    """Yield the notes of a new slice. One that is planned already keeps those that it has."""
    for name, piece in work.drafted.items():
        for at, words in piece.callers:
            yield Note("Scope", notes.LOOK_AT, f"{at} (relies on this: {code(words)})", DRAFTED + name)
        if piece.new_names:
            yield Note("Scope", "Not in the repository yet", ", ".join(map(code, piece.new_names)), DRAFTED + name)
    if work.files and not work.old:
        yield from (*_files(work), *_users(work), *_commands(work), *_risks(work))
    for num in contents.deps(work):
        if why := work.reasons_to_wait.get(num):
            yield Note("Decisions", notes.ORDER, f"slice {num}, as {why}")


def is_stale(work: SliceDraft, line: str) -> bool:
    """Tell whether an earlier note is about a file that is no longer the slice's, or about a test of one."""
    header, _, text = line.removeprefix("- ").partition(": ")
    path, dropped = re.split(r":\d| \(", text)[0], set(work.old.files if work.old else ()) - set(work.files)
    if header == notes.COVERED_BY:
        return bool(dropped) and path not in contents.tests(work)
    return header in (notes.LOOK_AT, notes.GUESS) and path in dropped


def _files(work: SliceDraft) -> Iterator[Note]:
    found = {each.path: each for each in work.reach.related}
    for path in (path for path in work.files if path in found):
        if found[path].is_sure or not work.drafted:
            yield _about(found[path], notes.LOOK_AT if found[path].is_sure or work.said("files") else notes.GUESS)
    found = {each.path: each for each in work.covering_tests} | work.reach.footprint
    named = (path for path in work.tests if path in contents.tests(work) and path not in work.files)
    yield from (_about(found[path], notes.COVERED_BY) for path in named if path in found)


def _about(found: Related, header: str) -> Note:
    place = found.citation if found.line > 1 else found.path
    return Note("Scope", header, f"{place} ({found.why})", f"files:{found.path}")


def _users(work: SliceDraft) -> Iterator[Note]:
    for name, (home, users) in work.reach.users.items():
        places = [str(each.citation) for each in users if each.path not in (*work.files, *work.tests)]
        more = [f"{len(places) - _MAX_USERS} more"] if len(places) > _MAX_USERS else []
        if home in work.files and places:
            yield Note("Scope", notes.ALSO_USED, f"{code(name)}, in {listing([*places[:_MAX_USERS], *more])}")


def _commands(work: SliceDraft) -> Iterator[Note]:
    """Name the commands that write the slice's generated files, and its migration."""
    footprints, by_command = work.reach.footprints, dict[str, list[str]]()
    for path in filter(footprints.generated, work.files):
        by_command.setdefault(footprints.generator(path), []).append(path)
    known = {command.line for command in work.evidence.commands if command.role is Role.GENERATE}
    hint = f", perhaps {code(known.pop())}" if len(known) == 1 else ""
    for command, made in by_command.items():
        how = f"run {code(command)}" if command else f"change the source, and run its generator{hint}"
        yield Note("Scope", notes.GENERATED, f"do not edit {listing(made)} by hand; {how}")
    files = work.reach.leading(work.files)
    if work.reach.schemas(files) or work.reach.is_of_the_store(files):
        for fact in work.evidence.all(Field.MIGRATION)[:1]:
            when = f"after a change to {fact.detail}" if fact.detail else "if the schema changes"
            yield Note("Scope", notes.MIGRATION, f"{when}, write one with {code(fact.value)}", fact.id)


def _risks(work: SliceDraft) -> Iterator[Note]:
    return (Note("Decisions", notes.RISK, hazard) for hazard in work.reach.hazards(work.reach.leading(work.files)))
