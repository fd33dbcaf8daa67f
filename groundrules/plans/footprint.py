"""Finds the files that a piece of work touches, each with its reason, and tells the sure ones from the guesses."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from groundrules.evidence import rules
from groundrules.evidence.kinds import Kind, kind_of, subject_of
from groundrules.evidence.search.usage import are_of_two_languages
from groundrules.model.code import Related, Search
from groundrules.model.evidence import Evidence, Fact, Field
from groundrules.plans import paths
from groundrules.plans.paths import Tree
from groundrules.text import globs
from groundrules.text.markdown import code, code_spans
from groundrules.text.negation import negates_next
from groundrules.text.patterns import lazy

MAX_GUESSES = 10
WEAK = 0.1  # a guess of a lower likelihood is left out
BEHIND = 0.35  # and so is one below this share of the best
STRONG = 0.5  # what a guess at other code needs where the work names its own
_ONE_IN = 10  # files may be guessed: in a small repository all files are tied to each other, which says nothing
_MAX_NAMES = 40
_FRAME = "which is in the traceback"
_HEADER_LINES = 10  # where a generated file names its source
_IDENTIFIER = lazy(r"(?:\w+(?:\.|::|#|->))*([^\W\d]\w*|--\w[\w-]*)(?:\(.*\))?")
_QUALIFIER = lazy(r"\b\w{1,80}+(?:\\|::|#|->)(?=\$?\w)")
_BARE_NAME = lazy(r"(?<![\w/-])([^\W\d_][^\W_]{0,80}(?:_|(?<=[a-z])[A-Z])\w++)(?![/-]|\.\w)")


@dataclass(frozen=True)
class Footprints:
    """Looks up what work in one repository touches."""

    tree: Tree
    search: Search
    evidence: Evidence
    hidden: frozenset[str]  # the request itself and other documents of the planning, which no change touches

    def of(self, work: str, story: str, may_name: Callable[[str], bool]) -> list[Related]:
        """Return the files, the sure ones first. `work` says what is to be done, and `story` is all that is said of it.

        `may_name` holds for every file but those that `work` names itself.
        """
        likely = {each.path: each for each in self.search.likely(story, self.hidden) if may_name(each.path)}
        homes = _by_path(home for home in self.definitions(work).values() if may_name(home.path))
        sure = [self._named(path, work, homes.get(path), likely.get(path)) for path in self.tree.asked_for_in(work)]
        sure += (each for each in self.users_of_moved(work) if may_name(each.path))
        ranked = [homes.get(path, each)._replace(score=each.score) for path, each in likely.items()]
        is_placed = any(paths.is_code(each.path) for each in sure)
        guesses = _beside_named(ranked) if is_placed else _in_place_of_named(ranked, homes)
        found = list(_by_path([*sure, *guesses]).values())
        surplus = [each for each in found if paths.is_code(each.path)][max(1, len(self.tree.files) // _ONE_IN) :]
        found = [each for each in found if each.is_sure or each not in surplus]
        companions = self.companions([each for each in found if each.is_sure] or found[:1])
        return without_idle_tests([*_by_path([*found, *(each for each in companions if may_name(each.path))]).values()])

    def definitions(self, text: str) -> dict[str, Related]:
        """Look up the text's names. One that several files define counts only if something picks one of them out."""
        named, found = self.tree.named_in(text), {}
        for name in names_in(text):
            places, owner = self.search.definitions(name), _owner(name, text)
            own = [at for at in places if kind_of(at.path) is Kind.SOURCE and not self.generated(at.path)]
            owned = [at for at in own if owner and self._is_of(at.path, owner)]
            places = [at for at in places if at.path in named] or owned or ([] if owner[:1].isupper() else own)
            places = [at for at in places if subject_of(at.path) == subject_of(name)] or places  # a class and its file
            if len({at.path for at in places}) == 1:
                found[name] = Related(places[0].path, places[0].line or 1, f"defines {code(name)}")
        return found

    def users_of_moved(self, work: str) -> Iterator[Related]:
        """Yield the home and every user of each name or file that the text renames or moves."""
        defined, named = self.definitions(work), self.tree.named_in(work)
        for moved in (*_objects("search.renames", work), *_objects("search.moves", work)):
            files = [path for path in self.tree.named_in(moved) if path in self.tree.files]
            found = [user for path in files for user in self.search.importers(path)]
            for name in () if files else members_in(moved):
                if not (home := defined.get(name)) and _owner(name, moved):
                    continue  # what has that name here is something else
                users = self.search.users(name, home.path if home else "")
                if home and home.path in named:
                    users = [each for each in users if not are_of_two_languages(each.path, home.path)]
                found += [*filter(None, [home]), *users]
            yield from (each._replace(is_sure=True) for each in found)

    def left_out(self, passages: Sequence[str], work: str) -> Iterator[str]:
        """Yield the files and folders that passages on what is out of scope name, each with a closing slash.

        A passage may rule out only some work in a place. So one is passed over that holds a file which the work names,
        and so is a file that defines a name of the work or of the passage.
        """
        if not passages:
            return
        asked_for, defined = self.tree.asked_for_in(work), self.definitions(work)
        for passage in passages:
            homes = {home.path for home in (*defined.values(), *self.definitions(passage).values())}
            for place in self.tree.places_in(passage):
                if place not in homes and not any(globs.covers(place, path) for path in asked_for):
                    yield f"{place}/"

    def companions(self, files: Iterable[Related]) -> Iterator[Related]:
        """Yield what the history shows to change with these files, and what a tool makes from them."""
        kept, has_generated = self.evidence.kept_companions, self.evidence.first(Field.GENERATED)
        for each in files:
            is_new = not self.tree.has(each.path)
            for rule in (rule for rule in kept if rule.is_met_by(each.path, is_new)):
                cause = each.path if each.path in rule.also else rule.subject
                why = f"changed with {cause} in {rule.held} of {rule.of} commits"
                for path in rule.names if rule.both_ways else rule.also:
                    if path in self.tree.files and not paths.is_test(path):
                        yield Related(path, 1, why, is_sure=each.is_sure and rule.is_firm)
            if has_generated and not (is_new or self.generated(each.path)):
                for path, line in self.search.mentions(posixpath.basename(each.path), _MAX_NAMES):
                    if line and line <= _HEADER_LINES and self.generated(path):
                        yield Related(path, line, f"is made from {each.path}", is_sure=each.is_sure)

    def generated(self, path: str) -> Fact | None:
        """Return the fact that says that a tool writes the file."""
        return next((fact for fact in self.evidence.all(Field.GENERATED) if globs.covers(fact.value, path)), None)

    def generator(self, path: str) -> str:
        """Return the command that writes a generated file: the one that it names, or its tool's."""
        recipes, fact = self.evidence.all(Field.RECIPE), self.generated(path)
        changes = [tool["change"] for tool in rules.entry("setup.generators") if path.endswith(tuple(tool["wrote"]))]
        found = [fact.detail if fact else "", *(recipe.value for recipe in recipes if recipe.detail in changes)]
        return next(filter(None, found), "")

    def _is_of(self, path: str, owner: str) -> bool:
        is_in_path = subject_of(owner) in map(subject_of, path.split("/"))
        return is_in_path or any(at.path == path for at in self.search.definitions(owner))

    def _named(self, path: str, work: str, home: Related | None, match: Related | None) -> Related:
        """Point into a named file: at a frame of the traceback, at a definition, or at a name that the work uses."""
        users = (each for name in names_in(work) for each in self.search.users(name, "") if each.path == path)
        place = match if match and _FRAME in match.why else home or next(users, None)
        why = "; ".join(["named in the request", *([place.why] if place else [])])
        return Related(path, place.line if place else 1, why, is_sure=True)


