"""Turns companions into facts, so that the user can see them, drop one, or tick one as a rule."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence

from groundrules.evidence import rules
from groundrules.evidence.companions import worth
from groundrules.evidence.repository import Repository
from groundrules.model.companion import MAX_FIRM, Companion
from groundrules.model.evidence import Citation, Fact, Field
from groundrules.text import globs
from groundrules.text.display import listing
from groundrules.text.markdown import code

MAX_CANDIDATES = 3
MIN_EDITS = 8  # files that were edited together less often mostly just belong to one feature
MANY_PEERS, BEYOND_CHANCE = 6, 12  # files of one kind in a folder, and the commits that show two of them to be a pair


def sifted(repository: Repository, companions: Iterable[Companion], known: Sequence[Fact]) -> tuple[Companion, ...]:
    """Keep those whose files are all still there, and leave firm only the first few that add to the known facts."""

    def is_there(name: str) -> bool:
        if repository.has(name) or name in repository.not_checked_out:
            return True
        return "/*" in name and bool(repository.under(name.partition("/*")[0]))

    generated = [fact.value for fact in known if fact.field is Field.GENERATED]
    told: set[str] = set()  # generated folders that have their line
    writes_migrations = any(fact.field is Field.MIGRATION and fact.detail for fact in known)
    kept: list[Companion] = []
    for each in (each for each in companions if all(map(is_there, each.names))):
        made = tuple(name for name in each.names if any(globs.covers(pattern, name) for pattern in generated))
        made += tuple(name for name in each.also if name not in made and rules.matches("companions.bundle", f"/{name}"))
        folders = {folder for folder in generated if folder.endswith("/") and each.also[0].startswith(folder)}
        is_said = each.when in made or not told.isdisjoint(folders)
        is_said |= writes_migrations and any(map(_is_migration, each.names))
        is_said |= all(rules.matches("companions.built", f"/{name}") for name in each.names)
        is_said |= any(map(worth.is_translation, each.names if each.on == "change" else each.also))
        is_notable = each.is_notable and not is_said and (bool(made) or not _is_chance(repository, each))
        firm = [other for other in kept if other.is_firm]
        is_firm = each.is_firm and is_notable and len(firm) < MAX_FIRM and not any(map(each.is_like, firm))
        told |= folders if is_firm else set()
        kept.append(each._replace(is_notable=is_notable, is_firm=is_firm, generated=made))
    return tuple(sorted(kept, key=lambda each: not each.is_firm))


def facts(companions: tuple[Companion, ...]) -> Iterator[Fact]:
    for each in companions:
        detail = f"{'both ways ' if each.both_ways else ''}with {listing([*each.also])}, {_count(each)}"
        yield Fact(Field.COMPANION, each.subject, (Citation.of_commits(each.commits),), detail)
    offered = [each for each in companions if each.is_firm]
    most = len(offered) + MAX_CANDIDATES
    for each in companions:
        is_worth_asking = each.is_notable and not each.generated and (each.on == "add" or each.held >= MIN_EDITS)
        if is_worth_asking and len(offered) < most and not any(map(each.is_like, offered)):
            offered.append(each)
            cause = f"A new {code(each.when)} file" if each.on == "add" else f"A change to {code(each.when)}"
            sentence = f"{cause} usually comes with a change to {listing([*map(code, each.also)])}."
            yield Fact(Field.RULE_CANDIDATE, sentence, (Citation.of_commits(each.commits),), f"seen in {_count(each)}")


def _is_migration(path: str) -> bool:
    folders = (path[:end] for end, character in enumerate(path) if character == "/")
    return any(map(rules.matcher(rules.entry("candidates.places")["migrations"]), folders))


def _is_chance(repository: Repository, companion: Companion) -> bool:
    """Tell whether the files are a few among many of their kind in one folder, such as translations."""
    (folder, suffix), *others = {(posixpath.dirname(name), posixpath.splitext(name)[1]) for name in companion.names}
    if others or "*" in companion.when or companion.held >= BEYOND_CHANCE:
        return False
    return sum(name.endswith(suffix) for name in repository.children(folder or ".")) >= MANY_PEERS


def _count(companion: Companion) -> str:
    return f"{companion.held} of {companion.of} commits"
