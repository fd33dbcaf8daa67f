"""Tells whether a sentence says what the product or its users can do."""

from groundrules.flows.start import tables
from groundrules.request import verbs
from groundrules.text.code_spans import code_hidden
from groundrules.text.negation import DO_NOT, NOT
from groundrules.text.patterns import lazy
from groundrules.text.words import unstopped

_STORY = lazy(r"(?i)\bas (?:an?|the) ([^,]{2,60}?),? I(?: want| need| can| would like|'d like| should)\b")
_DEMAND = lazy(r"(?i)\bshall\b|^(?:the |an? |all |each |every )?(?:[\w-]+ ){1,3}(?:must|should be able to)\b")
_ABILITY = lazy(
    r"(?i)\b(?:(?:can|(?:should|must|will|to) be able to|needs? to|has to|must|shall|should)(?: also)?"
    r"|(?:lets?|helps?) (?:them|me|people|anyone|everyone|staff)(?: to)?(?= )"
    r"|(?:lets?|helps?) (?:\w+ ){1,3}?(?=\w+ )(?<=[su] )(?:to )?|(?:allows?|enables?) (?:\w+ ){1,3}?to)"
    r"(?:(?<= )|:? )(?!not\b|never\b|be\b)"
)
_ACTOR = lazy(
    r"(?i)(?!(?:(?:an?|the|all|each|every) )?(?:users?|people|you|they|we|i|it|one|app|tool|system|bot|product) )"
    r"(?:[\w-]+ ){1,3}(?:can|(?:should|must|will) be able to)(?: also)? "
)
_PROHIBITION = lazy(
    r"(?i)(?:(?!(?:shall|must|should|can|will|and|but|if|when|that|which|i)\b)[\w'-]+ ){0,6}"
    rf"(?:(?:shall|must|should) {NOT}|mustn['’]t|shouldn['’]t)\b"
    rf"(?!.*\b(?:must|shall|should) (?!{NOT}))|(?!avoid){DO_NOT} (?!\w+ (?:mode|list|setting|toggle)\b)"
)
_INTRODUCTION = lazy(
    r"(?i)\b(?:can|able to|shall|must|should|will|following|includes?|needs?(?: to)?|supports?)\b[^.:]{0,30}:$"
)
_JOINT = lazy(r"\([^()]{0,200}\)|((?:[,;] (?:and |or |then )?| and (?:then )?)|[，、；])")


def story_role(text: str) -> str:
    """Return the role of a user story, or nothing if the text is none."""
    return match[1] if (match := _STORY.search(text[:300])) else ""


def is_demand(text: str) -> bool:
    return not text.endswith(("?", ":")) and bool(_DEMAND.search(text) or story_role(text))


def is_prohibition(text: str) -> bool:
    return bool(_PROHIBITION.match(text))


def is_action(text: str) -> bool:
    """Tell an action, such as "Reset password" or "Editors can pin a post", from a description."""
    return starts_with_verb(text.lower()) or bool(_ACTOR.match(text) or story_role(text) or " can " in text[:16])


def starts_with_verb(text: str) -> bool:
    """Tell "Search books" from "Search page" and from the title "Search Books"."""
    first, second, *_ = [*text.lower().split(), "", ""]
    return _is_bare_verb(first) and second not in ("", *tables.words("noun_endings")) and not text.istitle()


def is_introduction(text: str) -> bool:
    return bool(_INTRODUCTION.search(text[-80:]))


def is_verb(word: str) -> bool:
    """Tell whether the word is a known verb, as in "send" or "sends"."""
    word = word.lower()
    forms = (word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y")
    return any(map(_is_bare_verb, forms if word.endswith("s") else forms[:1]))


def _is_bare_verb(word: str) -> bool:
    return word in verbs.known() or word in tables.words("verbs")


def is_wanted(sentence: str) -> bool:
    """Tell whether the sentence says what the product must do, or what its users can do."""
    return is_demand(sentence) or bool(_ABILITY.search(sentence))


def apart(sentence: str) -> list[str]:
    """Split "Users can add books and export CSV" into its actions, each after the lead-in. No word is changed."""
    lead_in = sentence[: match.end()] if (match := _ABILITY.search(sentence)) and not story_role(sentence) else ""
    parts = _pieces(unstopped(sentence.removeprefix(lead_in)))
    is_series = lead_in and len(parts) > 1 and all(map(starts_with_verb, parts))
    return [lead_in + part for part in parts] if is_series else [sentence]


def listed(text: str) -> list[str]:
    """Split a list such as "search, tags and a dark mode"."""
    parts = _pieces(unstopped(text.rstrip("!。")))
    return [capitalised(part) for part in parts] if all(len(part.split()) <= 7 for part in parts) else [text]


def is_one_clause(sentence: str) -> bool:
    return len(_pieces(sentence)) == 1


def _pieces(text: str) -> list[str]:
    cuts = [0, *(at for match in _JOINT.finditer(code_hidden(text)) if match[1] for at in match.span()), len(text)]
    return [text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True) if text[start:end].strip()]


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:] if text.partition(" ")[0].islower() else text
