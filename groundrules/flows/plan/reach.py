"""Holds what the repository says of one slice's words: its files, their users, and what makes a change there risky."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from groundrules.evidence import rules
from groundrules.evidence.kinds import Kind, kind_of
from groundrules.evidence.search.priors import priors
from groundrules.flows.plan.design import Design
from groundrules.flows.plan.scope import remembered
from groundrules.model.code import Related
from groundrules.model.evidence import Field
from groundrules.model.request import Kind as Said
from groundrules.plans import paths
from groundrules.plans.file import FOLDER
from groundrules.plans.footprint import STRONG, Footprints, members_in, without_idle_tests
from groundrules.plans.paths import Tree
from groundrules.request import extra_tasks
from groundrules.request.wording import says
from groundrules.text import globs
from groundrules.text.encoding import skim
from groundrules.text.markdown import code, code_spans
from groundrules.text.negation import negates_next
from groundrules.text.patterns import lazy

MANY_USERS = 10
_MIGRATION = lazy(r"(?i)\bmigrations?\b")
_MAX_DOCUMENTS = 2
_MAX_BACKGROUND = 30  # sentences
_COPIES = 16  # the matches among which a file with the request's own text is looked for


@dataclass(frozen=True)
class Reach:
    design: Design
    work: str  # what is to be done
    story: str  # all that the request says of it
    spared: tuple[str, ...]  # the files and folders to leave alone, each with a closing slash
    is_writing: bool
    is_whole: bool  # it is all of the request

    @property
    def footprints(self) -> Footprints:
        return footprints_of(self.design)

    @cached_property
    def related(self) -> list[Related]:
        """List the files worth offering: the footprint, then the weaker guesses."""
        return [*self.footprint.values(), *(each for each in self._likely if each.path not in self.footprint)]

    @cached_property
    def footprint(self) -> dict[str, Related]:
        """Map each path to its reason. One step says little, so its guesses must also fit the whole, or be strong."""
        found = self._searched.of(self.work, self.story, self._may_name)
        if self.is_writing and self._asks_for(Kind.DOCS) and all(kind_of(each.path) is not Kind.DOCS for each in found):
            found += [each for each in self._likely if kind_of(each.path) is Kind.DOCS][:1]
        found = [each for each in found if each.path not in self._of_other_steps]
        if self.is_whole or self.is_writing or all(each.is_sure for each in found):
            return {each.path: each for each in found}
        shared = whole(self.design).footprint
        kept = [each for each in found if each.is_sure or each.path in shared or each.score >= STRONG]
        best = [] if any(each.is_sure or paths.is_code(each.path) for each in kept) else found[:1]
        return {each.path: each for each in without_idle_tests([*best, *kept])}

    @cached_property
    def files(self) -> list[str]:
        """List the files to change. A test that only covers them is left to the slice's tests."""
        wants_tests = self._asks_for(Kind.TEST)
        found = [
            path for path, each in self.footprint.items() if each.is_sure or wants_tests or not paths.is_test(path)
        ]
        is_aside = not (self.is_writing or says("mentions_documents", self.work)) and all(map(paths.is_prose, found))
        guesses = [path for path in found if self.is_guess(path)]
        # Code does not go into a document, and shared words say little of which document is meant.
        dropped = guesses if is_aside else guesses[_MAX_DOCUMENTS:] if self.is_writing else []
        return [path for path in found if path not in dropped]

    @cached_property
    def users(self) -> dict[str, tuple[str, list[Related]]]:
        """Map each name that the work mentions to the file that defines it, and to the other files that use it."""
        members = members_in(self.work)
        homes = {name: home for name, home in self.footprints.definitions(self.work).items() if name in members}
        found = ((name, home.path, self.design.subject.search.users(name, home.path)) for name, home in homes.items())
        return {name: (path, [each for each in users if self._may_name(each.path)]) for name, path, users in found}

    @cached_property
    def moved(self) -> set[str]:
        """Give the files that follow a rename or a move."""
        return {each.path for each in self.footprints.users_of_moved(self.work)}

    def is_guess(self, path: str) -> bool:
        return path in self.footprint and not self.footprint[path].is_sure

    def leading(self, files: Sequence[str]) -> list[str]:
        """Keep the files that are no guesses, or else the best guess. Nothing is concluded from the others."""
        return [path for path in files if not self.is_guess(path)] or list(files[:1])

    def schemas(self, files: Sequence[str]) -> list[str]:
        """Keep the migrations, and the files that migrations or other code are made from."""
        named = [path for fact in self.design.evidence.all(Field.MIGRATION) for path in code_spans(fact.detail)]
        return [
            path
            for path in files
            if paths.is_code(path)
            and (rules.matches("stores.schema", path) or any(globs.covers(each, path) for each in named))
        ]

    def is_of_the_store(self, files: Sequence[str]) -> bool:
        """Tell whether one of the files belongs to the project's main store."""
        stored = [path for store in self.design.subject.stores[:1] for path in store.paths]
        return any(globs.covers(place, path) for place in stored for path in files)

    def adds_migration(self, files: Sequence[str]) -> bool:
        """Tell whether work on the store names a migration, whose file does not exist yet."""
        is_named = any(not negates_next(self.work[: each.start()]) for each in _MIGRATION.finditer(self.work))
        return is_named and self.is_of_the_store(files)

    def hazards(self, files: Sequence[str]) -> Iterator[str]:
        """Say what else leans on the names that these files define."""
        public = {path for each in self.design.subject.entry_points if each.key == "api" for path in each.paths}
        for name, (home, users) in self.users.items():
            if home not in files:
                continue
            callers = [each.path for each in users if paths.is_code(each.path)]
            if len(callers) >= MANY_USERS:
                yield f"{code(name)} is used in {len(callers)} other files"
            exporters = [path for path in (home, *callers) if path in public and not name.startswith("_")]
            if exporters:
                yield f"{code(name)} is public, through {exporters[0]}"

    @cached_property
    def _of_other_steps(self) -> set[str]:
        """Give the files that only other steps name, if this one names its own. History would tie them to both."""
        own = [] if self.is_whole else self.design.subject.tree.asked_for_in(self.work)
        if not any(map(paths.is_code, own)):
            return set()
        homes = (home.path for home in self.footprints.definitions(self.work).values())
        return _named_by_steps(self.design).difference(own, self.moved, homes)

    @property
    def _searched(self) -> Footprints:
        return _of_documents(self.design) if self.is_writing else self.footprints

    @property
    def _likely(self) -> list[Related]:
        found = self.design.subject.search.likely(self.story, self._searched.hidden)
        return [each for each in found if self._may_name(each.path)]

    def _asks_for(self, kind: Kind) -> bool:
        return priors(self.story.partition("\n")[0])[kind] > 0

    def _may_name(self, path: str) -> bool:
        return path not in self._searched.hidden and not f"{path}/".startswith(self.spared)


