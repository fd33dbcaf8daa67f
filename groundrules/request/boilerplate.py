"""What an issue template or politeness put there, and says nothing about the work."""

import re

from groundrules.request.inline import folded
from groundrules.text.patterns import lazy

_BOILERPLATE = lazy(
    r"""\W{0,3}(?:
    (?:no\ response|n/?a|none|todo|tbd|details|click\ to\ expand
        |image|screenshot|(?:any\ )?(?:thoughts|ideas)|right|wdyt|(?<=\+)1)\W{0,3}$
    |(?:hi|hello|hey|dear|greetings|good\ (?:morning|evening))(?:\ [\w@-]{1,20}){0,2}\W{0,3}$
    |(?:many\ )?(?:thanks|thank\ you|thx|cheers|(?:best|kind)\ regards|regards)(?!\ to\ )(?:\W{0,3}$
    |[\ ,](?!.*\bbut\b).{0,70}$)
    |last\ modified\ by\ [^()]{1,60}\)$|(?:i\ am|i'm|i'd\ be)\ happy\ to\ (?:submit|send|open|make)\ a\ (?:pr
    |pull\ request|patch)\W{0,3}$
    |a\ clear\ and\ concise\ description\ of|add\ any\ other\ context|if\ applicable,\ add\ screenshots
    |steps\ to\ reproduce\ the\ behaviou?r:$|ex\.\ i'm\ always\ frustrated|i'm\ always\ frustrated\ when\ \[
    |(?:go\ to|click\ on|scroll\ down\ to)\ '\.{3,4}'$|[\w\ ]{1,30}:?\ \[e\.g\.[^\]]{0,60}\]$
    |please\ (?:describe|provide|fill|paste|include)\ (?:the|a|any|your|in|out)\ (?:bug|issue|clear|minimal|short
    |details)
    |\[(?:describe|brief|add|insert|your|feature\ name)[^\]]{0,200}\]$
    )""",
    re.VERBOSE,
)
_PLEDGE = lazy(
    r"i(?:'ve|'m|'d| have| am| agree| confirm| understand| would| can| will| did| searched| checked| read| use"
    r"| added)\b"
    r"|yes\b|.{0,80}(?:code of conduct|existing issues|duplicate issue|contributing guide|latest (?:version|release))"
)
_GREETING = lazy(r"(?:hi|hello|hey)(?: (?:there|all|team|folks|guys|everyone))?[,!]\s+(?=\S)", re.IGNORECASE)


def is_boilerplate(text: str, *, is_box: bool = False) -> bool:
    words = folded(text[:400]).strip("_")
    has_content = any(letter.isalnum() or not letter.isascii() for letter in words)
    return not has_content or bool(_BOILERPLATE.match(words) or (is_box and _PLEDGE.match(words)))


def without_greeting(text: str) -> str:
    return text[match.end() :] if (match := _GREETING.match(text)) else text
