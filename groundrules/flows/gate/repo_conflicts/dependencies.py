"""Finds packages that a request brings in against a rule on new dependencies."""

import functools
import re
import sys
from collections.abc import Iterator, Sequence

from groundrules.flows.gate import rewording
from groundrules.flows.gate.context import RepoContext
from groundrules.flows.gate.repo_conflicts import rule_questions
from groundrules.flows.gate.repo_conflicts.requested import is_denied
from groundrules.flows.gate.repo_conflicts.rule_index import by_folder, decision_index
from groundrules.flows.gate.repo_conflicts.technology_choices import taken_up
from groundrules.flows.gate.repo_conflicts.usage import usage
from groundrules.flows.gate.word_lists import word_list
from groundrules.flows.gate.wording import by_subject, few
from groundrules.model.gate import Finding, GateOption, Severity, WrittenRule
from groundrules.model.request import Statement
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


def findings(statements: Sequence[Statement], folders: Sequence[str], repo_context: RepoContext) -> Iterator[Finding]:
    rules = [rule for folder in folders for rule in _rules(repo_context, folder)]
    found = [(s, name) for s in (statements if rules else ()) for name in _new_dependencies(s.text, repo_context)]
    found = [(statement, name) for statement, name in found if not decision_index(repo_context).adopts(name)]
    for name, group in by_subject("conventions-dependency", found, lambda pair: pair[1]):
        rule = max(rules, key=_is_absolute)
        is_absolute = _is_absolute(rule)
        named = few({package.lower(): f"`{package}`" for _, package in reversed(group)}.values())
        adding = tuple(dict.fromkeys(statement for statement, _ in group))
        kept = (
            rewording.with_other_technology(adding, group[0][1])
            if len({name.lower() for _, name in group}) == 1
            else ()
        )
        yield Finding(
            name,
            Severity.MAJOR if is_absolute else Severity.MINOR,
            "conventions",
            f"The request adds {named}, but a rule stands against new dependencies. May it be added?",
            rule_questions.evidence((statement, rule_questions.quote_of(rule)) for statement in adding),
            f"The approach differs with and without {named}, and so do the slices.",
            (
                GateOption(
                    "keep", f"Do without {named}{rule_questions.dropping(adding, kept)}", retracts=adding, rewrites=kept
                ),
                GateOption("overturn", f"Add {named} as an exception"),
            ),
            f"{named} is added although {rule.citation.path} {'forbids' if is_absolute else 'discourages'} "
            "new dependencies.",
            replaces=adding,
        )


@functools.lru_cache(maxsize=64)
def _rules(repo_context: RepoContext, folder: str) -> list[WrittenRule]:
    return list(filter(_is_about_dependencies, by_folder(repo_context)[folder]))


def _is_about_dependencies(rule: WrittenRule) -> bool:
    text = rule.text
    is_lifted = re.search(r"(?i)\bunless\b.{0,30}\b(?:request|ask|told)", text)
    return not is_lifted and bool(_NO_DEPENDENCIES.search(text) or _ASK_FIRST.search(text))


def _is_absolute(rule: WrittenRule) -> bool:
    """Tell whether the rule forbids them outright, and does not only want a reason or a word first."""
    return not re.search(r"(?i)\b(?:ask|discuss|without|unless|avoid|try|prefer|possible|justif\w+)\b", rule.text)


def _new_dependencies(text: str, repo_context: RepoContext) -> list[str]:
    code = usage(repo_context)
    names = [match[1] for adds in _ADDS for match in adds.finditer(text) if not is_denied(text, match.start())]
    names += [t.name for t in taken_up(text) if t.family.endswith("library") and t.name != "Fetch" and not code.of(t)]
    own = {*word_list("no_package"), *sys.stdlib_module_names, repo_context.evidence.name.lower()}
    new = [name for name in names if name.lower() not in own and not code.declares(name)]
    return [name for name in new if not any(f"/{name}/" in f"/{path}" for path in code.sources)]
