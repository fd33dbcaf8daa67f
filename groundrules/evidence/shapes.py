"""Picks values out of parsed manifests, where anything may have the wrong shape."""

from typing import Any


def dig(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def table(data: Any, *keys: str) -> dict[str, Any]:
    value = dig(data, *keys)
    return value if isinstance(value, dict) else {}


def text(data: Any, *keys: str) -> str:
    value = dig(data, *keys)
    return value if isinstance(value, str) else ""


def items(data: Any, *keys: str) -> list[Any]:
    """Return the list at these keys. A single value counts as a list of one."""
    value = dig(data, *keys)
    return value if isinstance(value, list) else [] if value is None else [value]


def texts(data: Any, *keys: str) -> list[str]:
    return [item for item in items(data, *keys) if isinstance(item, str)]
