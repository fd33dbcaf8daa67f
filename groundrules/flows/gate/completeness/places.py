"""Where in the repository a request might belong."""

from typing import NamedTuple

from groundrules.flows.gate.completeness.vocabulary import subjects
from groundrules.flows.gate.context import RepoContext
from groundrules.model.code import Related
from groundrules.plans.paths import is_prose, is_test

_RIVAL = 0.5  # the score from which a second file is as likely as the first


class Places(NamedTuple):
    files: list[Related]
    is_solid: bool


def places(text: str, repo_context: RepoContext) -> Places:
    """Scores are relative, so a match is solid only if it has no rival and also holds most of the text's words."""
    wanted = subjects(text)
    found = repo_context.search.about(text, 6) if wanted and repo_context.tree.files else []
    held = {
        each: _held(wanted, each.path, repo_context)
        for each in found
        if not (is_prose(each.path) or is_test(each.path))
    }
    files = [each for each, count in held.items() if count]
    if not files:
        return Places([], False)
    best, *others = files
    has_rival = any(each.score >= _RIVAL * best.score for each in others)
    return Places(files, not has_rival and 2 * held[best] >= len(wanted))


def _held(stems: frozenset[str], path: str, repo_context: RepoContext) -> int:
    content = f"{path} {repo_context.text(path)}".lower()
    return sum(stem in content for stem in stems)
