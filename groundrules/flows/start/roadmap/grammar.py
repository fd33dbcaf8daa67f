"""Who does what to which thing, in an English requirement. Other text is all `thing`."""

import functools
import itertools
import re
from typing import Literal, NamedTuple

from groundrules.flows.start.roadmap.lexicon import BREAKS, BUILDING, DETERMINERS, NOUN_ENDS, PLAIN, STATING, VERBS
from groundrules.flows.start.roadmap.wording import one_line, unshouted
from groundrules.request import cues
from groundrules.text.patterns import lazy
from groundrules.text.words import terms, unstopped

_LABEL = lazy(r"^(?:\W{0,2}[A-Z]{1,6}[- ]?\d[\d.]{0,6}\W{0,3}\s|(?i:description|user stor(?:y|ies)|requirement): )")
_TITLED = lazy(r"([^:`.,\"]{3,48}?)(?::| [-–—]) (.+)")
_STORY = lazy(
    r"as ([^,]{1,80}?),? (?:i|we)((?: want| need| would like|'d like| wish| expect)(?: to)?| can| should| must)"
    r"(?: be able to| the ability to)? (.+?)(?:,? (?:so that|so i|so we|in order to) (?s:.*))?",
    re.IGNORECASE,
)
_ABLE = lazy(
    r"(?:(?:[\w -]{1,40} (?:shall|must|should|will) )?(?:allows?|lets?|enables?) ((?:\w+ ){0,2}?\w+s|(?:an?|the) \w+)"
    r" to|([^,:;]{1,50}?) (?:can|(?:shall|must|should|will) be able to)) (.+)",
    re.IGNORECASE,
)
_MODAL = lazy(r"(?:(.{1,160}?) )??(?:shall|must|should|will|needs? to|has to) (.+)", re.IGNORECASE)
_FINITE = lazy(r"\b(?:is|are|has|have|does|cannot|can't|may|never)\b")
_CALLED = lazy(r"(`[^`]{1,60}`) [a-z]{3,20}s \S")
_PLURAL = lazy(r"[a-z]{2}[^sui]s$")
_TOKEN = lazy(r"_{0,2}+[^\W_][\w'’+#-]*+(?:[./](?=\w)[\w-]++)*+|[^\w\s`*\"“”]")

_NEGATION = lazy(r"(?i)(?:[\w'’-]+ ){0,7}?(?:not|never|cannot|no|\w+n['’]t) ")
_BEFORE_OBJECT = lazy(
    r"(?i)^(?:(?:do not|don['’]t|not|never) )?[\w-]+(?:(?:,? (?:and|or)|,| to(?= \w+ (?:an?|the) )) \w+)*"
    rf"(?: (?:{'|'.join(sorted(DETERMINERS))}|\d+)\b)*"
)
_FIRST_PERSON = lazy(r"\b(?:my|me|myself|I am|I'm|I've|I)\b(?!/)")
_THIRD_PERSON = {
    "my": "their", "me": "them", "myself": "themselves", "I am": "they are", "I'm": "they are", "I've": "they have",
    "I": "they",
}  # fmt: skip

Form = Literal["able", "wanted", "bound", "stated", "order", "thing"]


class Clause(NamedTuple):
    form: Form  # "users can …", "I want a …", "it shall …", "it sends …", "send …", or a bare thing
    text: str  # without an id, and without a title where a sentence follows it
    title: str = ""
    actor: str = ""
    action: str = ""  # from the verb on
    verbs: tuple[str, ...] = ()
    thing: str = ""  # the noun phrase that it is about

    @property
    def lead(self) -> str:
        """The words that say most about it."""
        return " ".join([self.title, *(self.action or self.text).split()[:5], self.thing]).lower()

    @property
    def is_negative(self) -> bool:
        """Words taken out of it would say the opposite. A title is safe."""
        match = _NEGATION.match(self.action if self.form in ("able", "wanted") else self.text)
        has_own_verb = self.form in ("order", "able") and self.verbs not in ((), ("do",)) and self.thing
        return bool(match) and not self.title and not has_own_verb


@functools.lru_cache(maxsize=16384)
def nouns(text: str) -> frozenset[str]:
    """The stems that could tell one part of a project from another."""
    return frozenset(stem.removesuffix("i").removesuffix("y") for stem in terms(text) - PLAIN - BREAKS - DETERMINERS)


def direct_object(action: str) -> str:
    """What its verb acts on, however plain a word: in "not lend a tool to a guest", the tool."""
    words = _TOKEN.findall(_BEFORE_OBJECT.sub("", action[:300]))
    ends = BREAKS | DETERMINERS
    return " ".join(itertools.takewhile(lambda word: word[0].isalpha() and word.lower() not in ends, words[:3]))


def is_english(text: str) -> bool:
    words = text[:400].lower()
    return any("a" <= letter <= "z" for letter in words) and cues.is_english(words)


@functools.lru_cache(maxsize=16384)
def clause(requirement: str) -> Clause:
    text = unstopped(_LABEL.sub("", one_line(requirement)).rstrip(";。")) or one_line(requirement)
    text = unshouted(text)
    if (titled := _TITLED.fullmatch(text)) and len(titled[1].split()) <= 5 and not _MODAL.fullmatch(titled[1]):
        rest = _clause(titled[2])
        kept = rest if rest.form in ("able", "wanted", "bound", "order") else _clause(text)
        return kept._replace(title=unshouted(titled[1]))
    return _clause(text)


