"""Classes an English sentence by its wording. Every function takes text that `inline.folded` gave."""

from groundrules.model.request import Kind
from groundrules.request import verbs
from groundrules.request.wording import pattern, says
from groundrules.text.patterns import lazy

_ASIDE = lazy(r"\([^()]{0,300}+\)")


def declared(words: str) -> Kind | None:
    """Return the kind that a sentence states outright, which holds under any heading."""
    if says("done_when", words):
        return Kind.CRITERION
    return Kind.NON_GOAL if says("non_goal", words) and says("non_goal", _ASIDE.sub("", words)) else None


def implied(words: str) -> Kind | None:
    if says("check", words) or says("tests_must_pass", words):
        return Kind.CRITERION
    if says("undecided", words):
        return Kind.QUESTION
    is_instruction = verbs.is_work(words)
    if (limit := pattern("constraint").search(words)) and not (is_instruction and limit.start()):
        return Kind.CONSTRAINT
    if says("proposal", words):
        return Kind.DECISION
    if words.endswith(("?", "？")) and not is_instruction and (words.startswith("should") or not is_wish(words)):
        return Kind.QUESTION
    if is_instruction or is_wish(words):
        return Kind.GOAL
    if says("reproduces", words):
        return Kind.REPRODUCTION
    return Kind.PROBLEM if is_fault(words) else None


def is_wish(words: str) -> bool:
    return says("wish", words) or says("expectation", words)


def is_expectation(words: str) -> bool:
    return says("expectation", words)


def is_fault(words: str) -> bool:
    return says("fault", words) or says("today", words)


def is_report(words: str) -> bool:
    """Tell whether the words say what something does, as "Export sorts by id" does and "Export order" doesn't."""
    return any(match[1] is None or match[1] in verbs.known() for match in pattern("report").finditer(words))


def is_about_today(words: str) -> bool:
    return says("today", words)


def is_observable(words: str) -> bool:
    return says("observable", words)


def sets_limit(words: str) -> bool:
    return says("limit", words) or says("constraint", words)


def is_english(words: str) -> bool:
    """Take the text for English unless another language shows more signs. A terse list shows none of either."""
    foreign = len(pattern("foreign_word").findall(words))
    return foreign <= len(pattern("english_word").findall(words))


def without_done_label(sentence: str) -> str:
    return sentence[match.end() :] if (match := pattern("done_when").search(sentence)) else sentence
