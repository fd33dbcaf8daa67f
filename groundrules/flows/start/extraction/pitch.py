"""Reads the fields of a project from the wording of single sentences."""

from typing import cast

from groundrules.flows.start import tables
from groundrules.flows.start.extraction import actions, stack
from groundrules.model.kickoff import ProjectKind
from groundrules.text.patterns import lazy
from groundrules.text.sentences import split_sentences
from groundrules.text.words import terms, unstopped

_NAME = r"[\"“`]?([^\W_][\w.+'-]{0,30}(?: [A-Z][\w.+'-]{0,30}){0,3})[\"”`]?"
_SUBJECT = lazy(
    rf"{_NAME}(?:(?: is| will be|:|,| [-–—]) (?:an?|the|my|our) | (?:helps|lets|allows|enables|turns) | [-–—] )"
)
_CALLED = lazy(rf"\b(?:called|named|[Cc]all it) {_NAME}")
_NO_NAME = lazy(
    r"(?i)(?:it|this|that|there|here|the|an?|my|our|we|i|idea|goal|what|today|problem|product|project|app)\b"
)
_EXCLUSION = lazy(
    r"(?i)(?:^|[,;] |\bbut )(?:and |with )?(?:no|(?:we |it )?won['’]t (?:have|do|support|include)) ([^,;]{2,80})"
)
_OUT_OF_SCOPE = lazy(r"(?i)(.{2,200}?) (?:is|are) (?:out of scope|not in scope|for later)")
_NOT_A_FEATURE = lazy(r"(?i)one\b|more\b|longer|matter|good|easy|need|way|(?:\w+ )?(?:dependenc|budget)")
_DEPLOYMENT = lazy(
    r"(?i)\b(?:deploy(?:ed|s|ing)?|host(?:ed)?)(?: it)? (?:on|to|at|via) ((?:(?! (?:and"
    r"|with|by|in|—) )[^,;]){2,60})"
)
_TOOL_FOR = lazy(r"(?i) (?:manage\w+|tracker|generator|maker|builder|dashboard)")
_WORK_ON = lazy(r"(?i) (?:marketing campaign|campaign|redesign|rebrand)\b")


def name(sentence: str) -> str:
    match = _CALLED.search(sentence) or _SUBJECT.match(sentence)
    return match[1].rstrip(".") if match and not _NO_NAME.match(match[1]) else ""


def belongs_to(field: str, sentence: str) -> bool:
    """Tell whether the whole sentence is a differentiator, a problem, a risk or a constraint."""
    return bool(tables.patterns("pitch", "sentences")[field].search(sentence))


def phrases(field: str, sentence: str) -> list[str]:
    """Return the words of the sentence that fill a field, such as the timeline or the platforms."""
    if field == "timeline" and belongs_to("problem", sentence):
        return []
    return [text.removeprefix("have ") for text in tables.patterns("pitch", "phrases")[field].findall(sentence)]


def exclusions(sentence: str) -> list[str]:
    if match := _OUT_OF_SCOPE.match(sentence):
        return actions.listed(match[1])
    found = [unstopped(each.rstrip("!")) for each in _EXCLUSION.findall(sentence) if not _NOT_A_FEATURE.match(each)]
    return [actions.capitalised(part) for each in found for part in each.split(" and no ") if " is " not in part]


def is_background(sentence: str) -> bool:
    return belongs_to("problem", sentence) or belongs_to("risks", sentence)


def is_setting(sentence: str) -> bool:
    """Tell whether other fields hold all of the sentence's words, as with "Python and SQLite, no web UI"."""
    taken = [*stack.known(sentence), *exclusions(sentence), deploy_target(sentence)]
    taken += [*phrases("timeline", sentence), *phrases("key_decisions", sentence), *_CALLED.findall(sentence)]
    return any(taken) and not terms(sentence) - terms(" ".join(taken)) - tables.stems("setting_words")


def is_requirement(sentence: str) -> bool:
    """Take every sentence for a requirement that no other field holds whole."""
    is_limit = belongs_to("constraints", sentence) and actions.is_one_clause(sentence)
    return bool(terms(sentence)) and not (is_limit or is_background(sentence) or is_setting(sentence))


def deploy_target(text: str) -> str:
    found = (_DEPLOYMENT.search(sentence) for sentence in split_sentences(text))
    return next((unstopped(match[1].rstrip()) for match in found if match), "")


def kind(text: str) -> ProjectKind:
    """Go by the first thing that the text calls the project. A campaign tool is software; an app redesign is not."""
    kinds = tables.patterns("pitch", "kinds")
    named = sorted((match.span(), name) for name, pattern in kinds.items() for match in pattern.finditer(text))
    for (_, end), name in named:
        is_software = text.startswith(" ", end) and (
            kinds["software"].match(text, end + 1) or _TOOL_FOR.match(text, end)
        )
        if not (is_software or _WORK_ON.match(text, end)):
            return cast(ProjectKind, name)
    return "software"


def shape(description: str) -> str:
    """Return the architecture that the description implies, such as "Web app"."""
    shapes = tables.patterns("pitch", "shapes")
    return next((name for name, pattern in shapes.items() if pattern.search(description[:200])), "")