def _clause(text: str) -> Clause:
    if story := _STORY.fullmatch(text):
        action = _FIRST_PERSON.sub(lambda match: _THIRD_PERSON[match[0]], story[3])
        if story[2].endswith((" to", "can", "should", "must")) or f"ability to {story[3]}" in text:
            return _acting("able", text, story[1], action)
        return Clause("wanted", text, "", story[1], action, (), _phrase(action, 0))
    able, modal = _ABLE.fullmatch(text), _MODAL.fullmatch(text)
    tokens = _TOKEN.findall(text[:300].lower())
    is_order = _is_order(tokens)
    if called := _CALLED.match(text):
        return Clause("stated", text, thing=called[1])
    if _is_heading(text) and not (able or modal or (is_order and tokens[1] in BREAKS - {"and"})):
        return Clause("thing", text, thing=_phrase(text, 0))
    if able and (able[1] or not is_order or len(able[2].split()) < 3):
        return _acting("able", text, able[1] or able[2], able[3])
    if modal and (not is_order or len((modal[1] or "").split()) < 4):
        return _acting("bound", text, modal[1] or "", modal[2])
    if is_order:
        return _acting("order", text, "", text)
    if (place := _verb_place(tokens)) is not None:
        subject = " ".join(_TOKEN.findall(text[:300])[:place])
        is_about_subject = not tokens[place].endswith("s") or tokens[place][:-1] not in VERBS
        thing = _phrase(subject, 0) if is_about_subject and nouns(subject) else _phrase(text, place + 1)
        return Clause("stated", text, verbs=(tokens[place].removesuffix("s"),), thing=thing)
    is_stated = _FINITE.search(re.split(r" (?:that|which|who|when|where|if) |[:(]", text)[0])
    return Clause("stated" if is_stated else "thing", text, thing=_phrase(text, 0))


def _verb_place(tokens: list[str]) -> int | None:
    """Where "shows" stands in "the page shows a list", and "load" in "pages load quickly"."""
    for place, (word, follower) in enumerate(itertools.pairwise(tokens[:9])):
        if (word in BREAKS and word != "and") or word in (":", "("):
            break
        has_object = (follower in DETERMINERS - {"in", "up", "out"}) or follower == "only"
        is_known = word[:-1] in STATING or word[:-2] in STATING or re.sub("ies$", "y", word) in STATING
        may_be = word[:-1] in VERBS and follower.isalpha() and follower not in BREAKS | DETERMINERS | NOUN_ENDS
        if _PLURAL.search(word) and (has_object or is_known or may_be):
            return place
        if place and word in VERBS - NOUN_ENDS and _PLURAL.search(tokens[place - 1]) and follower != ",":
            return place
    return None


def _is_heading(text: str) -> bool:
    """A Few Words Like These."""
    words = [word for word in text.split() if word[0].isalpha() and word not in BREAKS]
    return (
        1 < len(words) <= 6
        and all(word[0].isupper() for word in words)
        and words[-1].istitle()
        and words[0].lower() not in BUILDING | {"add", "use"}
    )


def _is_order(tokens: list[str]) -> bool:
    """Tells "search books" from "search page" and "book lending"."""
    if len(tokens) < 2 or tokens[0] not in VERBS:
        return False
    second = tokens[1]
    is_noun = second in NOUN_ENDS or second in ("of", ":", "(") or second.endswith(("tion", "ment"))
    is_noun = is_noun or (second.endswith("ing") and (len(tokens) == 2 or tokens[2] in BREAKS))
    return (tokens[0] in BUILDING - {"design"} or not is_noun) and second not in ("is", "are")


def _acting(form: Form, text: str, actor: str, action: str) -> Clause:
    tokens = _TOKEN.findall(action[:300].lower()) or [""]
    if tokens[0] in ("be", "not", "never") and nouns(actor):
        return Clause(form, text, "", actor, action, (), _phrase(actor, 0))
    if tokens[0] in DETERMINERS:
        return Clause(form, text, "", actor, action, (), _phrase(action, 0))
    end = 1
    while end + 1 < len(tokens) and tokens[end] in (",", "and", "or"):
        end += 1 if tokens[end + 1] in ("and", "or") else 2
    found = tuple(word for word in tokens[:end] if word not in (",", "and", "or"))
    return Clause(form, text, "", actor, action, found, _phrase(action, end))


def _phrase(text: str, start: int) -> str:
    """The first noun phrase from that word on which says something: in "a list of books", the books."""
    run: list[str] = []
    for word in [*_TOKEN.findall(text[:300])[start : start + 14], "."]:
        low = word.lower()
        is_modifier = bool(run) and (low.endswith(("ed", "ly")) or (run[-1].endswith("s") and low.endswith("ing")))
        is_modifier = (is_modifier and len(low) > 5) or low in ("showing", "containing", "allowing", "works")
        if low in BREAKS or low in DETERMINERS or not word[0].isalpha() or is_modifier:
            if nouns(" ".join(run)):
                break
            run = []
        else:
            run.append(word)
    return " ".join(run[-3:])
