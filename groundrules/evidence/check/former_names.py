"""Asks the history whether the code had a name when the instructions took it up, and what it is called now."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from groundrules.evidence import guard, rules
from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.kinds import Kind, kind_of
from groundrules.evidence.repository import Repository
from groundrules.evidence.search import symbols, words
from groundrules.system import git, git_history, git_names
from groundrules.text.encoding import skim

MAX_COMMITS = 6
MAX_FILES = 600  # old versions, in all; one commit may take half
COMPARED_LINES = 3  # of a definition, to know it again under another name


class Former(NamedTuple):
    path: str  # the file that had it
    text: str  # of that file, then


def find(repository: Repository, noted: Sequence[tuple[str, str]]) -> dict[str, Former]:
    """Look for each pair of a page and a name that it notes. The first pairs are served first."""
    wanted = {name for _, name in noted}
    homes: dict[str, Former] = {}
    with contextlib.suppress(git.GitError):  # there is no commit yet
        for path, data in _old_files(repository, noted) if noted else ():
            text = skim(data)
            defined = {name for name, _ in symbols.definitions(path, data)} | set(_settings(text))
            homes = dict.fromkeys(wanted & defined, Former(path, text)) | homes
    return homes


def _old_files(repository: Repository, noted: Sequence[tuple[str, str]]) -> Iterator[tuple[str, bytes]]:
    """Yield the source files that held the names when those were noted. Only a changed file can have lost one."""
    root = repository.root
    wanted = {name for _, name in noted}
    written: dict[str, str] = {}  # the oldest commit that wrote each name
    for commit, text in git_names.additions(root, {page for page, _ in noted}):
        in_code = " ".join(line for line in text.split("\n") if "`" in line)
        written |= dict.fromkeys(wanted.intersection(re.findall(r"\w+", in_code)), commit)
    stems = set(words.all_stems(wanted))
    seen: set[str] = set()
    for commit in list(dict.fromkeys(["HEAD", *(written.get(name, "HEAD") for _, name in noted)]))[:MAX_COMMITS]:
        if len(seen) >= MAX_FILES:
            return
        blobs = git_names.replaced_blobs(root, commit)
        ranked = sorted((-_likeness(path, stems), blob) for blob, path in blobs.items() if blob not in seen)
        own = (blob for _, blob in ranked if _is_own_code(blobs[blob]))
        ids = list(islice(own, min(MAX_FILES // 2, MAX_FILES - len(seen))))
        seen.update(ids)
        with contextlib.suppress(git.GitError):  # a partial clone lacks one
            ids = git_names.blobs_with_words(root, wanted, ids)
            found = zip(ids, git_history.contents(root, ids), strict=True)
            yield from ((blobs[blob], data) for blob, data in found if data and len(data) <= guard.MAX_FILE_BYTES)


def _likeness(path: str, stems: set[str]) -> float:
    """Return the share of the words in a file's name that the wanted names have too."""
    own = words.stems(path.rpartition("/")[2].partition(".")[0])
    return len(stems.intersection(own)) / (len(own) + 1)


def _is_own_code(path: str) -> bool:
    is_code = path[path.rfind(".") :] in symbols.patterns()
    return is_code and kind_of(path) in (Kind.SOURCE, Kind.TEST) and not guard.is_secret(path)


def _settings(text: str) -> list[str]:
    return re.findall(rules.pattern(rules.entry("check.reads_setting")), text)


def successor(lookup: Lookup, name: str, former: Former) -> str:
    """Return the one word that is new in the file and stands in the name's place, with the same lines around it."""
    path, old = former
    new = lookup.repository.text(path if lookup.repository.has(path) else lookup.destination(path))
    lines = [line.strip() for line in old.split("\n") if line.strip()]
    known, now = set(words.identifiers(old)), "\n".join(line.strip() for line in new.split("\n") if line.strip())
    found: set[str] = set()
    for index in [index for index, line in enumerate(lines) if re.search(rf"\b{name}\b", line)][:COMPARED_LINES]:
        first, *rest = map(re.escape, re.split(rf"\b{name}\b", "\n".join(lines[index : index + COMPARED_LINES])))
        found.update(re.findall(rf"(?m)^{first}(?P<new>\w+)" + "(?P=new)".join(rest), now))
    return found.pop() if len(found) == 1 and not found & known else ""
