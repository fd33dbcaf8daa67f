"""Conventions that put something off limits: paths, and new dependencies."""

import fnmatch
import functools
import posixpath
import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from groundrules.flows.gate.case import Ground
from groundrules.flows.gate.grounds.asks import clause_before, is_denied
from groundrules.flows.gate.grounds.disputes import cited
from groundrules.flows.gate.grounds.rulebook import by_folder
from groundrules.flows.gate.grounds.stances import taken_up
from groundrules.flows.gate.grounds.usage import usage
from groundrules.model.evidence import Field
from groundrules.model.gate import Precedent, Quote

FILES = "Files: "

_PATH = re.compile(r"(?<![\w./:@*-])(?:\./)?([\w.*@-]*(?:/[\w.*@-]*)+|[\w*-][\w.*-]*\.[a-z]\w*)")
_HANDS_OFF = re.compile(
    r"(?i)\b(?:never|not|don['’]t|avoid)(?: be| ever)?(?: manually| directly| hand)?[ -]"
    r"(?:edit|modif[yi]|touch|chang)\w*|\boff[- ]limits\b"
)
_ONLY_PART = re.compile(
    r"(?i)\b(?:unless|except|without|if|when|existing|applied|merged|released|only|just|version|sections?|blocks?)\b"
)
_RULE_END = re.compile(r"(?i)[;—(]| [-–] |\. |,? \b(?:instead|because|run|edit|use|change|modify|update|they|it)\b")
_EDITS = re.compile(
    r"(?i)\b(?:edit|change|modify|update|patch|fix|rewrite|touch|alter|tweak|extend|refactor|hand-edit)"
    r"(?: (?:the|file|generated|vendored))* `?$"
    r"|\b(?:add|append|insert|put|write|implement|edit|change|modify|update|patch|fix|rename|set|correct|define)\b"
    r"(?:(?!\b(?:like|as|defined|found|described|shown|used|listed|declared|according)\b).)*"
    r" (?:in|to|into|of|under|inside)"
    r"(?: the)?(?: file| generated| vendored)? `?$|^in `?$"
)
_BY_TOOL = re.compile(r"(?i)\b(?:re-?generat|generat(?:e|ing|or)\b|re-?build|re-?run|codegen|re-?vendor|upstream|sync)")
_NO_DEPENDENCIES = re.compile(
    r"(?i)\b(?:no|zero|(?:never|not|don['’]t|avoid)(?: (?:add|introduc|pull|bring)\w*(?: in)?)|avoid)"
    r"(?: (?:an?|any|new|extra|more|additional|external|runtime|production|third-party))*[ -]"
    r"(?:dependenc|deps\b|(?<=party )(?:librar|package)|(?<=new )(?:librar|package))(?!y (?:inj|cyc|upg|upd|typ|on\b))"
    r"|\b(?:standard library|stdlib) only\b|\bonly (?:use )?the standard library"
)
_ASK_FIRST = re.compile(r"(?i)\b(?:ask|discuss)\b.{0,40}\bbefore (?:you )?add\w* (?:an? |any |new )*dependenc")
_PACKAGE = r"`?(@?[a-zA-Z][\w./-]*\w)`?"
_ADDS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b(?:add|use|using|install|introduce|pull in|with|via) the {_PACKAGE} (?:\w+ )?"
        r"(?:library|package|crate|gem|dependency)\b",
        rf"\b(?:add|install|introduce) {_PACKAGE} (?:as an? (?:\w+ ){{0,2}}dependency|to (?:the |our )?"
        r"(?:\w+ )?(?:dependencies|`?(?:requirements\.txt|Gemfile|go\.mod)))",
        rf"\b(?:add|introduce|take) an? (?:\w+ )?dependency(?: on|:|,) {_PACKAGE}",
        rf"\b(?:pip install|npm (?:install|i)|(?:yarn|pnpm|uv|cargo|poetry|bundle) add|go get) {_PACKAGE}",
    )
)
_NO_PACKAGE = frozenset({"standard", "same", "existing", "new", "current", "client", "core", "shared", "main", "own"})


