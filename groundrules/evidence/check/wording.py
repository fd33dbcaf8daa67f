"""Signs, in a path's spelling or in the words around it, that it is not meant to exist."""

import re

from groundrules.evidence.check.mentions import Mention

_PLACEHOLDER = re.compile(
    r"(?i)(^|[/_.-])(foo|bar|baz|xxx+|my|your|some|specific|name|path/to|etc|yyyy|nnn+)([/_.-]|$)"
    r"|(^|/)(test_)?([xyn]|example|file(name)?)([/.]|$)|(^|/)new[_-]|/\d+/?$|\.\.\.|\.[jt]s/"
    r"|(?-i:\b(My|Your|Foo|Xxx|New|Example)[A-Z]|Name\b)"
)
_OUTPUT = re.compile(
    r"(^|/)(dist|build|out|target|coverage|node_modules|\.?venv|bin|obj|tmp|\.git|\.env[\w.]*|__pycache__)(/|$)"
)
_FORBIDS_MAKING = re.compile(
    r"(?i)\b(add|put|place|commit|introduce|use|no|instead of|rather than|formerly|legacy|from)\b"
)
_IS_ABSENT = re.compile(
    r"(?i)\b(removed|deleted|no longer|gone|(is|are) generated)\b"
    r"|(not|never|n't) (\w+ )?(re)?(create|exist)"
)
_NOT_THERE_YET = re.compile(
    r"(?i)\b(creat\w+|generat\w+|outputs?|emit\w*|produces?|writes?|written|saves?d?|if (it )?(exists?|present)"
    r"|optional\w*|ignored|untracked|branch(es)?|repos?|repository|upstream|planned|future"
    r"|new (file|folder|director|module)\w*)\b"
)
_EXAMPLE = re.compile(r"(?i)e\.g|\bexamples?\b|such as|\blike\b|for instance")


def is_placeholder(path: str) -> bool:
    return bool(_PLACEHOLDER.search(path))


def is_output(path: str) -> bool:
    return bool(_OUTPUT.search(path))


def is_known_absent(mention: Mention) -> bool:
    """The text says that it is gone, is generated, or must not be made."""
    is_forbidden = mention.is_warned_against and _FORBIDS_MAKING.search(mention.before)
    return bool(is_forbidden or _IS_ABSENT.search(_around(mention)))


def may_be_absent(mention: Mention) -> bool:
    """An example, something to be made, or a branch or another repository's file."""
    return bool(_NOT_THERE_YET.search(_around(mention)) or _EXAMPLE.search(mention.before))


def _around(mention: Mention) -> str:
    return mention.context.replace(mention.text, "")
