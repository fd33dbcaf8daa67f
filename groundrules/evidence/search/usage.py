"""Finds every file that uses a definition or a module."""

import posixpath
import re
from collections.abc import Iterator

from groundrules.evidence import rules
from groundrules.evidence.kinds import Kind
from groundrules.evidence.languages import language_of
from groundrules.evidence.search import words
from groundrules.evidence.search.entries import contents
from groundrules.evidence.search.index import Index
from groundrules.model.code import Related
from groundrules.text.encoding import skim

_STANDS_FOR_ITS_FOLDER = ("__init__", "index", "mod")


def of_name(index: Index, name: str, home: str) -> Iterator[Related]:
    """Yield the users of what `home` defines under this name. Without a home, any file that spells it is one.

    A plain word, or a name that is defined twice, counts only in a file that can see the one in `home`. A namesake in
    another language casts no doubt on the files in the language of `home`.
    """
    rivals = {at.path for at in index.definitions(name)} - {home}
    namesakes = [path for path in rivals if home and _kind(index, path) == Kind.SOURCE]
    is_global = name[0].isupper() and home.endswith(tuple(rules.entry("search.needs_no_import")))
    is_telling = words.is_compound(name) or name.startswith("--") or is_global
    edge = r"[\w-]" if name.startswith("--") else r"\w"
    pattern = re.compile(rf"{re.escape(name)}(?<!{edge}{re.escape(name)})(?!{edge})")
    package = _package(index, home) if home and (namesakes or not is_telling) else ""
    for path, text in _holding(index, name, home) if is_telling or home else ():
        if _is_private(name, home, path) or (are_of_two_languages(path, home) and (namesakes or not is_telling)):
            continue
        is_unique = all(are_of_two_languages(path, other) for other in namesakes)
        is_seen = (is_telling and is_unique) or (package and f"{package}.{name}" in text)
        if (match := pattern.search(text)) and (
            is_seen or (path not in rivals and _sees(index, home, path, text, name))
        ):
            verb = "mentions" if _kind(index, path) in (Kind.DOCS, Kind.CONFIG) else "uses"
            yield Related(path, text.count("\n", 0, match.start()) + 1, f"{verb} `{name}`")


def of_file(index: Index, home: str) -> Iterator[Related]:
    """Yield the files that import this one, or that spell out its path."""
    for path, text in _holding(index, _module(home)[0], home) if home in index.ids else ():
        if line := _import_of(index, home, path, text):
            yield Related(path, line, f"imports {home}")
        elif match := re.search(rf"(?<![\w-]){re.escape(home)}(?!\w)", text):
            yield Related(path, text.count("\n", 0, match.start()) + 1, f"mentions {home}")


def are_of_two_languages(path: str, other: str) -> bool:
    """Tell whether both files are code, each in a language of its own. A template or a document may go with any."""
    return len({language_of(path), language_of(other)} - {""}) == 2


def _is_private(name: str, home: str, path: str) -> bool:
    """Tell whether the language hides the name from the file, as Go hides one in lower case from other folders."""
    is_apart = _is_alike(path, home) and posixpath.dirname(path) != posixpath.dirname(home)
    return is_apart and home.endswith(".go") and name[0].islower()


def _holding(index: Index, name: str, home: str) -> Iterator[tuple[str, str]]:
    """Read the other files that spell the name. A changelog tells of the past, so it uses nothing."""
    pieces = words.identifiers(name)
    paths = [f.path for f in index.spelling(pieces) if f.path != home and f.kind != Kind.CHANGELOG] if pieces else []
    return ((path, skim(data)) for path, data in contents(index.root, paths))


def _import_of(index: Index, home: str, path: str, text: str) -> int:
    """Return the line on which `path` imports `home`, or 0. From afar, a common name needs its folder."""
    if are_of_two_languages(path, home):
        return 0
    module, folder = _module(home)
    namesakes = (index.files[n].path for n in index.by_subject[index.files[index.ids[home]].subject])
    is_common = any(other != home and _module(other)[0] == module and _is_alike(other, home) for other in namesakes)
    needs_folder = is_common and folder and posixpath.dirname(path) != folder
    before = rf"\b{re.escape(posixpath.basename(folder))}\b.*" if needs_folder else ""
    wanted = re.compile(rf"{before}(?<![\w-]){re.escape(module)}(?![\w-])")
    lines = enumerate(text.split("\n"), 1)
    return next((n for n, line in lines if wanted.search(line[:400]) and _is_import(line)), 0)


def _module(path: str) -> tuple[str, str]:
    """Return the name under which a file is imported, and the folder that holds that name."""
    folder, name = posixpath.split(path)
    stem = name.partition(".")[0]
    if folder and (stem in _STANDS_FOR_ITS_FOLDER or path.endswith(".go")):
        return posixpath.split(folder)[::-1]
    return stem, folder


def _package(index: Index, home: str) -> str:
    """Return the name that stands before those of `home` where another file uses them."""
    declared = (re.search(rb"(?m)^package (\w+)$", data) for _, data in contents(index.root, [home]))
    return next((match[1].decode() for match in declared if match), _module(home)[0])


def _sees(index: Index, home: str, path: str, text: str, name: str) -> bool:
    """Tell whether `path` imports `home`, or the name from a folder above it, or needs no import as its neighbour."""
    is_beside = posixpath.dirname(path) == posixpath.dirname(home) and _is_alike(path, home)
    if is_beside and home.endswith(tuple(rules.entry("search.shared_by_folder"))):
        return True
    lines = (set(words.identifiers(line)) for line in text.split("\n") if name in line and _is_import(line))
    folders = {*home.split("/")[:-1]}
    return any(name in names and names & folders for names in lines) or bool(_import_of(index, home, path, text))


def _is_import(line: str) -> bool:
    return bool(rules.matches("search.imports", line[:400]))


def _is_alike(path: str, other: str) -> bool:
    return posixpath.splitext(path)[1] == posixpath.splitext(other)[1]


def _kind(index: Index, path: str) -> int:
    return index.files[index.ids[path]].kind
