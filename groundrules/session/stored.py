"""Turns an answer into plain data and back, the same for the repository's record and an unfinished interview."""

from typing import Any

from groundrules.model.interview import Answer, Item
from groundrules.text.masking import masked

_ROWS = "items is a list of rows, each with a key and a text"


def dump_answer(answer: Answer) -> dict[str, Any]:
    data = {"keys": list(answer.keys), "text": answer.text, "assumed": answer.assumed, "basis": list(answer.basis)}
    data["items"] = [item._asdict() for item in answer.items]
    return {key: value for key, value in data.items() if value}


def parse_answer(data: Any) -> Answer:
    """Read an answer, with its secrets masked. Raises `TypeError` for the wrong shape."""
    data = {} if data is None else data
    if not isinstance(data, dict):
        raise TypeError("an answer holds keys, text, assumed and basis")
    keys, text, basis = data.get("keys") or [], data.get("text") or "", data.get("basis") or []
    if not (_is_list_of(keys, str) and _is_list_of(basis, str) and isinstance(text, str)):
        raise TypeError("keys and basis are lists of text, and text is text")
    if not _is_list_of(rows := data.get("items") or [], dict):
        raise TypeError(_ROWS)
    assumed, items = _is_true(data.get("assumed")), tuple(map(_parse_item, rows))
    return Answer(tuple(dict.fromkeys(map(str, keys))), masked(str(text)), assumed, tuple(map(str, basis)), items=items)


def _parse_item(data: dict[str, Any]) -> Item:
    texts, sources = [data.get("key"), data.get("text"), data.get("tag", "")], data.get("sources", [])
    if not (_is_list_of(texts, str) and _is_list_of(sources, str)):
        raise TypeError(_ROWS)
    key, text, tag = map(str, texts)
    return Item(key, masked(text), tag, _is_true(data.get("is_nested")), tuple(map(str, sources)))


def _is_list_of(value: object, kind: type) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, kind) for item in value)


def _is_true(value: object) -> bool:
    return value in (True, "true")
