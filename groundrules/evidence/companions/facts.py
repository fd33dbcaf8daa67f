"""Turns companions into facts, so that the user can see them, drop one, or tick one as a rule."""

from collections.abc import Iterable, Iterator

from groundrules.evidence.repository import Repository
from groundrules.model.companion import Companion
from groundrules.model.evidence import Citation, Fact, Field
from groundrules.text.display import listing
from groundrules.text.markdown import code

MAX_CANDIDATES = 3


def present(repository: Repository, companions: Iterable[Companion]) -> tuple[Companion, ...]:
    """Keep those whose files are all still there: a merge or the worktree may have removed one."""

    def is_there(name: str) -> bool:
        if repository.has(name) or name in repository.not_checked_out:
            return True
        return "/*" in name and bool(repository.under(name.partition("/*")[0]))

    return tuple(each for each in companions if all(map(is_there, each.names)))


def facts(companions: tuple[Companion, ...]) -> Iterator[Fact]:
    for each in companions:
        detail = f"{'both ways ' if each.both_ways else ''}with {listing([*each.also])}, {_count(each)}"
        yield Fact(Field.COMPANION, each.subject, (Citation.of_commits(each.commits),), detail)
    offered = [each for each in companions if each.is_firm]
    most = len(offered) + MAX_CANDIDATES
    for each in companions:
        if each.is_notable and len(offered) < most and not any(map(each.is_like, offered)):
            offered.append(each)
            cause = f"A new {code(each.when)}" if each.on == "add" else f"A change to {code(each.when)}"
            sentence = f"{cause} usually comes with a change to {listing([*map(code, each.also)])}."
            yield Fact(Field.RULE_CANDIDATE, sentence, (Citation.of_commits(each.commits),), f"seen in {_count(each)}")


def _count(companion: Companion) -> str:
    return f"{companion.held} of {companion.of} commits"
