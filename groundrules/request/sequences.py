"""Steps that are told in prose: "first this, then that"."""

import re

from groundrules.model.request import Kind
from groundrules.request import verbs
from groundrules.request.inline import folded
from groundrules.text.code_spans import masked
from groundrules.text.patterns import lazy

CARRIERS = (Kind.GOAL, Kind.STEP, Kind.CONTEXT)

_JOINT = lazy(
    r"(?:[,;] (?:and )?| and )(?:then|after that|afterwards|finally|next|lastly),? "
    r"|[，；](?:然后|接着|最后|再)|[,;] (?:а |и )?(?:затем|потом) |[,;] (?:dann|danach|puis|ensuite|luego|después) ",
    re.IGNORECASE,
)
_FIRST = lazy(r"(?:first(?:ly)?|to start|сначала),? |首先，?|先", re.IGNORECASE)
_LATER = lazy(
    r"(?:and )?(?:then|next|second(?:ly)?|third(?:ly)?|after that|afterwards|finally|lastly|once that(?:'s| is) done"
    r"|затем|потом),? |(?:然后|接着|最后)，?",
    re.IGNORECASE,
)
_SUBJECT = lazy(r"^(?:we|i|you)(?:'ll| will| should| need to| want to| must)? ")
_INLINE_NUMBER = lazy(r"(?:^|(?<= ))\(?(\d)[.)] ")


def clauses(sentence: str) -> list[str]:
    """The steps of a sentence that strings several together; otherwise the sentence alone."""
    mask = masked(sentence)
    numbers = list(_INLINE_NUMBER.finditer(mask))
    is_numbered = len(numbers) > 1 and all(int(match[1]) == place for place, match in enumerate(numbers, 1))
    joints = numbers if is_numbered else list(_JOINT.finditer(mask))
    starts, ends = [0, *(joint.end() for joint in joints)], [*(joint.start() for joint in joints), len(sentence)]
    pieces = [sentence[start:end].strip(" ,;").removesuffix(" and") for start, end in zip(starts, ends, strict=True)]
    return [piece for piece in pieces[is_numbered:] if piece] or [sentence]


def follows(sentence: str) -> bool:
    return bool(_LATER.match(sentence))


def bare(clause: str) -> str:
    """Without the word that places it in the sequence, and with a capital if it opens on a verb."""
    match = _FIRST.match(clause) or _LATER.match(clause)
    rest = (clause[match.end() :] if match else clause) or clause
    return rest[0].upper() + rest[1:] if rest.partition(" ")[0] in verbs.VERBS else rest


def are_work(steps: list[str], is_english: bool, *, goes_on: bool) -> bool:
    """Running or opening something is work only beside a step that changes something."""
    texts = [_SUBJECT.sub("", folded(bare(step))) for step in steps]
    changes_something = any(verbs.verb(text) and not verbs.is_use(text) for text in texts)
    return not is_english or (bool(verbs.verb(texts[0])) and (goes_on or changes_something))
