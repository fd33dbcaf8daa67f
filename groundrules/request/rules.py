"""Rules: what is to hold afterwards, told as if it held already. Their "not" or "error" is no complaint."""

import re
from collections.abc import Sequence

from groundrules.model.request import Kind, Statement
from groundrules.request import cues, sections, verbs
from groundrules.request.inline import folded
from groundrules.text.patterns import lazy

_LONGEST_SUBJECT, _LONGEST_SETTING, _LONGEST_BAN = 60, 80, 200
_LONGEST_ANNOUNCEMENT = 4  # words
_SETTING = lazy(r"\b(?:defaults? to|is set to)\b| \d")
_PREDICATE = lazy(
    r"\b(?:is|are|has|have|does|do|can|cannot|may|must|shall|should|will|\w+n't)\b"
    r"|\b(?!(?:as|its|this|plus|vs)\b)[a-z]{2,30}(?<![su])s (?!(?:of|and|or|for)\b)(?=[\w`\"])"
)
_TALE = lazy(
    r"\b(?:was|were|had|did|i|we|my|our|you|already|existing|current|so far|previously|might|maybe|e\.g|needs?"
    r"|wants?)\b|\?|https?://|^(?:see|note)\b"
)
_COMPLAINT = lazy(
    r"\b(?:slow|broken|breaks|crash\w*|bugs?|buggy|hangs|leaks?|too \w+|confusing|misleading|wrongly|incorrectly"
    r"|(?:is|are) (?:wrong|incorrect)|lacks?|tedious|(?:hard|difficult) to|no way|silently|(?:n't|not) work)\b"
)
_NO_SUBJECT = lazy(
    r"\b(?:today|now|before|old|history|findings?|facts?|observ\w+|research|analysis|causes?|reasons?|why|benefits?"
    r"|pros|cons|options?|ideas?|examples?|reference|files?|notes?|situation|limitations?|issues|problems?|feedback)\b"
)
_ANNOUNCEMENT = lazy(r"\b(?:follow\w*|these|this|here|below|like so|rules|behaviou?r)\b")
_BAN = lazy(
    r"(?:\b(?:(?:must|shall|should|may) (?:not|never)|(?:should|must)n't|not allowed to)"
    r"|(?<!\bi )(?<!\bwe )\b(?:can(?:not|'t| not| never)|not able to)"  # "I cannot:" is a complaint
    r"|^(?:please )?(?:do not|don'?ts?|never|avoid)|\b(?:to avoid|not to do))"
    r"(?: be(?: able to| allowed to)?| (?:do )?(?:any of )?(?:the following|these|this)(?: things)?)?:?$"
)
_INABILITY = lazy(r"\b(?:can(?:not|'t| not)|(?:not |un)able to):$")
_NEGATIVE = lazy(r"(?:please )?(?:do not|don't|never|no|avoid)\b")
_SUBJECTLESS = lazy(r"(?:can|cannot|can't|may)\b")
_ABILITY = lazy(r"\w (?:can|shall|able to)\b|\bi want\b")


def is_rule(text: str) -> bool:
    words = folded(text[:400])
    is_told = _TALE.search(words) or _COMPLAINT.search(words) or cues.is_about_today(words)
    return bool(_PREDICATE.search(words)) and not (is_told or verbs.verb(words) or words.endswith(":"))


def is_plain_rule(text: str) -> bool:
    """No word of it, such as "should" or "out of scope", gives it another kind."""
    words = folded(text[:400])
    return is_rule(text) and not cues.declared(words) and cues.implied(words) in (None, Kind.PROBLEM)


def sets_value(sentence: str) -> bool:
    return len(sentence) <= _LONGEST_SETTING and bool(_SETTING.search(sentence)) and is_plain_rule(sentence)


def are_rules(texts: Sequence[str]) -> bool:
    said = [text for text in texts if not text.endswith(":")]
    return sum(map(is_rule, said)) * 2 > len(said)


def is_ability(text: str) -> bool:
    """As "Members can borrow a book", which is work by itself."""
    return bool(_ABILITY.search(folded(text[:400])))


def may_lead(text: str) -> bool:
    """Whether rules can stand under this heading or lead-in, as they can't under "How it works today"."""
    words = folded(text)
    return not (_NO_SUBJECT.search(words) or _TALE.search(words) or _COMPLAINT.search(words)) and (
        not cues.is_about_today(words)
    )


def forbids(lead: str) -> bool:
    """As "Guests must not:" or "Things to avoid", whose items read as work without it."""
    return len(lead) <= _LONGEST_BAN and bool(_BAN.search(words := folded(lead))) and not cues.is_about_today(words)


def tells_inability(lead: str) -> bool:
    return bool(_INABILITY.search(folded(lead)))


def announces(lead: str) -> bool:
    return bool(re.search(r"(?i)\brules\b", lead))


def only_announces(lead: str) -> bool:
    """As "The rules are:", which says nothing once they stand elsewhere."""
    return announces(lead) and len(lead.split()) <= _LONGEST_ANNOUNCEMENT


def is_subject(text: str) -> bool:
    """A heading or lead-in that says whom or what the items under it are about: "Clerks:", "Free plan"."""
    if forbids(text):
        return True
    words = folded(text)
    is_section = sections.named(text) or sections.part_name(text) or (sections.suggested(text) and text[-1:] != ":")
    is_order = verbs.verb(words) and not text.partition(" ")[0].isupper()  # "GET /books" is none
    is_sentence = is_order or cues.is_wish(words) or _ANNOUNCEMENT.search(words)
    return 0 < len(text) <= _LONGEST_SUBJECT and may_lead(text) and not (is_section or is_sentence)


def completed(text: str, lead: str) -> str:
    """ "Cannot cancel an order" says nothing, or the opposite, without its "Clerks:"."""
    words = folded(text)
    needs_it = not _NEGATIVE.match(words) if forbids(lead) else _SUBJECTLESS.match(words) and is_subject(lead)
    return f"{lead.rstrip(': ')}: {text}" if needs_it else text


def with_subject(statement: Statement) -> str:
    """Its text as it can stand alone. The heading of a part is the title of its slice already."""
    lead = statement.headings[-1] if statement.headings else ""
    has_subject = lead.endswith(":") or not statement.part
    if not (has_subject and (statement.is_listed or statement.kind is Kind.CRITERION) and is_subject(lead)):
        return statement.text
    subject = lead.rstrip(": ")
    is_said = statement.label or forbids(lead) or statement.text.lower().startswith(subject.lower())
    return statement.text if is_said else f"{subject}: {statement.text}"