def without_idle_tests(files: Sequence[Related]) -> list[Related]:
    """Leave out each test that is there for a file which is not."""
    chosen = {"", *(each.path for each in files if not paths.is_test(each.path))}
    return [each for each in files if each.path in chosen or each.tied_to in chosen]


def names_in(text: str) -> list[str]:
    """Return the identifiers and flags that fill a code span, and the words that are spelled as only code is."""
    spans = (match[1] for span in code_spans(text) if (match := _IDENTIFIER.fullmatch(span)) and not _is_file(span))
    return list(dict.fromkeys([*spans, *_BARE_NAME.findall(text)]))[:_MAX_NAMES]


def members_in(text: str) -> list[str]:
    """Return the names, without a class that only says whose member is meant, as `Cart` does in `Cart::total`."""
    unqualified = _QUALIFIER.sub("", text)
    return [name for name in names_in(text) if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", unqualified)]


def renamed_in(text: str) -> list[str]:
    """Return the old names of what the text renames."""
    return list(dict.fromkeys(name for each in _objects("search.renames", text) for name in members_in(each)))


def _objects(rule: str, text: str) -> Iterator[str]:
    """Yield the words that the rule captures, unless the text says not to do so."""
    matches = re.finditer(rules.pattern(rules.entry(rule)), text)
    return (next(filter(None, match.groups())) for match in matches if not negates_next(text[: match.start()]))


def _owner(name: str, text: str) -> str:
    """Return the class or module that the text puts before the name, as `Cart` in `Cart.total`."""
    match = re.search(rf"\b(\w{{1,80}}+)(?:\.|::|#|->){re.escape(name)}\b", text)
    return match[1] if match else ""


def _is_file(span: str) -> bool:
    return "." in span and (kind_of(span) is not Kind.CONFIG or span.endswith(paths.DATA))


def _beside_named(ranked: Sequence[Related]) -> list[Related]:
    return [each for each in _likely_enough(ranked) if each.score >= STRONG or paths.is_test(each.path)]


def _in_place_of_named(ranked: Sequence[Related], homes: Mapping[str, Related]) -> list[Related]:
    """Start with the best file that is no test. It is sure if the work names what it defines, or a traceback does."""
    best = [each for each in ranked if not paths.is_test(each.path)][:1]
    best = [each._replace(is_sure=each.path in homes or _FRAME in each.why) for each in best]
    if homes and homes.keys().isdisjoint(each.path for each in (*best, *_likely_enough(ranked))):
        first = next(iter(homes.values()))._replace(score=STRONG)  # a definition outweighs faint words
        return _likely_enough(sorted([first, *ranked], key=lambda each: -each.score))
    return [*best, *_likely_enough(ranked)]


def _likely_enough(ranked: Sequence[Related]) -> list[Related]:
    least = max([WEAK, *(BEHIND * each.score for each in ranked[:1])])
    return [each for each in ranked[:MAX_GUESSES] if each.score >= least]


def _by_path(files: Iterable[Related]) -> dict[str, Related]:
    """Keep the first reason for each file, a sure one before a guess."""
    found: dict[str, Related] = {}
    for each in sorted(files, key=lambda each: not each.is_sure):
        found.setdefault(each.path, each)
    return found
