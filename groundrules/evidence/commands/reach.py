"""Tells where a command's tests, lint and type check do their work, and whether it does nothing but check."""

import posixpath
import re
from collections.abc import Iterator
from itertools import pairwise

from groundrules.evidence import languages
from groundrules.evidence.commands import roles
from groundrules.evidence.commands.effects import Effect
from groundrules.evidence.commands.scored import ScoredCommand
from groundrules.evidence.commands.tools import Does
from groundrules.evidence.kinds import Kind, kind_of
from groundrules.evidence.place import Place
from groundrules.model.evidence import CHECKING, Reach, Role


def of(entry: ScoredCommand, place: Place) -> frozenset[Reach]:
    if entry.role not in (*CHECKING, Role.CHECK) or _finds_no_tests(entry, place):
        return frozenset()
    found = {reach for effect in entry.effects for reach in _of_effect(effect, entry, place)}
    if entry.role in CHECKING and not any(reach.role is entry.role for reach in found):  # only its name tells
        found.add(Reach(entry.role, place.cwd, _language(Effect(Does.UNKNOWN), entry)))
    return frozenset(found)


def only_checks(entry: ScoredCommand) -> bool:
    """Tell whether the command ends by itself and rewrites no source. Tests may start a server for their own use."""
    unwanted = {Does.FIX, Does.FORMAT, Does.PUBLISH, *([] if entry.role is Role.TEST else [Does.SERVE])}
    checks = (effect for effect in entry.effects if roles.role_of(effect) in CHECKING)
    runs_hooks = any(e.tool and e.tool.name in languages.listed("may_rewrite") for e in entry.effects)
    is_typecheck_alone = entry.role is Role.TYPECHECK and not entry.task  # one hook, called by its name
    return not (
        unwanted & {effect.does for effect in entry.effects}
        or any(map(roles.never_ends_or_rewrites, checks))
        or (runs_hooks and not is_typecheck_alone)
    )


def _finds_no_tests(entry: ScoredCommand, place: Place) -> bool:
    """Tell whether a package merely has a test tool at hand, and no file for it to run."""
    is_bare = entry.role is Role.TEST and place.cwd != "." and not (entry.task or entry.seen_commands)
    files = (path.removeprefix(f"{place.cwd}/") for path in place.repository.under(place.cwd))
    return is_bare and not any(kind_of(path) is Kind.TEST for path in files)


def _of_effect(effect: Effect, entry: ScoredCommand, place: Place) -> Iterator[Reach]:
    role = Role.TEST if effect.does is Does.TEST else roles.role_of(effect)
    if role not in CHECKING:
        return
    # A glob or Go's `./...` stands for the folder that it starts in.
    words = (word for before, word in pairwise(effect.words) if not re.search("ignore|exclude", before))
    paths = (posixpath.normpath(posixpath.join(effect.folder, re.sub(r"[^/]*(\*|\.\.\.).*", "", w))) for w in words)
    repository = place.repository
    named = [path for path in paths if path != effect.folder and (repository.has(path) or repository.under(path))]
    # The settings beside it do not narrow it.
    named = [path for path in named if (posixpath.dirname(path) or ".") != effect.folder or not _is_settings(path)]
    for path in named if effect.folder and named else [effect.folder]:
        yield Reach(role, path, _language(effect, entry), effect.partial)


def _is_settings(path: str) -> bool:
    return bool(posixpath.splitext(path)[1]) and kind_of(path) is Kind.CONFIG


def _language(effect: Effect, entry: ScoredCommand) -> str:
    """Name the language that the tool is for, or else that of the program, or of its task runner."""
    if effect.tool and effect.tool.ecosystem:
        return effect.tool.ecosystem
    programs, known = (*effect.words[:1], entry.run.partition(" ")[0]), languages.languages()
    return next((each.name for p in programs for each in known if p in (each.name, *each.get("test_programs"))), "")
