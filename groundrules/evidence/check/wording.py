"""Tells from a path's spelling, or from the words around it, that it is not meant to exist."""

import functools
import re

from groundrules.evidence import languages, rules
from groundrules.evidence.check.mentions import Mention
from groundrules.text.negation import NOT, is_prohibition

_OTHER_SUFFIXES = r"csproj|sh|ps1|mdx?|rst|txt|jsonc?|ya?ml|toml|ini|cfg|xml|sql|proto|css|scss|html|gradle"


@functools.cache
def suffix() -> str:
    """Return a pattern for the suffixes that make a word a file's name."""
    return rf"(?:{rules.any_of(languages.code_suffixes())}|\.(?:{_OTHER_SUFFIXES}))"


def is_file_name(word: str) -> bool:
    return bool(re.search(rf"\w{suffix()}$", word))


def is_placeholder(path: str) -> bool:
    return bool(rules.matches("check.placeholder", path))


def is_output(path: str) -> bool:
    return bool(rules.matches("check.output", path))


def is_known_absent(mention: Mention) -> bool:
    """Tell whether the text says that the path is gone, is generated, or must not be made."""
    is_forbidden = mention.is_warned_against and rules.matches("check.forbids_making", mention.before)
    is_forbidden = is_forbidden or (
        is_prohibition(mention.lead) and rules.matches("check.forbids_making", mention.before.strip() or mention.lead)
    )
    # In "use a, not `b`" the path is the other of two.
    is_forbidden = is_forbidden or re.search(rf"(?i)[,—–(] *{NOT}(?: in)? $", mention.before)
    return bool(is_forbidden or rules.matches("check.is_absent", f"{mention.lead} {_around(mention)}"))


def is_meant(mention: Mention) -> bool:
    """Tell whether the text presents the thing as there to be used: not as forbidden, nor as gone."""
    return not (mention.is_warned_against or is_known_absent(mention))


def may_be_absent(mention: Mention) -> bool:
    """Tell whether the path may be an example, something to be made, a branch or another repository's file."""
    return bool(rules.matches("check.not_there_yet", f"{mention.lead} {_around(mention)}")) or is_example(mention)


def is_to_be_made(mention: Mention) -> bool:
    return bool(rules.matches("check.not_there_yet", mention.before))


def is_example(mention: Mention) -> bool:
    return bool(rules.matches("check.example", f"{mention.lead} {mention.before}"))


def _around(mention: Mention) -> str:
    return mention.context.replace(mention.text, "")
