"""Chooses the line to show for a file that was found, and the most telling reason for it."""

from typing import NamedTuple

from groundrules.evidence.kinds import is_ci
from groundrules.evidence.search import words
from groundrules.evidence.search.history import SimilarCommit
from groundrules.evidence.search.passages import Outline, Passage
from groundrules.evidence.search.query import PROSE, Query
from groundrules.evidence.search.references import Role, Target
from groundrules.model.code import Related

MAX_SUBJECT = 50
NOTABLE = 0.2  # of the weightiest term in the request

_BY_ROLE = {
    Role.NAMED: "named in the request",
    Role.INNERMOST_FRAME: "in the traceback",
    Role.FRAME: "in the traceback",
}


class Declaration(NamedTuple):
    command: str
    line: int


class Findings(NamedTuple):
    outline: Outline
    passage: Passage
    target: Target | None
    commit: SimilarCommit | None
    declaration: Declaration | None


def explain(path: str, findings: Findings, query: Query, weights: dict[str, float]) -> Related:
    outline, passage, target, commit, declaration = findings
    line = outline.best_line(passage, weights)
    if name := _defined(outline, query, weights):
        line, why = outline.definitions[name], f"defines {name}"
    elif declaration:
        line, why = declaration.line, f"declares the command {declaration.command}"
    elif telling := outline.telling_words(passage, weights):
        why = f"mentions {', '.join(telling[:2])}"
    elif shared := [part for name in words.identifiers(path) for part in words.parts(name) if _asked(part, query)]:
        why = f"has {shared[-1]} in its path"
    elif "ci" in query.stems and is_ci(path):
        why = "configures CI"
    elif commit:
        ellipsis = "…" if len(commit.subject) > MAX_SUBJECT else ""
        why = f'changed for "{commit.subject[:MAX_SUBJECT]}{ellipsis}"'
    else:
        why = "referred to in the request" if target else "shares words with the request"
    if target and target.certainty == 1:
        why = _BY_ROLE.get(target.role, why)
    if target and (function := next((name for name in target.beside[::-1] if name in outline.definitions), "")):
        line, why = outline.line_in(function, target.line), f"defines `{function}`, which is in the traceback"
    elif target and 0 < target.line <= outline.line_count and target.role is Role.NAMED:
        line = target.line
    return Related(path, line, why, is_sure=bool(target and target.is_named))


def _defined(outline: Outline, query: Query, weights: dict[str, float]) -> str:
    """Return the weightiest name that the file defines, unless it is likely to match by chance."""

    def worth(name: str) -> float:
        return query.names[name] * sum(weights.get(stem, 0) / query.stems.get(stem, 1) for stem in words.stems(name))

    names = [
        name
        for name, weight in query.names.items()
        if name in outline.definitions and name[:2] != "__" and (words.is_compound(name) or weight >= PROSE)
    ]
    least = NOTABLE * max(weights.values(), default=0)
    return max((name for name in names if worth(name) >= least), key=worth, default="")


def _asked(word: str, query: Query) -> bool:
    return words.stem(word) in query.stems
