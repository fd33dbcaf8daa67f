"""Checks that the request gives a goal, an outcome and a place."""

from groundrules.flows.gate.completeness import indecision, missing_outcome, open_ended, outcomes, questions, unfinished
from groundrules.flows.gate.completeness.sorting import SortedStatements, is_answer, sort_statements
from groundrules.flows.gate.completeness.unfinished import Line
from groundrules.flows.gate.completeness.vocabulary import lowered, names_code, names_place, subjects, things
from groundrules.flows.gate.context import CheckContext, RepoContext
from groundrules.model.code import Related
from groundrules.model.gate import NOT_ENGLISH, CheckResult, Finding, Quote, Remark
from groundrules.model.request import Kind, Request, Statement
from groundrules.plans.paths import is_code
from groundrules.request.parser import parse
from groundrules.text.patterns import lazy

_BY_STRUCTURE = "markers and blanks, and whether it has a list, an example, a name or a value"
_CHECKED = "markers and blanks, and whether it has a goal, a criterion or an example, and a hint of where"
_HOW_TO = lazy(r"(?:question: )?(?:how (?:do|can|to|does|would)|what(?: is|'s| are| does)|where (?:is|do|can)) ")
_MOST_SEARCHED = 12  # sentences
_RIVAL = 0.5  # the score from which a second file is as likely as the first


def examine(context: CheckContext) -> CheckResult:
    request, statements = context.request, sort_statements(context.request)
    blanks = unfinished.blanks(request)
    markers = [marker for marker in unfinished.markers(request) if marker.line not in blanks]
    if goalless := _no_goal(context, statements, blanks, [marker.line for marker in markers]):
        return CheckResult("whether it asks for anything", (goalless,))
    findings = [*([questions.unfilled(request, blanks)] if blanks else []), *questions.open_markers(request, markers)]
    # A marker that stands where the criteria would is that question already.
    is_asked = any(each.asks_for is Kind.CRITERION for each in findings if each.options[0].key == "state")
    gap = None if is_asked else missing_outcome.finding(request, statements)
    if not statements.is_english:
        return CheckResult(_BY_STRUCTURE, tuple(filter(None, (*findings, gap))), unchecked=NOT_ENGLISH)
    location, remarks = _location(context, statements)
    gap = _indecision(request, statements) or gap
    return CheckResult(_CHECKED, tuple(filter(None, (*findings, gap, location))), remarks)


def _no_goal(
    context: CheckContext, statements: SortedStatements, blanks: list[Line], marked: list[Line]
) -> Finding | None:
    request = context.request
    unwritten = {place for line in (*blanks, *marked) for place in line.places}
    asking = (*statements.wishes, *statements.faults) if statements.is_english else statements.all
    is_written = not asking or any(each.citation not in unwritten and not each.text.endswith(":") for each in asking)
    if blanks and not (is_written or statements.has_reproduction):
        return questions.only_a_template(request, [*blanks, *marked])
    if request.statements and not request.samples and unfinished.is_untouched(request, context.repo_context):
        return questions.only_a_template(request, [])
    if not statements.is_english:
        return None
    if dropped := _dropped_wishes(request, statements):
        return questions.no_goal(request, dropped)
    return None if _has_goal(request, statements) else questions.no_goal(request, statements.all)


def _dropped_wishes(request: Request, statements: SortedStatements) -> list[Statement]:
    """List what the request asked for, if the answers have retracted all of it."""
    if statements.wishes or statements.faults:
        return []
    left = {each.text for each in statements.all}
    return [each for each in sort_statements(parse(request.sources)).wishes if each.text not in left]


def _has_goal(request: Request, statements: SortedStatements) -> bool:
    """Tell whether anything is asked for. A request for everything counts, and is left to the scope check."""
    if statements.has_reproduction and (
        statements.faults or any(outcomes.shows_crash(s.text) for s in request.samples)
    ):
        return True
    said = [each for each in statements.all if each.kind is not Kind.NON_GOAL]
    return any(outcomes.has_subject(each) or open_ended.catch_all(each) or is_answer(each) for each in said)


def _indecision(request: Request, statements: SortedStatements) -> Finding | None:
    if undecided_choices := indecision.undecided_choices(statements):
        return questions.no_choice(undecided_choices)
    if doubts := indecision.doubts(statements):
        return questions.undecided(doubts, request.title)
    how_tos = [each for each in statements.all if _HOW_TO.match(lowered(each.text))]
    if how_tos and not statements.faults and all(_HOW_TO.match(lowered(each.text)) for each in statements.wishes):
        return questions.only_a_question(how_tos)
    return None


def _location(context: CheckContext, statements: SortedStatements) -> tuple[Finding | None, tuple[Remark, ...]]:
    if statements.has_reproduction or any(names_code(each.text) for each in statements.all):
        return None, ()
    about = (*statements.wishes, *statements.faults) or statements.all
    files, is_certain = _likely_files(" ".join(each.text for each in about[:_MOST_SEARCHED]), context.repo_context)
    if is_certain:
        best = files[0]
        return None, (Remark(f"The request names no file; {best.path} matches it.", (Quote(best.citation, best.why),)),)
    if any(things(each.text) or names_place(each.text) or open_ended.catch_all(each) for each in statements.all):
        return None, ()
    return questions.no_location(about, files), ()


def _likely_files(text: str, repo_context: RepoContext) -> tuple[list[Related], bool]:
    """Search for the text's files, and tell whether the first has no rival and holds most of its words."""
    wanted = subjects(text)
    found = repo_context.search.about(text, 6) if wanted and repo_context.tree.files else []
    held = {each: _count_stems(wanted, each.path, repo_context) for each in found if is_code(each.path)}
    files = [each for each, count in held.items() if count]
    if not files:
        return [], False
    best, *others = files
    has_rival = any(each.score >= _RIVAL * best.score for each in others)
    return files, not has_rival and 2 * held[best] >= len(wanted)


def _count_stems(stems: frozenset[str], path: str, repo_context: RepoContext) -> int:
    content = f"{path} {repo_context.text(path)}".lower()
    return sum(stem in content for stem in stems)
