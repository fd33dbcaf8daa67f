"""Turns a requirement into something that can be seen, and could fail, in its own words."""

import functools
import re

from groundrules.flows.gate.substance.vagueness import vague_words
from groundrules.flows.kickoff.roadmap.grammar import Clause, clause, is_english
from groundrules.flows.kickoff.roadmap.lexicon import BUILDING, BY_PROGRAMS, BY_USERS, VERBS
from groundrules.flows.kickoff.roadmap.topics import Stage, topic_of
from groundrules.flows.kickoff.roadmap.wording import capital, one_line, small, template
from groundrules.model.kickoff import ProjectKind
from groundrules.system.patterns import lazy

_QUOTED = r"(`[^`]{1,200}`|\"[^\"]{1,200}\")"
_HEDGE = lazy(
    rf"{_QUOTED}|(?:^| )(?:and )?(?:correctly|properly|as (?:expected|intended))\b"
    r"|(?<!\d) (?:is |are |looks? )?(?:ok|okay|fine)(?=\.?$)",
    re.IGNORECASE,
)
_WORKS = lazy(
    rf"{_QUOTED}|\b(?:(?:must|should|shall|will|needs? to|has to) work|(?<!how it )works|^work(?= o[nf]| in | with)"
    r"|(?<=s )work(?= o[nf]| in | with| across|\.?$))\b(?: well| fine)?",
    re.IGNORECASE,
)
_OPENED = lazy(r"\b(?:page|screen|dashboard|panel|menu|history|table|view|form|catalog(?:ue)?|cart|editor|inbox)$")
_BUILT = lazy(
    r"(?i)\b(?:tab|toolbar|bar|button|modal|dialog|page|screen|endpoint|api|component|management|handling|support"
    r"|logging|validation|test|interface|ui|command|flag|option|module|service|system|mode|indicator)s?$"
)
_PRODUCED = lazy(r"\b(?:output|reports|emails|notifications|alerts|reminders|logs|invoices)$")
_SUPPORTED = lazy(r"support for (.+)|((?:\S+ ){0,3}\S+) support", re.IGNORECASE)
_SIMPLE_SUBJECT = lazy(r"(?!.*\b(?:and|or|of|for|with|in|on|that|when|if|to|from|by)\b)(?:[\w-]+ ){0,3}[\w-]+", re.I)
_PLURAL = lazy(r"(?:[a-z]{2}[^sui]|[A-Z])s$")


@functools.lru_cache(maxsize=16384)
def observable(requirement: str, kind: ProjectKind) -> str:
    text = one_line(requirement)
    if not is_english(text):
        return text
    text = _HEDGE.sub(lambda match: match[1] or "", text).strip().rstrip(".") or text
    said = clause(text)
    if said.form in ("able", "wanted"):
        return _usable(_granted(said))
    if _usable(said.text) != said.text:
        return _usable(said.text)
    if kind != "software":
        return _said("delivered", text) if said.form in ("order", "thing") else capital(said.text)
    if vague_words(said.text):
        return _said("measured", text)
    if said.form == "thing":
        return _thing(said)
    if said.form == "order":
        return _ordered(said, text)
    return capital(_fact(said) if said.form == "bound" else said.text)


def _said(key: str, thing: str = "", actor: str = "") -> str:
    return capital(template("criterion")[key].format(thing=thing, actor=actor))


def _usable(text: str) -> str:
    """That something works is nothing to look for; that it can be used is."""
    words = template("criterion")
    usable = _WORKS.sub(lambda match: match[1] or words["usable"], text)
    if usable == text:
        return text
    usable = f"{words['product']} {usable}" if usable.startswith(words["usable"]) else usable
    return capital(f"{usable} {words['unfailing']}" if usable.endswith(words["usable"]) else usable)


def _granted(said: Clause) -> str:
    if said.form == "able":
        return capital(f"{said.actor} can {said.action}")
    subject, is_clause, rest = said.action.partition(" to ")
    if is_clause and rest.partition(" ")[0] in VERBS | {"be"} and not subject.startswith(("a ", "an ")):
        return capital(_fact(said._replace(actor=subject, action=rest, text=f"{subject} will {rest}")))
    return _said("wanted", said.action, said.actor)


def _thing(said: Clause) -> str:
    thing, topic = small(said.text), topic_of(said.text, "software")
    if topic and topic.label == "documentation":
        return _said("delivered", said.text)
    if supported := _SUPPORTED.fullmatch(thing):
        return _said("supported", supported[1] or supported[2])
    is_named = not said.title and said.thing and said.text.startswith(said.thing)
    if is_named and _OPENED.search(said.thing.lower()) and not (topic and topic.stage is Stage.GROUNDWORK):
        return _said("opened", thing)
    return _said("produced" if is_named and _PRODUCED.search(said.thing.lower()) else "shown", thing)


def _ordered(said: Clause, whole: str) -> str:
    verb, rest, topic = said.verbs[0], said.text.partition(" ")[2], topic_of(said.text, "software")
    if len(said.verbs) == 1 and (
        verb in BUILDING - {"support"} or (verb in ("add", "create") and _BUILT.search(said.thing))
    ):
        return _said("shown", rest)
    if verb in BY_PROGRAMS | {"support"} and (done := _does(said.action)):
        return f"{_said('product')} {done}"
    if verb in ("deploy", "publish", "release") and rest.startswith(("to ", "on ")):
        return f"{_said('product')} is {verb.removesuffix('e')}ed {rest}"
    is_chore = topic is not None and topic.stage not in (Stage.ACCESS, Stage.FOLLOWING)
    if verb in BY_USERS and not is_chore and not whole.lower().startswith("set up"):
        return f"{_said('user')} can {verb}{said.text[len(verb) :]}"
    return _said("checked", whole)


def _fact(said: Clause) -> str:
    """What shall be, as what is. A sentence that is too involved for that stays as it is."""
    actor = said.actor or _said("product")
    if not _SIMPLE_SUBJECT.fullmatch(actor) or actor.lower() in ("we", "i", "you", "they"):
        return said.text
    done = _does(said.action, is_plural=bool(_PLURAL.search(actor)))
    return f"{actor} {done}" if done else said.text


def _does(action: str, is_plural: bool = False) -> str:
    """In the present tense; empty where a later verb might have to change as well."""
    verb, _, rest = action.partition(" ")
    verb = verb.lower()
    later = re.findall(r"(?:,|\band|\bor|\bthen) (?=([a-z]+))", action)
    is_adverb = verb in ("not", "never", "only", "also", "always", "still") or (verb.endswith("ly") and verb != "apply")
    if is_adverb or not verb.isalpha() or (VERBS | {"be"}).intersection(later) or rest.startswith(("and ", "or ")):
        return ""
    if is_plural:
        return f"{'are' if verb == 'be' else verb} {rest}".strip()
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", verb)
    regular = stem + ("es" if stem.endswith(("s", "x", "ch", "sh", "o")) else "s")
    return f"{ {'be': 'is', 'have': 'has'}.get(verb, regular) } {rest}".strip()
