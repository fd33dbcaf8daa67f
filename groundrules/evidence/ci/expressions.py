"""Evaluates the `${{ }}` expressions of GitHub Actions, as far as a workflow's own text settles them."""

import functools
import json
import re
from collections import deque
from collections.abc import Mapping
from typing import Any

from groundrules.system.yaml import Scalar
from groundrules.text.patterns import lazy

MAX_LENGTH = 2000

UNKNOWN: Any = object()  # only a run can tell, as with a secret or another step's output

_EMBEDDED = lazy(r"\$\{\{((?:[^}']|'[^']*+'|\}(?!\}))*+)\}\}")
_TOKEN = lazy(r"'(?:[^']|'')*+'|[\w*-]+(?:\.[\w*-]+)*|&&|\|\||[=!<>]=|\S")
_LEVELS = (("||",), ("&&",), ("==", "!="), ("<", ">", "<=", ">="))
_CONSTANTS = {"true": True, "false": False, "null": None}
_STATUS = {"success": True, "always": True, "failure": False, "cancelled": False}


class Partial(dict[str, Any]):
    """Holds a context of which we know only a part, so that any other name in it is unknown rather than empty."""


def fill(text: str, contexts: Mapping[str, Any]) -> str:
    """Put in the value of each expression that is known, and leave the others as they are."""

    def filled(match: re.Match[str]) -> str:
        found = _evaluate(match[1], contexts)
        return match[0] if found is UNKNOWN or isinstance(found, list | dict) else _shown(found)

    return _EMBEDDED.sub(filled, text) if "${{" in text else text


def value(written: Any, contexts: Mapping[str, Any]) -> Any:
    """Return what a YAML value stands for. One that is a single expression keeps that expression's type."""
    if not isinstance(written, str) or "${{" not in written:
        return _typed(written)
    if whole := _EMBEDDED.fullmatch(written.strip()):
        return _evaluate(whole[1], contexts)
    return UNKNOWN if "${{" in (filled := fill(written, contexts)) else filled


def may_hold(condition: Any, contexts: Mapping[str, Any]) -> bool:
    """Tell whether an `if` lets its job or step run. One that is missing or unknown does."""
    if not isinstance(condition, str):
        return True
    return bool(value(condition, contexts) if "${{" in condition else _evaluate(condition, contexts))


def _evaluate(source: str, contexts: Mapping[str, Any]) -> Any:
    tokens = deque(_tokens(source))
    try:
        found = _binary(tokens, contexts, 0)
    except (IndexError, ValueError, RecursionError):
        return UNKNOWN
    return UNKNOWN if tokens else found


@functools.lru_cache(maxsize=1024)
def _tokens(source: str) -> list[str]:
    return _TOKEN.findall(source) if len(source) <= MAX_LENGTH else []


def _binary(tokens: deque[str], contexts: Mapping[str, Any], level: int) -> Any:
    if level == len(_LEVELS):
        return _operand(tokens, contexts)
    left = _binary(tokens, contexts, level + 1)
    while tokens and tokens[0] in _LEVELS[level]:
        left = _applied(tokens.popleft(), left, _binary(tokens, contexts, level + 1))
    return left


def _applied(operator: str, left: Any, right: Any) -> Any:
    if operator == "||":
        return left or right
    if operator == "&&":
        return UNKNOWN if left is UNKNOWN and right else left and right
    if left is UNKNOWN or right is UNKNOWN or operator not in ("==", "!="):
        return UNKNOWN
    is_equal = (not left and not right) or _shown(left).lower() == _shown(right).lower()
    return is_equal == (operator == "==")


def _operand(tokens: deque[str], contexts: Mapping[str, Any]) -> Any:
    token = tokens.popleft()
    if token == "!":
        found = _operand(tokens, contexts)
        return found if found is UNKNOWN else not found
    if token == "(":
        return _until(")", tokens, contexts)[0]
    if token.startswith("'"):
        return token[1:-1].replace("''", "'")
    if token in _CONSTANTS or re.fullmatch(r"-?[\d.]+", token):
        return _CONSTANTS.get(token, token)
    if tokens and tokens[0] == "(":
        tokens.popleft()
        return _called(token.lower(), _until(")", tokens, contexts))
    names = token.split(".")
    while tokens and tokens[0] == "[":
        tokens.popleft()
        names += _until("]", tokens, contexts)
    return _looked_up(contexts.get(names[0], UNKNOWN), names[1:])


def _until(end: str, tokens: deque[str], contexts: Mapping[str, Any]) -> list[Any]:
    found = []
    while tokens[0] != end:
        found.append(_binary(tokens, contexts, 0))
        if tokens[0] == ",":
            tokens.popleft()
    tokens.popleft()
    return found


def _looked_up(found: Any, names: list[Any]) -> Any:
    for name in names:
        if not found:
            break
        if not (isinstance(found, dict) and isinstance(name, str)):
            return UNKNOWN
        found = found.get(name, UNKNOWN if isinstance(found, Partial) else None)
    else:
        return UNKNOWN if isinstance(found, str) and "${{" in found else _typed(found)
    return UNKNOWN if isinstance(found, Partial) else None


def _called(function: str, arguments: list[Any]) -> Any:
    if function in _STATUS or any(argument is UNKNOWN for argument in arguments):
        return _STATUS.get(function, UNKNOWN)
    texts = [_shown(argument).lower() for argument in arguments]
    match function:
        case "contains" if isinstance(arguments[0], list):
            return texts[1] in (_shown(item).lower() for item in arguments[0])
        case "contains":
            return texts[1] in texts[0]
        case "startswith":
            return texts[0].startswith(texts[1])
        case "endswith":
            return texts[0].endswith(texts[1])
        case "format":
            return re.sub(r"\{(\d)\}", lambda slot: _shown(arguments[int(slot[1]) + 1]), _shown(arguments[0]))
        case "fromjson":
            return json.loads(_shown(arguments[0]), parse_int=str, parse_float=str)
    return UNKNOWN


def _typed(found: Any) -> Any:
    return _CONSTANTS.get(found.lower(), found) if isinstance(found, Scalar) and found.bare else found


def _shown(found: Any) -> str:
    return "" if found is None else str(found).lower() if isinstance(found, bool) else str(found)
