"""Recognises template text and politeness, which say nothing about the work."""

from groundrules.request.inline import folded
from groundrules.request.wording import pattern, says


def is_boilerplate(text: str, *, is_box: bool = False) -> bool:
    words = folded(text[:400]).strip("_")
    has_content = any(letter.isalnum() or not letter.isascii() for letter in words)
    return not has_content or says("boilerplate", words) or (is_box and says("pledge", words))


def without_greeting(text: str) -> str:
    return text[match.end() :] if (match := pattern("greeting").search(text)) else text
