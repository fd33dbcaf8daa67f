"""Finds in the code what a request names."""

import builtins
import difflib
import functools
import posixpath
import re
import sys
from collections.abc import Iterator

from groundrules.evidence.kinds import Kind, kind_of
from groundrules.evidence.search import symbols
from groundrules.flows.gate.context import CheckContext
from groundrules.flows.gate.repo_conflicts.declarations import DECLARES, MAX_FILES, PARAMETER, declared
from groundrules.flows.gate.repo_conflicts.names import Name
from groundrules.flows.gate.repo_conflicts.usage import usage
from groundrules.flows.gate.word_lists import term_list
from groundrules.model.evidence import Citation
from groundrules.model.gate import Quote
from groundrules.plans.paths import is_prose
from groundrules.text.patterns import lazy
from groundrules.text.words import terms

NEAR = 0.72

_OWNER = lazy(r"(?m)^[ \t]*(?:\w+ )*(?:class|impl|struct|interface|trait|module|object)\b.*|^func \(.*?\)")
_COMMAND = lazy(r"(?m)^.*(?:add_parser|\.(?:sub)?command|Use:|\tName: ).*")
_TYPE = lazy(r"\s*+(?:\w+ ){0,4}(?:class|struct|interface|enum|module|defmodule) ")  # it may stand in a namespace
_STUB = lazy(r'(?i)not ?implemented|unimplemented|\btodo\b|\A\s*(?:async )?def [^\n]*:\s+(?:""".*"""\s+)?pass\b')
_PARENT = lazy(r"(?<!root)(?:Cmd|Command)\s*\.command\([^\n]*$")
_WORDS = lazy(r"[A-Z]?[a-z0-9]+|[A-Z]+(?![a-z])")


