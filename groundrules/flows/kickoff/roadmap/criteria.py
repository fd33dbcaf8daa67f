"""Turns a requirement into something that can be seen, and could fail, in its own words."""

import re

from groundrules.flows.gate.substance.vagueness import vague_words
from groundrules.flows.kickoff.roadmap.grammar import BUILDING, BY_PROGRAMS, BY_USERS, VERBS, Clause, clause
from groundrules.flows.kickoff.roadmap.topics import Stage, topic_of
from groundrules.flows.kickoff.roadmap.wording import capital, small, template
from groundrules.model.kickoff import ProjectKind
from groundrules.request import cues
from groundrules.system.patterns import lazy

_HEDGE = lazy(
    r"(`[^`]{1,200}`|\"[^\"]{1,200}\")|(?:^| )(?:and )?(?:correctly|properly|as (?:expected|intended))\b"
    r"|(?<!\d) (?:is |are )?(?:ok|okay|fine)$",
    re.IGNORECASE,
)
_WORKS = lazy(
    r"(`[^`]{1,200}`)|\b(?:(?:must|should|shall|will|needs? to|has to) work|(?<!how it )works|^work"
    r"|(?<=s )work(?= o[nf]| in | with|$))\b(?: well| fine)?",
    re.IGNORECASE,
)
_FIRST_PERSON = lazy(r"\b(?:my|me|myself|I am|I'm|I've|I)\b(?!/)")
_THIRD_PERSON = {
    "my": "their", "me": "them", "myself": "themselves", "I am": "they are", "I'm": "they are", "I've": "they have",
    "I": "they",
}  # fmt: skip
_PROGRAM = lazy(r"(?:the |this )?(?:system|app|application|tool|service|platform|product|api|cli|server|it)", re.I)


def observable(requirement: str, kind: ProjectKind) -> str:
    words = template("criterion")
    text = _HEDGE.sub(lambda match: match[1] or "", requirement).strip() or requirement
    said = clause(text)
    if not cues.is_english(said.text.lower()):
        return said.text
    usable = _WORKS.sub(lambda match: match[1] or words["usable"], said.text)
    if usable != said.text and not said.text.lower().startswith("as "):
        usable = f"{words['product']} {usable}" if usable.startswith(words["usable"]) else usable
        return capital(f"{usable} {words['unfailing']}" if usable.endswith(words["usable"]) else usable)
    whole = text.rstrip(".")
    if kind != "software":
        return str(words["delivered"].format(thing=whole)) if said.form in ("order", "thing") else _sentence(said)
    if said.form != "able" and vague_words(said.text):
        return str(words["measured"].format(thing=whole))
    if said.form == "thing":
        return str(words["shown"].format(thing=small(said.text)))
    return _ordered(said, whole) if said.form == "order" else _sentence(said)


def _sentence(said: Clause) -> str:
    if said.form == "able":
        action = _FIRST_PERSON.sub(lambda match: _THIRD_PERSON[match[0]], said.action)
        action = _WORKS.sub(lambda match: match[1] or template("criterion")["usable"], action)
        if not said.text.lower().startswith("as "):
            return capital(f"{said.actor} can {said.action}")
        if (
            said.verbs
            and said.verbs[0] in VERBS
            or " to " in said.text[: said.text.find(said.action)][-4:]
            or (" can " in said.text[: said.text.find(said.action)])
        ):
            return capital(f"{said.actor} can {action}")
        return capital(f"{said.actor} gets {action}") if " to " not in action else f"For {said.actor}: {action}"
    if said.form == "bound" and (not said.actor or _PROGRAM.fullmatch(said.actor)) and (done := _does(said)):
        return capital(f"{said.actor or template('criterion')['product']} {done}")
    return capital(said.text)


def _ordered(said: Clause, whole: str) -> str:
    words, verb = template("criterion"), said.verbs[0]
    topic = topic_of(said.text, "software")
    is_chore = bool(topic) and topic is not None and topic.stage not in (Stage.ACCESS, Stage.FOLLOWING)
    rest = said.text.partition(" ")[2]
    if len(said.verbs) == 1 and verb in BUILDING and verb != "support":
        return str(words["shown"].format(thing=rest))
    if (verb in BY_PROGRAMS or verb == "support") and (done := _does(said)):
        return f"{words['product']} {done}"
    if verb in BY_USERS and not is_chore and not rest.startswith("up ") or said.text.lower().startswith("sign up"):
        return f"{words['user']} can {verb}{said.text[len(verb) :]}"
    return str(words["checked"].format(thing=whole))


def _does(said: Clause) -> str:
    """The action in the present tense; empty where a later verb might have to change as well."""
    first, _, rest = said.action.partition(" ")
    later = re.findall(r"(?:,|\band|\bor|\bthen) (?=([a-z]+))", said.action)
    if first.lower() not in VERBS or VERBS.intersection(later):
        return ""
    verb = re.sub(r"(?<=[^aeiou])y$", "ie", first.lower())
    return f"{'has' if verb == 'have' else verb + ('es' if verb.endswith(('s', 'x', 'ch', 'sh', 'o')) else 's')} {rest}"
