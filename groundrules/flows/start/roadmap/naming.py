"""A phase is named for what it delivers, in the project's own nouns."""

import re
from collections import Counter
from collections.abc import Sequence

from groundrules.flows.start.roadmap.clusters import Cluster, Item, natural
from groundrules.flows.start.roadmap.grammar import Clause, direct_object, is_english, nouns
from groundrules.flows.start.roadmap.lexicon import BREAKS
from groundrules.flows.start.roadmap.wording import capital, one_line, series, small, unshouted
from groundrules.model.kickoff import Milestone
from groundrules.text.patterns import lazy
from groundrules.text.words import distinct, folded, headline

MOST_NAMED = 3  # parts of a phase

_WIDTH = 56
_EMPTY_NAME = lazy(
    r"(?:(?:phase|milestone|stage|step|part|sprint) ?\w{0,3}|set-?up|core|misc\w*|other|general|stuff|basics?|main"
    r"|(?:(?:core|key|main|other|additional|functional|general) )?(?:features?|requirements?|functionality))?",
    re.IGNORECASE,
)
_WORKS_ON = lazy(r"\b[Ww]orks? (?:on |in |(?=offline))(\w{2,20})$")
_DOINGS = {
    "lend": "lending", "borrow": "borrowing", "track": "tracking", "edit": "editing", "upload": "upload",
    "schedule": "scheduling", "plan": "planning", "browse": "browsing", "manage": "management", "book": "booking",
    "parse": "parsing", "convert": "conversion", "generate": "generation", "validate": "validation", "rate": "ratings",
    "detect": "detection", "publish": "publishing", "reserve": "reservations", "scan": "scanning", "tag": "tagging",
    "return": "returns", "renew": "renewals", "approve": "approval", "assign": "assignment", "monitor": "monitoring",
    "cancel": "cancellation", "delete": "deletion", "rename": "renaming", "resize": "resizing", "play": "playback",
    "search": "search", "export": "export", "import": "import", "filter": "filtering", "share": "sharing",
    "check": "checks", "sort": "sorting", "download": "download", "store": "storage", "create": "creation",
    "sync": "sync", "notify": "notifications", "preview": "preview", "calculate": "calculation", "save": "saving",
    "list": "listings", "request": "requests",
}  # fmt: skip


def names(clusters: Sequence[Cluster]) -> list[str]:
    taken: dict[str, str] = {}
    for cluster in clusters:
        first = cluster.items[0]
        opening = capital(headline(first.clause.text, _WIDTH))
        options = (_name(cluster), _name(cluster, _thing(cluster.items[:1])), opening)
        fitting = (name for name in options if folded(name) not in taken and not _EMPTY_NAME.fullmatch(name))
        name = next(fitting, f"{opening} (R{first.number})".strip())
        taken[folded(name)] = name
    return list(taken.values())


def by_goal(milestone: Milestone) -> str:
    return headline(milestone.goal, _WIDTH)


def milestone_name(milestone: Milestone, items: Sequence[Item]) -> str:
    """The author's, unless that says nothing: "Phase 2", "Setup". `items` are those that the author gave it."""
    if not _EMPTY_NAME.fullmatch(milestone.name):
        return milestone.name
    if not items:
        return by_goal(milestone) or milestone.name
    return _name(Cluster(tuple(part for cluster in natural(items) for part in cluster.parts)))


def _label(items: Sequence[Item]) -> str:
    """For requirements that have one area, topic or noun, as it would stand inside a name."""
    first = items[0]
    if first.area and not _EMPTY_NAME.fullmatch(first.area):
        return small(headline(unshouted(first.area), _WIDTH))
    is_named = len(items) == 1 and (first.clause.title or first.clause.form == "thing")
    if first.topic and not (is_named and first.topic.pattern.search(_thing(items).lower())):
        return first.topic.label
    thing = _thing(items)
    opens_a_sentence = any(item.clause.text.startswith(thing.partition(" ")[0][:-1]) for item in items)
    return small(thing) if (opens_a_sentence or first.clause.title) and is_english(thing) else thing


def _name(cluster: Cluster, also: str = "") -> str:
    """The largest parts that fit, in the order in which they are built."""
    chosen: dict[str, tuple[int, int]] = {}
    positive = (tuple(item for item in part if item.area or not item.clause.is_negative) for part in cluster.parts)
    parts = sorted(filter(None, positive), key=lambda part: (-len(part), part[0].number))[:8]
    if not parts:
        return capital(_rules(cluster.items[0].clause))
    labelled = [(_label(part), part) for part in parts]
    uncut = [each for each in labelled if not each[0].endswith("…")]
    is_whole = len(cluster.parts) <= 8 and (len(uncut) == len(parts) or len(parts) == 1)
    for name, part in uncut or labelled[:1]:
        is_new = not nouns(name) or not nouns(name) <= nouns(" ".join(chosen))
        fits = len(chosen) < MOST_NAMED and len(series([*chosen, name])) <= _WIDTH and len(part) * 4 >= len(parts[0])
        if not chosen or (is_new and fits):
            chosen[name] = (Cluster((part,)).rank, part[0].number)
        elif is_new:
            is_whole = False
    labels = distinct([*sorted(chosen, key=chosen.__getitem__), *filter(None, [also])])
    if is_whole or not is_english(labels[0]):
        return capital(series(labels))
    return capital(f"{', '.join(labels).replace(' and ', ', ')} and more")


