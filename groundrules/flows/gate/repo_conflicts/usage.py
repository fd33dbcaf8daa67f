"""Tells what the code is already built with."""

import functools
import posixpath
import re
import sys

from groundrules.evidence import languages
from groundrules.evidence.kinds import Kind, kind_of
from groundrules.evidence.technologies import Technology
from groundrules.flows.gate.context import RepoContext
from groundrules.model.evidence import Citation, Field
from groundrules.text.patterns import lazy

MAX_MANIFESTS = 60
_COMPOSE = lazy(r"(^|/)(docker-)?compose\.ya?ml$")
_PACKAGE = lazy(r"[a-z][\w.-]*")


class Usage:
    def __init__(self, repo_context: RepoContext) -> None:
        self._repo_context = repo_context

    @functools.cached_property
    def sources(self) -> list[str]:
        return sorted(path for path in self._repo_context.tree.files if kind_of(path) is Kind.SOURCE)

    @functools.cached_property
    def by_suffix(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self.sources:
            found.setdefault(posixpath.splitext(path)[1], []).append(path)
        return found

    @functools.cached_property
    def _declared(self) -> dict[str, Citation]:
        """Index every word of the manifests, whole and in its parts."""
        facts = self._repo_context.evidence.all(Field.STACK, Field.MANAGER)
        found = {fact.value.lower(): fact.citations[0] for fact in facts if fact.citations}
        manifests = sorted(
            (path for path in self._repo_context.tree.files if languages.is_manifest(path) or _COMPOSE.search(path)),
            key=lambda path: (path.count("/"), path),
        )
        for path in [path for path in manifests if kind_of(path) <= Kind.CONFIG][:MAX_MANIFESTS]:
            for number, line in enumerate(self._repo_context.text(path).lower().split("\n"), 1):
                for word in () if "description" in line else _PACKAGE.findall(line):
                    for name in (word, *re.split(r"[._-]", word)):
                        found.setdefault(name, Citation(path, number))
        return found

    def declares(self, package: str) -> Citation | None:
        return self._declared.get(package.lower().rpartition("/")[2])

    def files_in(self, language: str) -> list[str]:
        suffixes = languages.merged("names")[language]["suffixes"]
        return [path for suffix in suffixes for path in self.by_suffix.get(suffix, ())]

    def of(self, technology: Technology) -> Citation | None:
        if technology.family == "language":
            return next(map(Citation, self.files_in(technology.name)), None)
        for trace in technology.traces:
            if found := self.declares(trace) or self._imported(trace):
                return found
        return None

    def _imported(self, module: str) -> Citation | None:
        """Find an import of one of Python's own modules, which are in no manifest."""
        if module not in sys.stdlib_module_names:
            return None
        imports = lazy(rf"(?m)^(import {module}$|from {module} import (?!mock))")
        for path, _ in self._repo_context.search.mentions(module, 10):
            if match := imports.search(text := self._repo_context.text(path)):
                return Citation(path, text.count("\n", 0, match.start()) + 1)
        return None


@functools.lru_cache(maxsize=4)
def usage(repo_context: RepoContext) -> Usage:
    return Usage(repo_context)
