"""Reads JSON with comments and trailing commas, and adds to it without disturbing the rest."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from groundrules.system.errors import FileError

_TOKEN = r'"(?:[^"\\\n]|\\.)*+"?|//[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z)|[{}\[\]:,]|[^\s{}\[\]:,"/\ufeff]+'


def load(text: str, path: str) -> Any:
    try:
        return json.loads(_as_json(text), parse_int=str)
    except json.JSONDecodeError as error:
        raise FileError(path, error.lineno, f"not valid JSON: {error.msg}") from None
    except RecursionError:
        raise FileError(path, None, "nested too deeply") from None


def add_to_list(text: str, keys: Sequence[str], values: Sequence[str], path: str) -> str:
    """Make the value at `keys` a list that ends in `values`. What is missing on the way is created."""
    load(text, path)
    tokens = _tokens(text)
    index = 0
    for depth, key in enumerate(keys):
        if tokens[index][0] != "{":
            raise FileError(
                path, text.count("\n", 0, tokens[index].start()) + 1, f"expected an object that holds {key}"
            )
        if (found := _value_of(tokens, index, key)) is None:
            value: Any = list(values)
            for inner in reversed(keys[depth + 1 :]):
                value = {inner: value}
            return _append(text, tokens, index, [f"{json.dumps(key)}: {json.dumps(value)}"])
        index = found
    token, items = tokens[index], [json.dumps(value) for value in values]
    if token[0] == "[":
        return _append(text, tokens, index, items)
    if not token[0].startswith('"'):
        raise FileError(path, text.count("\n", 0, token.start()) + 1, f"{keys[-1]} is neither text nor a list")
    return f"{text[: token.start()]}[{', '.join([token[0], *items])}]{text[token.end() :]}"


def add_members(text: str, key: str, members: Mapping[str, Any], path: str) -> str:
    """Add `members` to the object at the top-level `key`, which is created if it is missing."""
    if not isinstance(load(text, path), dict):
        raise FileError(path, 1, f"expected an object that holds {key}")
    tokens = _tokens(text)
    entries = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in members.items()]
    index = _value_of(tokens, 0, key)
    if index is None:
        return add_members(_append(text, tokens, 0, [f"{json.dumps(key)}: {{}}"]), key, members, path)
    if tokens[index][0] != "{":
        raise FileError(path, text.count("\n", 0, tokens[index].start()) + 1, f"{key} is not an object")
    opening, following = tokens[index], tokens[index + 1]
    line = text[text.rfind("\n", 0, opening.start()) + 1 : opening.start()]
    indent = line[: len(line) - len(line.lstrip(" \t"))]
    if not indent or following[0] != "}" or text[opening.end() : following.start()].strip():
        return _append(text, tokens, index, entries)
    newline = ("\r\n" if "\r\n" in text else "\n") + indent
    added = ",".join(newline + indent + entry for entry in entries) + newline
    return text[: opening.end()] + added + text[following.start() :]


def _tokens(text: str) -> list[re.Match[str]]:
    return [token for token in re.finditer(_TOKEN, text) if not token[0].startswith("/")]


def _as_json(text: str) -> str:
    """Turn comments and trailing commas into blanks, so that an error's line is still right."""
    text = re.sub(_TOKEN, lambda token: re.sub(r"\S", " ", token[0]) if token[0][0] == "/" else token[0], text)
    return re.sub(r'("(?:[^"\\\n]|\\.)*+"?)|,(?=\s*[}\]])|\ufeff', lambda match: match[1] or " ", text)


def _closing(tokens: list[re.Match[str]], index: int) -> int:
    """Find the last token of the value that starts at `index`."""
    depth = 0
    for position in range(index, len(tokens)):
        depth += (tokens[position][0] in "{[") - (tokens[position][0] in "}]")
        if not depth:
            break
    return position


def _value_of(tokens: list[re.Match[str]], opening: int, key: str) -> int | None:
    found, index = None, opening + 1
    while tokens[index][0] != "}":
        found = index + 2 if json.loads(tokens[index][0]) == key else found
        index = _closing(tokens, index + 2) + 1
        index += tokens[index][0] == ","
    return found


def _append(text: str, tokens: list[re.Match[str]], opening: int, entries: list[str]) -> str:
    closing = _closing(tokens, opening)
    last, end = tokens[closing - 1], tokens[closing].start()
    has_comma, is_empty = last[0] == ",", closing == opening + 1
    comma = "" if has_comma or is_empty else ","
    trailing = "," if has_comma else ""
    if "\n" not in text[last.end() : end]:
        added = comma + ("" if is_empty else " ") + ", ".join(entries) + trailing
        return text[: last.end()] + added + text[last.end() :]
    first = tokens[opening + 1]
    indent = re.match(r"[ \t]*", text[text.rfind("\n", 0, first.start()) + 1 :])
    newline = ("\r\n" if "\r\n" in text else "\n") + (indent[0] if indent else "") + ("  " if is_empty else "")
    position = len(text[:end].rstrip())  # after any comment that follows the last entry
    added = newline + f",{newline}".join(entries) + trailing
    return text[: last.end()] + comma + text[last.end() : position] + added + text[position:]
