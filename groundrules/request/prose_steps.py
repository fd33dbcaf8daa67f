"""Finds steps that are told in prose: "first this, then that"."""

from groundrules.model.request import Kind
from groundrules.request import verbs
from groundrules.request.inline import folded
from groundrules.request.wording import pattern, says
from groundrules.text.code_spans import code_hidden
from groundrules.text.patterns import lazy

CARRIERS = (Kind.GOAL, Kind.STEP, Kind.CONTEXT)

_SUBJECT = lazy(r"^(?:we|i|you)(?:'ll| will| should| need to| want to| must)? ")
_INLINE_NUMBER = lazy(r"(?:^|(?<= ))\(?(\d)[.)] ")


def clauses(sentence: str) -> list[str]:
    """Split a sentence that strings several steps together. Any other sentence stays whole."""
    mask = code_hidden(sentence)
    numbers = list(_INLINE_NUMBER.finditer(mask))
    is_numbered = len(numbers) > 1 and all(int(match[1]) == place for place, match in enumerate(numbers, 1))
    joints = numbers if is_numbered else list(pattern("between_steps").finditer(mask))
    starts, ends = [0, *(joint.end() for joint in joints)], [*(joint.start() for joint in joints), len(sentence)]
    pieces = [sentence[start:end].strip(" ,;").removesuffix(" and") for start, end in zip(starts, ends, strict=True)]
    return [piece for piece in pieces[is_numbered:] if piece] or [sentence]


def follows(sentence: str) -> bool:
    return says("later_step", sentence)


def bare(clause: str) -> str:
    """Drop the word that places a clause in the sequence, and capitalise an opening verb."""
    match = pattern("first_step").search(clause) or pattern("later_step").search(clause)
    rest = (clause[match.end() :] if match else clause) or clause
    return rest[0].upper() + rest[1:] if rest.partition(" ")[0] in verbs.known() else rest


def are_work(steps: list[str], is_english: bool, *, goes_on: bool) -> bool:
    """Tell whether the steps are work.

    Running or opening something is work only beside a step that changes something.
    """
    texts = [_SUBJECT.sub("", folded(bare(step))) for step in steps]
    changes_something = any(verbs.verb(text) and not verbs.is_use(text) for text in texts)
    return not is_english or (bool(verbs.verb(texts[0])) and (goes_on or changes_something))
