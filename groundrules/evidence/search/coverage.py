"""Finds the tests that cover a file: those named after it, and those that use what it defines."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence

from groundrules.evidence import languages, rules
from groundrules.evidence.kinds import Kind, subject_of
from groundrules.evidence.search import symbols, words
from groundrules.evidence.search.entries import contents
from groundrules.evidence.search.index import Index
from groundrules.evidence.search.usage import are_of_two_languages
from groundrules.model.code import Related

MAX_PATHS = 20
MAX_NAMES = 60
WEAKEST = 0.15


def tests_of(index: Index, paths: Sequence[str]) -> list[Related]:
    tests = {number: file.path for number, file in index.files.items() if file.kind == Kind.TEST and file.length}
    clues: dict[str, list[Related]] = defaultdict(list)
    for path, data in contents(index.root, [path for path in paths if path in index.ids][:MAX_PATHS]):
        if index.ids[path] in tests:
            found = [Related(path, 1, "is a test", 3)]
        else:
            found = [*_inline(path, data), *namesakes(index, path), *_users(index, path, data, tests)]
        for clue in found:
            clues[clue.path].append(clue)
    totals = {path: sum(clue.score for clue in found) for path, found in clues.items()}
    best = max(totals.values(), default=0)
    return [
        max(clues[path], key=lambda clue: clue.score)._replace(score=totals[path] / best)
        for path in sorted(totals, key=lambda path: (-totals[path], path))
        if totals[path] >= WEAKEST * best
    ]


def _inline(path: str, data: bytes) -> Iterator[Related]:
    language = languages.language_of(path)
    marker = languages.named(language).get("inline_tests", "") if language else ""
    if marker and (position := data.find(f"\n{marker}".encode())) >= 0:
        yield Related(path, data.count(b"\n", 0, position) + 2, "holds its own tests", 3)


def namesakes(index: Index, path: str) -> Iterator[Related]:
    """Yield the tests that are named after the file. The one in the most similar folder counts most."""
    folders = set(path.split("/")[:-1])
    is_code = index.files[index.ids[path]].kind != Kind.TEST
    for number in index.by_subject.get(subject_of(path), ()) if is_code else ():
        test = index.files[number].path
        is_helper = (
            os.path.basename(test).partition(".")[0] in rules.entry("search.test_helpers") and test.count(".") < 2
        )
        if (
            index.files[number].kind == Kind.TEST
            and not is_helper
            and languages.language_of(test) == languages.language_of(path)
        ):
            likeness = (1 + len(folders.intersection(test.split("/")))) / (1 + len(folders))
            yield Related(test, 1, f"named after {os.path.basename(path)}", 1 + 2 * likeness)


def _users(index: Index, path: str, data: bytes, tests: dict[int, str]) -> Iterator[Related]:
    """Yield the tests that use what the file defines. A name counts for more the fewer files use it."""
    names = dict.fromkeys(name for name, _ in symbols.definitions(path, data) if len(name) > 3 and name[0] != "_")
    used: dict[str, dict[str, float]] = defaultdict(dict)
    for name in list(names)[:MAX_NAMES]:
        postings = index.postings(name.lower())
        if len(postings.defined) <= 2:
            weight = (1 if words.is_compound(name) else 0.3) / (len(postings.names) or 1) ** 0.5
            for number in (tests.keys() & postings.names).difference(postings.defined):
                used[tests[number]][name] = weight
    helpers = rules.entry("search.test_helpers")
    own = (test for test in used if subject_of(test) not in helpers and not are_of_two_languages(test, path))
    totals = {test: sum(used[test].values()) for test in own}
    best = max([1, *totals.values()])
    for test, text in contents(index.root, sorted(totals, key=lambda test: (-totals[test], test))[:8]):
        spaced = f" {words.spaced(text)} ".replace("\n", " \n ")
        for name in sorted(used[test], key=lambda name: -used[test][name]):
            if (position := spaced.find(f" {name} ")) >= 0:
                yield Related(test, spaced.count("\n", 0, position) + 1, f"uses {name}", totals[test] / best)
                break
