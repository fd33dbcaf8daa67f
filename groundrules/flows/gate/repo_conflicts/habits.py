"""What a project does by habit: the tools that it clearly works with, and the words that it uses."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from groundrules.evidence import languages, technologies
from groundrules.evidence.technologies import Technology
from groundrules.flows.gate.context import RepoContext
from groundrules.flows.gate.repo_conflicts.stances import taken_up
from groundrules.flows.gate.repo_conflicts.usage import usage
from groundrules.model.evidence import DISPUTED, Citation, Field
from groundrules.model.gate import Precedent, Quote
from groundrules.text.patterns import lazy

CLEAR_SHARE = 0.8

_TOOLS = ("package manager", "test framework", "build tool")
_WRITTEN_IN = (
    r"(?i)\b(?:writ\w+|implement\w*|build|built|code)\b.* in {0}\b|\b(?:an?|new) {0} (?:script|module|service)"
)
_ENTRY = lazy(r"(?P<term>.+) \(avoid: (?P<others>.+)\)")
_SAY = lazy(
    r"(?i)\b(?:say|use the (?:term|word)|call (?:it|them)(?: an?)?) [\"“`]?(?P<term>[\w -]{2,30}?)[\"”`]?,? "
    r"(?:not|never|instead of|rather than) (?P<others>[^.;]+)"
)


class Departure(NamedTuple):
    asked: str
    usual: str
    quote: Quote


def rival_tools(text: str, repo_context: RepoContext) -> Iterator[tuple[Technology, Departure]]:
    for wanted in taken_up(text):
        is_language = wanted.family == "language" and re.search(_WRITTEN_IN.format(re.escape(wanted.name)), text)
        usual = _language(repo_context) if is_language else _tools(repo_context).get(wanted.family)
        if usual and usual[0] != wanted.name and not usage(repo_context).of(wanted):
            yield wanted, Departure(wanted.name, usual[0], Quote(usual[1], f"the project uses {usual[0]}"))


def shunned_words(text: str, repo_context: RepoContext) -> Iterator[Departure]:
    """A sentence that has both words tells two things apart."""
    prose = re.sub(r"`[^`]*`", "", text).lower()
    for word, term, precedent in _glossary(repo_context):
        if word in prose and term.lower() not in prose and re.search(rf"\b{re.escape(word)}s?\b", prose):
            yield Departure(word, term, Quote(precedent.citation, precedent.text))


@functools.lru_cache(maxsize=4)
def _tools(repo_context: RepoContext) -> dict[str, tuple[str, Citation]]:
    """For each job, the only tool that the project has for it."""
    found: dict[str, dict[str, Citation]] = {}
    for fact in repo_context.evidence.all(Field.STACK, Field.MANAGER):
        tool = technologies.named(fact.value)
        if tool and tool.family.endswith(_TOOLS) and fact.citations and fact.detail != DISPUTED:
            found.setdefault(tool.family, {}).setdefault(tool.name, fact.citations[0])
    return {family: next(iter(tools.items())) for family, tools in found.items() if len(tools) == 1}


def _language(repo_context: RepoContext) -> tuple[str, Citation] | None:
    files = {language: usage(repo_context).files_in(language) for language in languages.merged("names")}
    language = max(files, key=lambda language: len(files[language]))
    is_clear = len(files[language]) > CLEAR_SHARE * sum(map(len, files.values()))
    return (language, Citation(files[language][0])) if is_clear else None


@functools.lru_cache(maxsize=4)
def _glossary(repo_context: RepoContext) -> list[tuple[str, str, Precedent]]:
    entries = [(m, p) for p in repo_context.conventions if (m := _ENTRY.fullmatch(p.text) or _SAY.search(p.text))]
    defined = {match["term"].lower() for match, _ in entries}
    return [
        (word, match["term"], precedent)
        for match, precedent in entries
        for other in re.split(r",? or |[,;/] ?", match["others"])
        if len(word := other.strip(' "“”`').lower()) > 2 and word not in defined
    ]
