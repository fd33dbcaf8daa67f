"""Finds what a sentence says that the product or its users can do."""

import itertools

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
_HAVING = lazy(
    r"(?i)^(?:(?:it|the \w+|we|i) (?:also )?(?:needs?|has|have|supports?|offers?|includes?|provides?|(?:must"
    r"|should) have)"
    r"|(?:the )?(?:\w+ )?features (?:are|include)) (?!to\b)"
)
_DOING = lazy(
    r"(?i)(?:^it(?: also)?|\bthat|\bwhich|\b(?:tool|app|cli|bot|script|service|way|library|site|api)"
    r"(?: for(?: [\w-]+){1,3}?)? to) "
)
_INTRODUCTION = lazy(
    r"(?i)\b(?:can|able to|shall|must|should|will|following|includes?|needs?(?: to)?|supports?)\b[^.:]{0,30}:$"
)
_WITH = lazy(r" with ([^,]{2,40},.{2,200})")
_PURPOSE = lazy(r"(?i),? (?:so(?: that)?|because|in order to|instead of|unlike) ")
_BENEFIT = lazy(r"(?i)(?:\bso that|, so(?! that)|(?<=.{12})\bso(?= (?:they|we|I|you|nobody|no one)\b)) (.{3,300})")
_JOINT = lazy(r"\([^()]{0,200}\)|((?:[,;] (?:and |or |then )?| and (?:then )?)|[，、；])")
_OBJECTS = ("a", "an", "the", "them", "it", "their", "its", "your", "my", "each", "all")
_NOT_VERBS = lazy(r"with|including|which|such|for|in|on|by|but|no|not|even|e\.g\.")


def story_role(text: str) -> str:
    """Return the role of a user story, or nothing if the text is none."""
    return match[1] if (match := _STORY.search(text[:300])) else ""


def benefit(text: str) -> str:
    """Return what follows "so that"."""
    match = _BENEFIT.search(text)
    return unstopped(match[1].strip()) if match else ""


def is_demand(text: str) -> bool:
    return not text.endswith(("?", ":")) and bool(_DEMAND.search(text) or story_role(text))


def is_prohibition(text: str) -> bool:
    return bool(_PROHIBITION.match(text))


def is_action(text: str) -> bool:
    """Tell an action, such as "Reset password" or "Editors can pin a post", from a description."""
    first, _, rest = text.lower().partition(" ")
    is_order = rest and _is_bare_verb(first) and rest.partition(" ")[0] not in tables.words("noun_endings")
    return bool(is_order or _ACTOR.match(text) or story_role(text) or " can " in text[:16])


def is_introduction(text: str) -> bool:
    return bool(_INTRODUCTION.search(text[-80:]))


def is_verb(word: str) -> bool:
    """Tell whether the word is a known verb, as in "send" or "sends"."""
    word = word.lower()
    forms = (word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y")
    return any(map(_is_bare_verb, forms if word.endswith("s") else forms[:1]))


def _is_bare_verb(word: str) -> bool:
    return word in verbs.known() or word in tables.words("verbs")


def wanted(sentence: str) -> list[str]:
    """Split "Users can add books and export CSV" into its actions. A specific actor is kept with each."""
    text = unstopped(_PURPOSE.split(sentence)[0].rstrip("!"))
    if story_role(sentence) or " shall " in sentence:
        return [sentence]
    if match := _HAVING.match(text):
        return listed(text[match.end() :])
    match = _ABILITY.search(text)
    found = _actions(text[match.end() :]) if match and not text.endswith(("?", ":")) else []
    if match and _ACTOR.fullmatch(actor := text[: match.end()]):
        return [actor + each[:1].lower() + each[1:] for each in found]
    return found


def named(sentence: str) -> list[str]:
    """Return the actions in "A bot that posts the menu and takes votes", or in "Track loans and send reminders"."""
    text = unstopped(_PURPOSE.split(sentence)[0].rstrip("!"))
    for match in _DOING.finditer(text):
        word = text[match.end() :].partition(" ")[0]
        if is_verb(word) or (word.endswith("s") and word not in ("is", "was", "has", "does", "users")):
            return _actions(text[match.end() :])
    if (having := _WITH.search(text)) and len(things := listed(having[1])) > 1:
        return things
    first = text.partition(" ")[0].lower()
    return (
        _actions(text)
        if _is_bare_verb(first) and first not in ("build", "create", "make", "write", "use", "design")
        else []
    )


def listed(text: str) -> list[str]:
    """Split a list such as "search, tags and a dark mode"."""
    parts = [part for _, part in _pieces(unstopped(text.rstrip("!。")))]
    return [capitalised(part) for part in parts] if all(len(part.split()) <= 7 for part in parts) else [text]


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:] if text.partition(" ")[0].islower() else text


def _pieces(text: str) -> list[tuple[str, str]]:
    """Split at commas and "and", and pair each part with the separator before it."""
    found, start, joint = [], 0, ""
    for match in _JOINT.finditer(code_hidden(text)):
        if match[1]:
            found.append((joint, text[start : match.start()]))
            start, joint = match.end(), match[1]
    return [(joint, part) for joint, part in [*found, (joint, text[start:])] if part.strip()]


def _actions(text: str) -> list[str]:
    found: list[str] = []
    for joint, part in _pieces(text[:2000]):
        # "add, edit and delete books" is one action: its verbs share an object.
        if found and (not _opens_action(part, joint) or all(" " not in each for _, each in _pieces(found[-1]))):
            found[-1] += joint + part
        else:
            found.append(_with_object(part, found[-1] if found else ""))
    return [capitalised(part) for part in found]


def _opens_action(part: str, joint: str) -> bool:
    first, *rest = part.split()
    if not rest or not first.islower() or first in _OBJECTS or _NOT_VERBS.fullmatch(first):
        return _is_bare_verb(first) and "," in joint
    return is_verb(first) or rest[0] in _OBJECTS


def _with_object(action: str, before: str) -> str:
    """Turn "lend them" after "add books" into "lend books", since a requirement has to stand alone."""
    words = action.split()
    thing = list(itertools.takewhile(lambda word: word not in tables.words("connectives"), before.split()[1:]))
    if words[1:2] in (["them"], ["it"]) and 1 <= len(thing) <= 2 and thing[-1].endswith("s") == (words[1] == "them"):
        return " ".join([words[0], *thing, *words[2:]])
    return action