class Lookup:
    def __init__(self, context: CheckContext) -> None:
        self._repo_context = context.repo_context
        self._request = context.request
        self._names = {posixpath.basename(source.name) for source in context.request.sources}
        own = (context.repo_context.tree.find(source.name) for source in context.request.sources)
        self._own = {path for path in own if path}
        self._folders = {posixpath.dirname(path) for path in self._own}
        self._texts = {source.text.strip() for source in context.request.sources}

    @functools.cached_property
    def _named_code(self) -> set[str]:
        return {path for path in self._repo_context.tree.named_in(self._request.text) if kind_of(path) is Kind.SOURCE}

    def declarations(self, name: Name) -> list[Quote]:
        """Find the name in the product's own code. A namesake in a test or an example is nothing to reuse."""
        if name.sort == "file":
            path = self._repo_context.tree.find(name.text)
            first = (
                self._repo_context.text(path).strip().partition("\n")[0]
                if path and not self._is_request_file(path)
                else ""
            )
            return [Quote(Citation(path, 1), first[:100])] if first else []
        places = (
            self._repo_context.search.definitions(name.parts[-1])
            if name.sort == "symbol"
            else declared(name, self._repo_context)
        )
        return [self._quote(place) for place in places if kind_of(place.path) is Kind.SOURCE][:MAX_FILES]

    def spelt(self, described: Name) -> Name | None:
        """Find the name that plain words spell. One word is chance, unless its sort is given or it has its own file."""
        snake, *_, kebab = forms = _spellings(described.text)
        for form in forms if described.sort == "symbol" else [f"--{kebab}" if described.sort == "flag" else kebab]:
            found = self.declarations(described._replace(text=form))
            found = [each for each in found if described.sort != "symbol" or not self.is_member(each)]
            files = {_flat(posixpath.basename(each.citation.path)) for each in found if each.citation}
            if found and (described.noun or "_" in snake or snake in files):
                return described._replace(text=form)
        return None

    def is_member(self, found: Quote) -> bool:
        """Tell whether a definition stands inside another, as a method does."""
        path, line = found.citation or Citation("")
        text = "".join(self._repo_context.text(path).split("\n")[(line or 1) - 1 : line])
        return bool(re.match(r"\s|func \(", text)) and not _TYPE.match(text)

    def is_in_place(self, name: Name, found: Quote) -> bool:
        """Tell whether it stands in the class, the command or the file where the request wants it."""
        path, line = found.citation or Citation("")
        if name.sort == "file":
            # A data file that the code names may be one that the product is to write for its users.
            is_output = kind_of(path) is not Kind.SOURCE and any(
                kind_of(place.path) is Kind.SOURCE
                for place in self._repo_context.search.mentions(posixpath.basename(path))
            )
            return (path == name.text or "/" in name.text) and not is_output
        above = "\n".join(self._repo_context.text(path).split("\n")[:line])
        is_nested = name.sort == "command" and bool(_PARENT.search(above[-200:]))
        if files := self._repo_context.tree.named_in(name.place):
            return path in files and not is_nested
        if name.sort == "flag" and not name.place and self._named_code and path not in self._named_code:
            return False
        has_parent = name.sort == "command" and name.place not in ("", self._repo_context.evidence.name)
        if has_parent and not terms(name.place):
            return False  # its parent has too common a name to look for
        wanted = (
            terms(f"{name.place} {' '.join(name.parts[-2:-1])}")
            - term_list("no_place")
            - terms(self._repo_context.evidence.name)
        )
        is_member = name.sort == "symbol" and self.is_member(found)
        if not wanted:
            return not is_nested and (not is_member or (len(terms(name.text)) > 1 and name.noun != "function"))
        owners = (
            (_COMMAND if name.sort == "flag" else _OWNER).findall(above) if is_member or name.sort == "flag" else []
        )
        owner = re.split(r"\(\w|\bextends\b|\bimplements\b", owners[-1])[0] if owners else ""
        return wanted <= terms(f"{path} {owner} {found.text if name.sort == 'flag' else ''}")

    def is_stub(self, found: Quote) -> bool:
        path, line = found.citation or Citation("")
        return bool(_STUB.search("\n".join(self._repo_context.text(path).split("\n")[(line or 1) - 1 :][:4])[:2000]))

    def is_in_our_folders(self, path: str) -> bool:
        tree = self._repo_context.tree
        return bool(tree.find(path)) or ("/" in path and tree.has(posixpath.dirname(path)))

    def is_known(self, name: Name) -> bool:
        """Tell whether the repository has any trace of it, or it plainly belongs to something else."""
        if name.sort == "file":
            base = posixpath.basename(name.text)
            is_there = any(f"/{path}".endswith(f"/{name.text}") for path in self._repo_context.tree.files)
            is_code = posixpath.splitext(base)[1] in usage(self._repo_context).by_suffix
            return is_there or not is_code or self._is_mentioned(name.text)
        if name.sort == "route":
            words = re.findall(r"[A-Za-z]\w+", re.sub(PARAMETER, "", name.text))
            return not words or self._is_mentioned(words[-1])
        *owners, last = name.parts
        if owners and not self._repo_context.search.definitions(owners[-1]):
            return True
        if last in sys.stdlib_module_names or hasattr(builtins, last) or last.startswith("__"):
            return True
        forms = _spellings(last) if name.sort != "symbol" else [f"--{_spellings(last)[-1]}"]
        if last.startswith("--no-"):
            forms.append(last.removeprefix("--no-").replace("-", "_"))
        return any(map(self._is_mentioned, (last, *forms)))

    def near(self, name: Name) -> list[tuple[str, Citation]]:
        """List what the author may have meant, the likeliest first."""
        known = dict(self._candidates(name))
        wanted = posixpath.basename(name.text) if name.sort == "file" else name.parts[-1]

        def likeness(other: str) -> float:
            other = posixpath.basename(other)
            shared = len(terms(other) & terms(wanted)) / (len(terms(other) | terms(wanted)) or 1)
            return max(difflib.SequenceMatcher(None, _flat(other), _flat(wanted)).ratio(), 0.5 + 0.7 * shared)

        opening = _flat(wanted)[:3]
        alike = [o for o in known if terms(o) & terms(wanted) or _flat(posixpath.basename(o)).startswith(opening)]
        ranked = sorted((-likeness(other), other) for other in alike[:200])
        return [(other, known[other]) for score, other in ranked[:2] if -score >= NEAR]

    def _candidates(self, name: Name) -> Iterator[tuple[str, Citation]]:
        if name.sort == "file":
            paths = usage(self._repo_context).by_suffix.get(posixpath.splitext(name.text)[1], ())
            yield from ((path, Citation(path)) for path in paths)
            return
        related = [found.path for found in self._repo_context.search.about(" ".join(_WORDS.findall(name.text)), 6)]
        for path in (path for path in related if kind_of(path) is Kind.SOURCE):
            text = self._repo_context.text(path)
            if name.sort == "symbol":
                yield from ((found, Citation(path, line)) for found, line in symbols.definitions(path, text.encode()))
            else:
                line, position = 1, 0
                for match in re.finditer(DECLARES[name.sort].format(r"([\w/{}:<>-]+)"), text, re.MULTILINE):
                    found = ("--" if name.sort == "flag" else "") + match[match.lastindex or 0]
                    line, position = line + text.count("\n", position, match.end()), match.end()
                    yield found, Citation(path, line)

    def _is_mentioned(self, word: str) -> bool:
        search = self._repo_context.search
        return any(not self._is_request_file(p.path) for limit in (1, MAX_FILES) for p in search.mentions(word, limit))

    def _is_request_file(self, path: str) -> bool:
        """Tell whether the file is the request itself, or a document beside it."""
        if path in self._own or (is_prose(path) and posixpath.dirname(path) in self._folders - {""}):
            return True
        return is_prose(path) and (
            posixpath.basename(path) in self._names or self._repo_context.text(path).strip() in self._texts
        )

    def _quote(self, place: Citation) -> Quote:
        lines = self._repo_context.text(place.path).split("\n")
        return Quote(place, "".join(lines[(place.line or 1) - 1 : place.line]).strip()[:100])


def _spellings(name: str) -> list[str]:
    """Write the name in snake, camel, Pascal and kebab case."""
    words = [word.lower() for word in _WORDS.findall(name)]
    pascal = "".join(word.capitalize() for word in words)
    return list(dict.fromkeys(["_".join(words), pascal[:1].lower() + pascal[1:], pascal, "-".join(words)]))


def _flat(name: str) -> str:
    return re.sub(r"[\W_]", "", posixpath.splitext(name)[0]).lower()