class Fence(NamedTuple):
    pattern: str
    quote: Quote

    @property
    def is_made(self) -> bool:
        """By a tool, from something that may be edited."""
        return bool(re.search(r"(?i)generat|output|built", self.quote.text))

    def holds(self, path: str) -> bool:
        pattern = self.pattern.replace("**/", "*").rstrip("/")
        if "/" not in pattern and "*" in pattern:
            return fnmatch.fnmatchcase(posixpath.basename(path), pattern)
        return fnmatch.fnmatchcase(path.rstrip("/"), pattern) or fnmatch.fnmatchcase(path, f"{pattern}/*")


def fenced_edits(text: str, ground: Ground) -> Iterator[tuple[str, Fence]]:
    """The paths that the sentence would have edited by hand, though they are not to be."""
    for match in _PATH.finditer(text):
        word = match[1].rstrip(".")
        path = ground.tree.find(word) or word
        fence = next((fence for fence in _fences(ground) if fence.holds(path)), None)
        if not fence or is_denied(text, match.start()):
            continue
        # What a tool writes belongs in a slice's list of files, since it does change.
        is_listed = text.startswith(FILES) and not fence.is_made
        if is_listed or _EDITS.search(f"{clause_before(text, match.start()).strip(' `')} "):
            yield path, fence


def is_by_tool(text: str) -> bool:
    return bool(_BY_TOOL.search(text))


@functools.lru_cache(maxsize=4)
def _fences(ground: Ground) -> list[Fence]:
    found = [
        Fence(ground.tree.find(path) or _below(folder, path), cited(precedent))
        for folder, precedents in by_folder(ground).items()
        for precedent in precedents
        for path in _forbidden_paths(precedent.text)
    ]
    for fact in ground.evidence.all(Field.GENERATED, Field.VENDORED):
        found += [Fence(fact.value, Quote(place, f"{fact.value} is {fact.field}")) for place in fact.citations]
    return found


def _below(folder: str, path: str) -> str:
    return path if path.startswith((f"{folder}/", "*")) else posixpath.join(folder, path.lstrip("/"))


def _forbidden_paths(text: str) -> list[str]:
    """Those right after the prohibition, else the one that it is about. Any other is where to edit instead."""
    if not (match := _HANDS_OFF.search(text)):
        return []
    before, after = text[: match.start()], text[match.end() :]
    lead, colon, listed = after.partition(": ")
    after = _RULE_END.split(listed if colon and not _PATH.search(lead) else after)[0]
    if _ONLY_PART.search(f"{before} {lead} {after}"):
        return []
    is_whole = re.match(
        r"(?i)(?:\W|\b(?:the|any|anything|files?|code|generated|vendored|in|under|inside|by|hand|directly)\b)*$",
        after[: first.start()] if (first := _PATH.search(after)) else "x",
    )
    paths = _PATH.findall(after) if is_whole else [] if first else _PATH.findall(before)[:1]
    return [path.rstrip(".") for path in paths if re.search(r"\w", path)]


@functools.lru_cache(maxsize=64)
def dependency_rules(ground: Ground, folder: str) -> list[Precedent]:
    return list(filter(_is_about_dependencies, by_folder(ground)[folder]))


def _is_about_dependencies(precedent: Precedent) -> bool:
    text = precedent.text
    is_lifted = re.search(r"(?i)\bunless\b.{0,30}\b(?:request|ask|told)", text)
    return not is_lifted and bool(_NO_DEPENDENCIES.search(text) or _ASK_FIRST.search(text))


def is_absolute(precedent: Precedent) -> bool:
    """Not one that only wants a reason or a word first."""
    return not re.search(r"(?i)\b(?:ask|discuss|without|unless|avoid|try|prefer|possible|justif\w+)\b", precedent.text)


def new_dependencies(text: str, ground: Ground) -> list[str]:
    code = usage(ground)
    names = [match[1] for adds in _ADDS for match in adds.finditer(text) if not is_denied(text, match.start())]
    names += [t.name for t in taken_up(text) if t.family.endswith("library") and t.name != "Fetch" and not code.of(t)]
    own = {*_NO_PACKAGE, *sys.stdlib_module_names, ground.evidence.name.lower()}
    new = [name for name in names if name.lower() not in own and not code.declares(name)]
    return [name for name in new if not any(f"/{name}/" in f"/{path}" for path in code.sources)]
