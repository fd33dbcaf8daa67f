"""Rules against new dependencies, and the packages that a sentence would bring in."""

import functools
import re
import sys

from groundrules.flows.gate.context import RepoContext
from groundrules.flows.gate.repo_conflicts.asks import is_denied
from groundrules.flows.gate.repo_conflicts.rulebook import by_folder
from groundrules.flows.gate.repo_conflicts.stances import taken_up
from groundrules.flows.gate.repo_conflicts.usage import usage
from groundrules.flows.gate.word_lists import word_list
from groundrules.model.gate import Precedent
from groundrules.text.negation import DO_NOT
from groundrules.text.patterns import lazy

_NO_DEPENDENCIES = lazy(
    rf"(?i)(?:(?:^\W*|[;:] |\b(?:add|must have|keep|we have) )(?:no|zero)|\b(?:{DO_NOT}|not)"
    r"(?: (?:add|introduc|pull|bring)\w*(?: in)?)|\bavoid)"
    r"(?: (?:an?|any|new|extra|more|additional|external|runtime|production|third-party))* "
    r"(?:dependenc|deps\b|(?<=party )(?:librar|package)|(?<=new )(?:librar|package))"
    r"(?!(?:y|ies)? (?:inj|cyc|upg|upd|typ|on\b|between|that|from))"
    r"|\b(?:standard library|stdlib) only\b|\bonly (?:use )?the standard library"
)
_ASK_FIRST = lazy(r"(?i)\b(?:ask|discuss)\b.{0,40}\bbefore (?:you )?add\w* (?:an? |any |new )*dependenc")
_PACKAGE = r"`?(@?[a-zA-Z][\w./-]*\w)`?"
_ADDS = tuple(
    lazy(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b(?:add|use|using|install|introduce|pull in|with|via) the {_PACKAGE} (?:\w+ )?"
        r"(?:library|package|crate|gem|dependency)\b",
        rf"\b(?:add|install|introduce) {_PACKAGE} (?:as an? (?:\w+ ){{0,2}}dependency|to (?:the |our )?"
        r"(?:\w+ )?(?:dependencies|`?(?:requirements\.txt|Gemfile|go\.mod)))",
        rf"\b(?:add|introduce|take) an? (?:\w+ )?dependency(?: on|:|,) {_PACKAGE}",
        rf"\b(?:pip install|npm (?:install|i)|(?:yarn|pnpm|uv|cargo|poetry|bundle) add|go get) {_PACKAGE}",
    )
)


@functools.lru_cache(maxsize=64)
def dependency_rules(repo_context: RepoContext, folder: str) -> list[Precedent]:
    return list(filter(_is_about_dependencies, by_folder(repo_context)[folder]))


def _is_about_dependencies(precedent: Precedent) -> bool:
    text = precedent.text
    is_lifted = re.search(r"(?i)\bunless\b.{0,30}\b(?:request|ask|told)", text)
    return not is_lifted and bool(_NO_DEPENDENCIES.search(text) or _ASK_FIRST.search(text))


def is_absolute(precedent: Precedent) -> bool:
    """Not one that only wants a reason or a word first."""
    return not re.search(r"(?i)\b(?:ask|discuss|without|unless|avoid|try|prefer|possible|justif\w+)\b", precedent.text)


def new_dependencies(text: str, repo_context: RepoContext) -> list[str]:
    code = usage(repo_context)
    names = [match[1] for adds in _ADDS for match in adds.finditer(text) if not is_denied(text, match.start())]
    names += [t.name for t in taken_up(text) if t.family.endswith("library") and t.name != "Fetch" and not code.of(t)]
    own = {*word_list("no_package"), *sys.stdlib_module_names, repo_context.evidence.name.lower()}
    new = [name for name in names if name.lower() not in own and not code.declares(name)]
    return [name for name in new if not any(f"/{name}/" in f"/{path}" for path in code.sources)]
