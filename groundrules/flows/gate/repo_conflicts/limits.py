"""The paths that are not to be edited by hand."""

import functools
import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from groundrules.flows.gate.context import RepoContext
from groundrules.flows.gate.repo_conflicts.asks import clause_before, is_denied
from groundrules.flows.gate.repo_conflicts.disputes import cited
from groundrules.flows.gate.repo_conflicts.rulebook import by_folder
from groundrules.flows.gate.word_lists import phrases
from groundrules.model.evidence import Field
from groundrules.model.gate import Quote
from groundrules.text import globs
from groundrules.text.negation import DO_NOT
from groundrules.text.patterns import lazy

FILES = "Files: "
SUBJECT_WORDS = 5

_PATH = lazy(r"(?<![\w./:@*-])(?:\./)?([\w.*@-]*(?:/[\w.*@-]*)+|[\w*-][\w.*-]*(?<!\b[ie])\.[a-z]\w*)")
_HANDS_OFF = lazy(
    rf"(?i)\b(?:{DO_NOT}|not)(?: be| ever)?(?: manually| directly| hand)?[ -]"
    r"(?:edit|modif[yi]|touch|chang)\w*|\boff[- ]limits\b"
)
_RULE_END = lazy(
    r"(?i)[;—(]| [-–] |\. |,? \b(?:instead|because|run|edit|use|change|modify|update|they|it (?:is|will)|it's)\b"
    r"| (?:is|are|as) "
)
_NO_OBJECT = lazy(
    r"(?i)(?:\W|\b(?:the|any|anything|files?|code|folder|directory|generated|vendored|in|under|inside|by|hand|directly"
    r"|manually|and|or|them|these|it|yourself)\b)*"
)
_EDITS = lazy(
    r"(?i)\b(?:edit|change|modify|update|patch|fix|rewrite|touch|alter|tweak|extend|refactor|hand-edit)"
    r"(?: (?:the|file|generated|vendored)){0,4} `?$"
    r"|\b(?:add|append|insert|put|write|implement|edit|change|modify|update|patch|fix|rename|set|correct|define)\b"
    r"(?:(?!\b(?:like|as|defined|found|described|shown|used|listed|declared|according)\b).)*"
    r" (?:in|to|into|of|under|inside)"
    r"(?: the)?(?: file| generated| vendored)? `?$|^in `?$"
)
_BY_TOOL = lazy(r"(?i)\b(?:re-?generat|generat(?:e|ing|or)\b|re-?build|re-?run|codegen|re-?vendor|upstream|sync)")


class Fence(NamedTuple):
    pattern: str
    quote: Quote
    is_rule: bool = False  # someone wrote it down; the others are only seen to be generated or vendored

    @property
    def is_made(self) -> bool:
        """By a tool, from something that may be edited."""
        return bool(re.search(r"(?i)generat|output|built", self.quote.text))

    def holds(self, path: str) -> bool:
        return globs.covers(self.pattern, path)


def fenced_edits(text: str, repo_context: RepoContext) -> Iterator[tuple[str, Fence]]:
    """The paths that the sentence would have edited by hand, though they are not to be."""
    for match in _PATH.finditer(text):
        word = match[1].rstrip(".")
        path = repo_context.tree.find(word) or word
        fence = next((fence for fence in _fences(repo_context) if fence.holds(path)), None)
        if not fence or is_denied(text, match.start()):
            continue
        # What a tool writes belongs in a slice's list of files, since it does change, unless a rule forbids it.
        is_listed = text.startswith(FILES) and (fence.is_rule or not fence.is_made)
        if is_listed or _EDITS.search(f"{clause_before(text, match.start()).strip(' `')} "):
            yield path, fence


def is_by_tool(text: str) -> bool:
    return bool(_BY_TOOL.search(text))


@functools.lru_cache(maxsize=4)
def _fences(repo_context: RepoContext) -> list[Fence]:
    found = [
        Fence(repo_context.tree.find(path) or _below(folder, path), cited(precedent), is_rule=True)
        for folder, precedents in by_folder(repo_context).items()
        for precedent in precedents
        for path in _forbidden_paths(precedent.text)
    ]
    for fact in repo_context.evidence.all(Field.GENERATED, Field.VENDORED):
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
    if phrases("only_a_part").search(f"{before} {lead} {after}"):
        return []
    if not _NO_OBJECT.fullmatch(_PATH.sub("", after)):
        return []  # it is about a part of the file, or about something else
    subject = _PATH.search(before)
    is_subject = subject and len(before[: subject.start()].split()) <= SUBJECT_WORDS
    paths = _PATH.findall(after) or ([subject[1]] if subject and is_subject else [])
    return [path.rstrip(".") for path in paths if re.search(r"\w", path)]
