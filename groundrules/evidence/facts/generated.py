"""Finds files whose first lines say that they are generated, and gathers them into a few paths."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from operator import methodcaller

from groundrules.evidence import languages, rules
from groundrules.evidence.guard import read_heads
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation, Fact, Field
from groundrules.text.encoding import skim
from groundrules.text.patterns import lazy

MAX_FILES = 1000
HEAD_BYTES = 1200

_RUNS_ON = lazy(r"\b(?:this|the|an?|of|in)[ \t]*\r?\n\Z")  # then the next line does not open a sentence
_CODE = lazy(r"(?m)^(import|from|const|let|class|def|defmodule|func|fn|use|export|describe|final|void)\b")
_COMMAND = lazy(r"""(?i)\b(?:run|running|via|with|by|using)[\s#/*:]+[`'"]([\w./-][^`'"\n]{2,60})[`'"]""")
_GENERATED_FOLDER = lazy(r"(?i)(^|/)_*gen(erated)?_*$")
_GLOB = lazy(r"[._](pb\.gw|pb2_grpc|[a-z]+_test|[a-z0-9]+)\.\w+$")


def detect(repository: Repository) -> Iterator[Fact]:
    found: dict[str, tuple[Citation, str]] = {}
    for path, data in read_heads(repository.root, _to_look_at(repository), HEAD_BYTES):
        if "enerated" in (head := skim(data)) or "ENERATED" in head:
            claim = rules.matches("facts.claims_generated", head)
            is_heading = path.endswith(".md") and claim and claim[1] != "<!--"
            if (
                claim
                and not (is_heading or _RUNS_ON.search(head[: claim.start()]))
                and rules.matches("facts.forbids_edits", head)
                and not _CODE.search(head, 0, claim.start())
            ):
                found[path] = Citation(path, head.count("\n", 0, claim.start()) + 1), _regenerator(repository, head)
    groups: dict[str, list[str]] = {}
    for path in found:
        groups.setdefault(_widest(repository, path, found), []).append(path)
    for pattern, paths in sorted(groups.items(), key=lambda group: -len(group[1])):
        commands = Counter(found[path][1] for path in paths)
        yield Fact(Field.GENERATED, pattern, (found[paths[0]][0],), commands.most_common(1)[0][0])
    yield from _readmes(repository)


def _suffixes() -> tuple[str, ...]:
    return (*languages.code_suffixes(), ".ini", ".md")


def _to_look_at(repository: Repository) -> list[str]:
    """Choose the files to read: telling names first, then the rest from the top down, as far as the budget goes."""
    suffixes = _suffixes()
    top_down = sorted(repository.files, key=methodcaller("count", "/"))
    sources = list(islice((path for path in top_down if path.endswith(suffixes)), MAX_FILES + 1))
    if len(sources) > MAX_FILES:
        telling = (path for path in repository.files if "gen" in path or "pb" in path or ".g." in path)
        likely = [path for path in telling if path.endswith(suffixes)][: MAX_FILES // 2]
        sources = likely + sources[: MAX_FILES - len(likely)]
    return [path for path in sorted(set(sources)) if not rules.matches("facts.not_our_files", path)]


def _widest(repository: Repository, path: str, found: dict[str, tuple[Citation, str]]) -> str:
    """Return the widest folder or pattern that takes in this file and none that is written by hand."""
    parts, extension, by_extension = path.split("/"), posixpath.splitext(path)[1], ""
    for depth in range(1, len(parts)):
        folder = "/".join(parts[:depth])
        inside = repository.under(folder)
        if 1 < len(inside) <= 4 * len(found):
            files = [other for other in inside if not other.endswith(("README.md", "__init__.py", "/.gitignore"))]
            if _GENERATED_FOLDER.search(folder):  # its data files have no place for a header
                files = [other for other in files if other.endswith(_suffixes())]
            if len(files) > 1 and all(other in found for other in files):
                return f"{folder}/"
            alike = [other for other in inside if other.endswith(extension)]
            beside = {posixpath.dirname(other) for other in alike}
            if not by_extension and len(alike) > 1 and folder in beside and all(other in found for other in alike):
                by_extension = f"{folder}/{'**/' if len(beside) > 1 else ''}*{extension}"
                if len(beside) > 1:
                    return by_extension
    if suffix := _GLOB.search(posixpath.basename(path)):
        alike = repository.ending_in(suffix[0])
        if len(alike) > 1 and all(other in found or rules.matches("facts.not_our_files", other) for other in alike):
            return f"*{suffix[0]}"
    return by_extension or path


def _readmes(repository: Repository) -> Iterator[Fact]:
    """Find the READMEs that terraform-docs writes a part of, and those that helm-docs makes from a template."""
    if any(name.endswith(".tf") for name in repository.children(".")):
        cited = repository.cite("README.md", rules.pattern(rules.entry("facts.generated_block")))
        if cited.line:
            yield Fact(Field.GENERATED, f"README.md#{repository.lines('README.md')[cited.line - 1]}", (cited,))
    charts = [f"{up}/{name}" for up in ("charts", "helm") for name in repository.children(up)]
    for folder in ("", *charts):
        if repository.has(template := f"{folder}README.md.gotmpl"):
            yield Fact(Field.GENERATED, f"{folder}README.md", (Citation(template),))


def _regenerator(repository: Repository, head: str) -> str:
    """Return a command that the header quotes, if it is one that can be typed."""
    quoted = [match[1] for match in _COMMAND.finditer(head)]
    for command in reversed(quoted):
        if repository.has(path := os.path.normpath(command)) and repository.is_executable(path):
            return f"./{path}"
        if re.match(rf"({rules.any_of(languages.listed('toolchain'))}|\./\S+) \S", command):
            return "go generate ./..." if command == "go generate" else command
    return ""
