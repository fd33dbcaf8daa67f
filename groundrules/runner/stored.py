"""An answer as plain data, the same in the repository's record and in an unfinished interview."""

from typing import Any

from groundrules.model.interview import Answer, Item
from groundrules.system.state import text_of


def dump_answer(answer: Answer) -> dict[str, Any]:
    data = {"keys": list(answer.keys), "text": answer.text, "assumed": answer.assumed, "basis": list(answer.basis)}
    data["items"] = [item._asdict() for item in answer.items]
    return {key: value for key, value in data.items() if value}


def parse_answer(data: Any) -> Answer:
    """Raises `TypeError` for the wrong shape."""
    data = {} if data is None else data
    if not isinstance(data, dict):
        raise TypeError("an answer holds keys, text, assumed and basis")
    keys, text, basis = data.get("keys") or [], data.get("text") or "", data.get("basis") or []
    if not (
        isinstance(keys, list) and isinstance(basis, list) and all(isinstance(v, str) for v in (text, *keys, *basis))
    ):
        raise TypeError("keys and basis are lists of text, and text is text")
    items = tuple(map(_parse_item, data.get("items") or []))
    return Answer(tuple(map(str, keys)), str(text), _is_true(data.get("assumed")), tuple(map(str, basis)), items=items)


def _parse_item(data: Any) -> Item:
    item = Item(**data)
    key, text, tag, *sources = map(text_of, (item.key, item.text, item.tag, *item.sources))
    return Item(key, text, tag, _is_true(item.is_nested), tuple(sources))


def _is_true(value: object) -> bool:
    return value in (True, "true")
