"""Tells from a path's spelling, or from the words around it, that it is not meant to exist."""

from groundrules.evidence import rules
from groundrules.evidence.check.mentions import Mention


def is_placeholder(path: str) -> bool:
    return bool(rules.matches("check.placeholder", path))


def is_output(path: str) -> bool:
    return bool(rules.matches("check.output", path))


def is_known_absent(mention: Mention) -> bool:
    """Tell whether the text says that the path is gone, is generated, or must not be made."""
    is_forbidden = mention.is_warned_against and rules.matches("check.forbids_making", mention.before)
    return bool(is_forbidden or rules.matches("check.is_absent", _around(mention)))


def may_be_absent(mention: Mention) -> bool:
    """Tell whether the path may be an example, something to be made, a branch or another repository's file."""
    return bool(
        rules.matches("check.not_there_yet", _around(mention)) or rules.matches("check.example", mention.before)
    )


def _around(mention: Mention) -> str:
    return mention.context.replace(mention.text, "")
