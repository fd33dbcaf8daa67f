"""Recommends a class for a request, and says why."""

from typing import NamedTuple

from groundrules.model.request import Kind, Request
from groundrules.request.wording import pattern
from groundrules.text.display import counted

_SHORT_WORDS = 60


class Advice(NamedTuple):
    key: str
    reason: str


def advise(request: Request) -> Advice:
    if not request.statements:
        return Advice("paste", "No request was given, so there is nothing to judge it by")
    work = request.all(Kind.GOAL, Kind.STEP)
    pieces = len(request.parts) or sum(statement.is_listed for statement in work)
    wanted = "\n".join([request.title, *(statement.text for statement in work)])
    weighty = list(dict.fromkeys(word.lower() for word in pattern("weighty_change").findall(wanted)))
    questions = request.all(Kind.QUESTION)
    tested = {statement.part for statement in request.all(Kind.CRITERION)}
    is_detailed = len(request.all(Kind.STEP)) >= 2 * len(request.parts) and len(request.all(Kind.CRITERION)) >= pieces
    if pieces > 1 and request.parts and not questions and (is_detailed or {p.id for p in request.parts} <= tested):
        return Advice("paste", f"No interview is recommended: the request is a spec of {pieces} parts, with criteria")
    signs = [f"it has {pieces} parts"] if pieces >= 4 else []
    if len(questions) > (1 if request.change == "fix" else 0):
        signs.append(f"it leaves {counted(len(questions), 'question')} open")
    signs += [f"it speaks of “{word}”" for word in weighty[:2]]
    if len(signs) > 1 and (questions or not tested):  # one that says when it is done has had its design
        return Advice("complex", f"Complex is recommended: {' and '.join(signs[:2])}")
    is_short = pieces < 2 and len(request.text.split()) < _SHORT_WORDS and not signs
    if is_short and (slight := pattern("slight_change").search(wanted) or pattern("prose_change").search(wanted)):
        cue = next(filter(None, (*slight.groups(), slight[0]))).lower()
        return Advice("trivial", f"Trivial is recommended: it is one small change (“{cue}”)")
    what = counted(pieces, "part") if pieces > 1 else "one fault" if request.change == "fix" else "one change"
    return Advice(
        "standard", f"Standard is recommended: {what}, with {'little' if signs else 'nothing'} left to design"
    )
