"""Who does what to which thing, in an English requirement. Other text is all `thing`."""

import functools
import re
from typing import Literal, NamedTuple

from groundrules.flows.kickoff.roadmap.wording import one_line
from groundrules.request import verbs
from groundrules.system.patterns import lazy
from groundrules.system.words import terms


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MAKING = _words("add create upload import register record define enter write post publish capture submit")
BUILDING = _words("implement build develop provide support offer include integrate introduce design enable scaffold")
BY_USERS = _words(
    """add approve archive assign attach book borrow browse buy cancel change chat check choose comment compare
    complete configure create customise customize delete download drag draw edit enter export favorite favourite filter
    find follow import invite join leave lend like list log manage mark move open order organise organize pay pause
    pick pin plan play post preview print publish rate read record register remove rename renew reorder reply request
    reserve reset restore return review save scan schedule search see select sell set share sign sort submit subscribe
    switch tag track undo update upload view vote watch write"""
)
BY_PROGRAMS = _words(
    """accept alert allow cache calculate collect compress compute convert detect display emit encrypt enforce expose
    extract fetch flag generate handle highlight keep let limit load monitor notify parse persist prevent recommend
    reject remind render resize retry run send serve show store stream suggest sync validate verify warn"""
)
_OTHERS = _words(
    """access analyse analyze capture conduct deliver develop draft evaluate have identify interview measure prepare
    present produce receive recruit summarise summarize survey work"""
)
VERBS = verbs.VERBS | BUILDING | BY_USERS | BY_PROGRAMS | _OTHERS
_DETERMINERS = _words(
    """a an the my their our your his her its all any each every some new own up out in multiple several existing other
    one two three four five six ten both basic simple specific individual different various this these those"""
)
_BREAKS = _words(
    """about across after against also and are as at be because before between but by can cannot could do does down
    during either etc for from has have how i if including into is it like may me more must no not of off on once only
    or over per shall should so such than that them then they through to under until upon us using via was we what
    when where whether which while who will with within without would you e i.e e.g able offline online again"""
)
_PLAIN = terms(
    """ability app application based capability content core current data detail feature functionality general
    information interface item level list management option page people product project requirement screen service
    set support system thing time tool type use way work"""
)
_NOUN_ENDS = _words(
    "page screen form view list history management system flow mode button engine builder editor tracker panel menu bar"
)
_LABEL = lazy(r"^(?:\W{0,2}[A-Z]{1,6}[- ]?\d[\d.]{0,6}\W{0,3}\s)")
_TITLED = lazy(r"([^:`.,\"]{3,48}?)(?::| [-–—]) (.+)")
_STORY = lazy(
    r"as (an? |the )?([^,]{1,60}?),? (?:i|we)(?: want| need| would like|'d like| wish| can| should| must| expect)"
    r"(?: to)?(?: be able to)? (.+?)(?:,? (?:so that|so i|so we|in order to) .*)?",
    re.IGNORECASE,
)
_ABLE = lazy(
    r"(?:(?:[\w -]{1,40} (?:shall|must|should|will) )?(?:allows?|lets?|enables?) ((?:\w+ ){0,2}?\w+s|(?:an?|the) \w+)"
    r" to|([^,:;]{1,50}?) (?:can|(?:shall|must|should|will) be able to)) (.+)",
    re.IGNORECASE,
)
_MODAL = lazy(r"(?:(.{1,160}?) )??(?:shall|must|should|will|needs? to|has to) (.+)", re.IGNORECASE)
_FINITE = lazy(r"\b(?:is|are|has|have|does|cannot|can't|never|gets?)\b")
_TOKEN = lazy(r"[^\W_][\w'’+#-]*+(?:[./](?=\w)[\w-]++)*+|[^\w\s`*\"“”]")

Form = Literal["able", "bound", "stated", "order", "thing"]


class Clause(NamedTuple):
    form: Form  # "users can …", "it shall …", "it sends …", "send …", or a bare thing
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


def nouns(text: str) -> frozenset[str]:
    """The stems that could tell one part of a project from another."""
    return frozenset(stem.removesuffix("i").removesuffix("y") for stem in terms(text) - _PLAIN - _BREAKS - _DETERMINERS)


@functools.lru_cache(maxsize=16384)
def clause(requirement: str) -> Clause:
    text = _LABEL.sub("", one_line(requirement)).rstrip(".;。") or one_line(requirement)
    if (titled := _TITLED.fullmatch(text)) and len(titled[1].split()) <= 5 and not _MODAL.fullmatch(titled[1]):
        rest = _clause(titled[2])
        kept = rest if rest.form in ("able", "bound", "order") else _clause(text)
        return kept._replace(title=titled[1])
    return _clause(text)


def _clause(text: str) -> Clause:
    if story := _STORY.fullmatch(text):
        return _acting("able", text, (story[1] or "") + story[2], story[3])
    able, modal = _ABLE.fullmatch(text), _MODAL.fullmatch(text)
    tokens = _TOKEN.findall(text[:300].lower())
    is_order = _is_order(tokens)
    if able and (able[1] or not is_order or len(able[2].split()) < 3):
        return _acting("able", text, able[1] or able[2], able[3])
    if modal and (not is_order or len((modal[1] or "").split()) < 4):
        return _acting("bound", text, modal[1] or "", modal[2])
    if is_order:
        return _acting("order", text, "", text)
    for place, word in enumerate(tokens[:5]):
        follower = tokens[place + 1 : place + 2]
        if word in _BREAKS or not word.isalpha():
            break
        is_verb = word.endswith("s") and word[:-1] in VERBS and follower and (not place or follower[0] in _DETERMINERS)
        if is_verb and (place or follower[0] not in _BREAKS):
            return Clause("stated", text, "", " ".join(tokens[:place]), "", (word[:-1],), _phrase(text, place + 1))
    is_stated = _FINITE.search(re.split(r" (?:that|which|who|when|where|if) |[:(]", text)[0])
    return Clause("stated" if is_stated else "thing", text, thing=_phrase(text, 0))


def _is_order(tokens: list[str]) -> bool:
    """Tells "search books" from "search page" and "book lending"."""
    if len(tokens) < 2 or tokens[0] not in VERBS:
        return False
    second = tokens[1]
    is_noun = second in _NOUN_ENDS or second in ("of", ":", "(") or second.endswith(("tion", "ment"))
    is_noun = is_noun or (second.endswith("ing") and (len(tokens) == 2 or tokens[2] in _BREAKS))
    return (tokens[0] in BUILDING - {"design"} or not is_noun) and second not in ("is", "are")


def _acting(form: Form, text: str, actor: str, action: str) -> Clause:
    tokens = _TOKEN.findall(action[:300].lower()) or [""]
    if tokens[0] in ("be", "not", "never") and nouns(actor):
        return Clause(form, text, "", actor, action, (), _phrase(actor, 0))
    if tokens[0] in _DETERMINERS:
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
        is_modifier = is_modifier and len(low) > 5 or low in ("showing", "listing", "containing", "allowing")
        if low in _BREAKS or low in _DETERMINERS or not word[0].isalpha() or is_modifier:
            if nouns(" ".join(run)):
                break
            run = []
        else:
            run.append(word)
    return " ".join(run[-3:])