def _thing(items: Sequence[Item]) -> str:
    said = items[0].clause
    if not is_english(said.text):
        return headline(said.title or said.text, _WIDTH * 2 // 3)
    if all(item.clause.is_negative for item in items):
        return _rules(said)
    if len(items) == 1 and (place := _WORKS_ON.search(said.text)):
        return f"{_singular(place[1]) if place[1].islower() else place[1]} support"
    if len(items) == 1 and (said.title or (said.form == "thing" and len(said.text.split()) <= 3)):
        return headline(said.title or said.text, _WIDTH)
    if len(items) == 1 and said.verbs and said.action and not _is_object(said.thing, said):
        return _doing(said)
    things = [
        thing for item in items if not item.clause.is_negative and (thing := item.clause.title or item.clause.thing)
    ]
    if not things:
        return _doing(said) if said.verbs and said.action else headline(said.text, _WIDTH // 2)
    thing = _shared(things) if len(things) > 1 else things[0]
    titles = distinct(item.clause.title or item.clause.text for item in items)
    are_titled = all(item.clause.title or item.clause.form == "thing" for item in items)
    if are_titled and " " not in thing and 1 < len(titles) <= 3 and len(series(titles)) <= _WIDTH:
        return series([small(title) for title in titles])  # "tab" says less than "overview tab and settings tab"
    acts = [item.clause for item in items if not item.clause.title and _is_object(item.clause.thing, item.clause)]
    doings = Counter(_DOINGS[verb] for each in acts for verb in each.verbs[:1] if verb in _DOINGS)
    if doings and (doing := doings.most_common(1)[0])[1] * 2 >= len(items) and not nouns(doing[0]) & nouns(thing):
        return f"{_singular(thing)} {doing[0]}"
    is_counted = any(_is_counted(thing, item.clause) for item in items)
    return headline(_plural(thing) if is_counted and " " not in thing else thing, _WIDTH)


def _doing(said: Clause) -> str:
    """ "Track time per client" is time tracking, and "cancel up to a day before" is cancellation."""
    thing, doing = direct_object(said.action), _DOINGS.get(said.verbs[0], "")
    if thing and doing:
        return f"{_singular(thing)} {doing}"
    if thing:
        return _plural(thing) if _is_counted(thing, said) else thing
    return doing or (said.action if len(said.action.split()) <= 2 else said.thing or said.verbs[0])


def _rules(said: Clause) -> str:
    """For a prohibition, whose bare noun would promise what it forbids."""
    is_ordered = said.text.lower().startswith(("do not ", "don't ", "don’t ", "never "))
    thing = direct_object(said.text) if is_ordered else said.thing if nouns(said.actor) else direct_object(said.action)
    return f"{_singular(thing)} rules" if thing else headline(said.text, _WIDTH)


def _shared(things: list[str]) -> str:
    """The phrase that most of them are, else the word that most of them have."""
    phrase, count = Counter(map(nouns, things)).most_common(1)[0]
    if count > 1 and count * 2 > len(things):
        return min((thing for thing in things if nouns(thing) == phrase), key=lambda t: (t.count(" "), t[-1] != "s"))
    words = [word for thing in things for word in reversed(one_line(thing).split()) if nouns(word)]
    counts = Counter(map(nouns, words))
    best = max(words, key=lambda word: (counts[nouns(word)], word.endswith("s")), default="")
    if not best or counts[nouns(best)] == 1:
        return things[0]
    is_head = any(nouns(thing.split()[-1]) == nouns(best) for thing in things)
    return best if is_head else next(thing for thing in things if best in thing)


def _is_object(thing: str, said: Clause) -> bool:
    """In "track time per client", it is not the client that is tracked."""
    before = (said.action or said.text).partition(thing or " ")[0].lower().split()
    return BREAKS.isdisjoint(set(before) - {"and", "or", "of", "for"})


def _is_counted(thing: str, said: Clause) -> bool:
    return said.text.partition(thing)[0].lower().endswith((" a ", " an ", " each ", " every ")) and thing in said.text


def _singular(noun: str) -> str:
    return re.sub(r"(?<=ss|sh|ch)es$|(?<=\w\w[^sui])s$", "", re.sub(r"(?<!mov)(?<!cook)(?<!ser)ies$", "y", noun))


def _plural(noun: str) -> str:
    if noun.endswith("s") or not noun.isascii():
        return noun
    return re.sub(r"(?<=[^aeiou])y$", "ie", noun) + ("es" if noun.endswith(("x", "ch", "sh")) else "s")