@remembered
def of(design: Design, work: str, story: str, spared: tuple[str, ...], is_writing: bool, is_whole: bool) -> Reach:
    return Reach(design, work, story, spared, is_writing, is_whole)


@remembered
def background(design: Design) -> str:
    """Give the opening of the request, without the sentences that name code or a file."""
    texts = (each.text for each in design.request.statements if not extra_tasks.names(each.text))
    return "\n".join(islice(texts, _MAX_BACKGROUND))


@remembered
def _named_by_steps(design: Design) -> set[str]:
    return set(design.subject.tree.asked_for_in("\n".join(step.text for step in design.request.all(Said.STEP))))


def whole(design: Design) -> Reach:
    """Look the whole request up."""
    text = design.request.text or "\n".join(goal.text for goal in design.goals)
    return of(design, text, text, (), False, True)


@remembered
def _of_documents(design: Design) -> Footprints:
    every = footprints_of(design)
    others = (path for path in every.tree.files if kind_of(path) not in (Kind.DOCS, Kind.CHANGELOG))
    return replace(every, hidden=every.hidden.union(others))


@remembered
def footprints_of(design: Design) -> Footprints:
    """Hide the request, the documents beside it or in a hidden folder, the instruction files and earlier plans."""
    tree, evidence = design.subject.tree, design.evidence
    own = {source.name for source in (*design.request.sources, *design.subject.background)}
    own |= {file.path for file in evidence.instructions}
    for text in (source.text for source in design.request.sources if source.name not in tree.files):  # it was piped
        matches = (each.path for each in design.subject.search.about(text, _COPIES) if paths.is_prose(each.path))
        own |= {path for path in matches if skim(design.subject.read(path) or b"").split() == text.split()}
    folders = {_shelf_of(source.name, tree) for source in design.request.sources} - {"", "doc", "docs"}  # a manual
    beside = (".", *(f"{folder}/" for folder in folders))
    plans = (f"{FOLDER}/", ".planning/", posixpath.splitext(design.path)[0] + ".")
    hidden = (p for p in tree.files if p in own or p.startswith(plans) or (p.startswith(beside) and paths.is_prose(p)))
    is_empty = design.subject.phase is not None and not evidence.all(Field.MANIFEST, Field.PACKAGE)  # just kicked off
    return Footprints(tree, design.subject.search, evidence, tree.files if is_empty else frozenset(hidden))


def _shelf_of(path: str, tree: Tree) -> str:
    """Return the file's folder, or the one above where that holds others like it, as in `specs/002-export/spec.md`."""
    folder, name = posixpath.split(path)
    above = posixpath.dirname(folder)
    alike = (other for other in tree.files if other != path and other.endswith(f"/{name}"))
    return above if above and any(other.startswith(f"{above}/") for other in alike) else folder
