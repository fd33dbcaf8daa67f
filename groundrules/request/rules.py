"""Recognises rules, which state what is to hold afterwards, and the lead-ins that give them a subject or ban them."""

import re
from collections.abc import Sequence

from groundrules.model.request import Kind, Statement
from groundrules.request import cues, sections, verbs
from groundrules.request.inline import folded
from groundrules.request.wording import says
from groundrules.text.negation import is_prohibition

_LONGEST_SUBJECT, _LONGEST_SETTING, _LONGEST_BAN = 60, 80, 200
_LONGEST_ANNOUNCEMENT = 4  # words


def is_rule(text: str) -> bool:
    words = folded(text[:400])
    is_told = says("narration", words) or says("complaint", words) or cues.is_about_today(words)
    return says("has_predicate", words) and not (is_told or verbs.verb(words) or words.endswith(":"))


def is_plain_rule(text: str) -> bool:
    """Tell whether the text is a rule that no word, such as "should" or "out of scope", gives another kind."""
    words = folded(text[:400])
    return is_rule(text) and not cues.declared(words) and cues.implied(words) in (None, Kind.PROBLEM)


def sets_value(sentence: str) -> bool:
    """Tell whether the sentence is a short rule that gives a figure or a default."""
    return len(sentence) <= _LONGEST_SETTING and bool(says("setting", sentence)) and is_plain_rule(sentence)


def are_rules(texts: Sequence[str]) -> bool:
    said = [text for text in texts if not text.endswith(":")]
    return sum(map(is_rule, said)) * 2 > len(said)


def is_ability(text: str) -> bool:
    """Tell whether the text reads like "Members can borrow a book", which is work by itself."""
    return says("ability", folded(text[:400]))


def may_lead(text: str) -> bool:
    """Tell whether rules can stand under this heading or lead-in. They can't under "How it works today"."""
    words = folded(text)
    return not any(says(name, words) for name in ("no_subject", "narration", "complaint", "today"))


def forbids(lead: str) -> bool:
    """Tell whether the lead-in bans its items, as "Guests must not:" and "Things to avoid" do."""
    return (
        len(lead) <= _LONGEST_BAN
        and bool(says("ban_lead_in", words := folded(lead)))
        and not cues.is_about_today(words)
    )


def tells_inability(lead: str) -> bool:
    return says("inability_lead_in", folded(lead))


def announces(lead: str) -> bool:
    return bool(re.search(r"(?i)\brules\b", lead))


def only_announces(lead: str) -> bool:
    """Tell whether the lead-in, like "The rules are:", says nothing once the rules stand elsewhere."""
    return announces(lead) and len(lead.split()) <= _LONGEST_ANNOUNCEMENT


def is_subject(text: str) -> bool:
    """Tell whether a heading or lead-in says whom or what its items are about, like "Clerks:" or "Free plan"."""
    if forbids(text):
        return True
    words = folded(text)
    is_section = sections.named(text) or sections.part_name(text) or (sections.suggested(text) and text[-1:] != ":")
    is_order = verbs.verb(words) and not text.partition(" ")[0].isupper()  # "GET /books" is none
    is_sentence = is_order or cues.is_wish(words) or says("announcement", words)
    return 0 < len(text) <= _LONGEST_SUBJECT and may_lead(text) and not (is_section or is_sentence)


def completed(text: str, lead: str) -> str:
    """Put the lead-in before an item that says nothing, or the opposite, without it: "Clerks: Cannot cancel"."""
    words = folded(text)
    needs_it = not is_prohibition(words) if forbids(lead) else says("lacks_subject", words) and is_subject(lead)
    return f"{lead.rstrip(': ')}: {text}" if needs_it else text


def with_subject(statement: Statement) -> str:
    """Return a statement's text so that it can stand alone. A part's heading is left out: it titles the slice."""
    lead = statement.headings[-1] if statement.headings else ""
    has_subject = lead.endswith(":") or not statement.part
    if not (has_subject and (statement.is_listed or statement.kind is Kind.CRITERION) and is_subject(lead)):
        return statement.text
    subject = lead.rstrip(": ")
    is_said = statement.label or forbids(lead) or statement.text.lower().startswith(subject.lower())
    return statement.text if is_said else f"{subject}: {statement.text}"
