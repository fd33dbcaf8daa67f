"""Tells an English instruction from a statement. Every function takes text that `inline.folded` gave."""

import functools

from groundrules.request.wording import pattern, says, table


@functools.cache
def known() -> frozenset[str]:
    return _listed("work") | _listed("use") | _listed("other")


@functools.cache
def _listed(group: str) -> frozenset[str]:
    return frozenset(table("verbs")[group].split())


def verb(words: str) -> str:
    """Return the verb of an instruction, or nothing for a sentence such as "export button is broken"."""
    if not (match := pattern("instruction").search(words)) or match[1] not in known():
        return ""
    first, second, third = match.groups("")
    if second in ("failed", "broken") and first not in _listed("often_nouns") and says("plural", third):
        return first  # "retry failed jobs"
    is_subject = (
        says("verb_after_subject", second)
        or second in _listed("not_an_object")
        or (first in _listed("often_nouns") and second in _listed("fault_nouns"))
        or (
            first not in _listed("take_a_clause")
            and second not in ("what", "which", "the", "a")
            and says("verb_after_subject", third)
        )
    )
    return "" if is_subject else first


def is_work(words: str) -> bool:
    """Tell whether the words are an instruction to change a program."""
    return verb(words) in _listed("work")


def is_use(words: str) -> bool:
    """Tell whether the words are an instruction to operate a program."""
    return verb(words) in _listed("use")
