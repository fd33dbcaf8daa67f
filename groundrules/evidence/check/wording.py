"""Signs, in a path's spelling or in the words around it, that it is not meant to exist."""

from groundrules.evidence import rules
from groundrules.evidence.check.mentions import Mention


def is_placeholder(path: str) -> bool:
    return bool(rules.matches("check.placeholder", path))


def is_output(path: str) -> bool:
    return bool(rules.matches("check.output", path))


def is_known_absent(mention: Mention) -> bool:
    """The text says that it is gone, is generated, or must not be made."""
    is_forbidden = mention.is_warned_against and rules.matches("check.forbids_making", mention.before)
    return bool(is_forbidden or rules.matches("check.is_absent", _around(mention)))


def may_be_absent(mention: Mention) -> bool:
    """An example, something to be made, or a branch or another repository's file."""
    return bool(
        rules.matches("check.not_there_yet", _around(mention)) or rules.matches("check.example", mention.before)
    )


def _around(mention: Mention) -> str:
    return mention.context.replace(mention.text, "")
