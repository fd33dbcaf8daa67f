"""Draws the current page as HTML."""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from groundrules.changes.diff import hunks, summary
from groundrules.flows.gate import report as gate_report
from groundrules.interview import corrections
from groundrules.model.checks import is_finding, title_of
from groundrules.model.document import answer_origin
from groundrules.model.evidence import EvidenceRow
from groundrules.session import captions, evidence_view, report
from groundrules.session.gate import menu
from groundrules.session.outcome import Stop
from groundrules.text.display import counted, visible
from groundrules.web.asking import Asking
from groundrules.web.form import Form, controls_in

_FOLDER = Path(__file__).with_name("pages")
STYLE = (_FOLDER / "style.css").read_text("utf-8")
# The only script on any page. A browser sends nothing before a reload, so this reports each change as it is made.
ON_INPUT = (
    "fetch(location.href, {method: 'POST', body: new URLSearchParams("
    "[...new FormData(this), ['action', 'hold'], ['at', Date.now()]])}).catch(() => {})"
)

_PAGES = Environment(
    loader=FileSystemLoader(_FOLDER),
    autoescape=True,
    finalize=lambda value: value if isinstance(value, Markup) else visible(str(value)),
    undefined=StrictUndefined,
)
_PAGES.globals.update(style=Markup(STYLE), hunks=hunks, summary=summary, counted=counted, quoted=gate_report.quoted)
_PAGES.globals.update(verdict=gate_report.summary, title_of=title_of)


def draw(form: Form, unsent: Sequence[str] | None = None) -> str:
    """Draw the page. `unsent` is what was typed on a page that came too late."""
    name, values = _page(form)
    common = {"form": form, "headline": form.headline, "unsent": unsent, "on_input": ON_INPUT}
    return _PAGES.get_template(f"{name}.html").render(common | values)


def _page(form: Form) -> tuple[str, dict[str, Any]]:
    navigator, session = form.navigator, form.session
    if form.waiting:
        return "waiting", {"waiting": form.waiting}
    if navigator.is_over:
        return "end", _end(form)
    if form.topics:
        held = {name: answer for name, answer in session.unfinished.pending.items() if not answer.assumed}
        return "topics", {"answers": session.shown_answers | held}
    buttons = {"can_go_back": navigator.can_go_back, "has_topics": not navigator.is_in_pass and bool(session.topics())}
    if form.asking:
        return "questions", _questions(form, form.asking) | buttons
    if navigator.stop is Stop.REVIEW:
        review, ticked = form.reviewing.shown, {change.path for change in form.reviewing.ticked}
        if form.unsubmitted:
            ticked = {c.path for n, c in enumerate(review.changes) if str(n) in form.unsubmitted.getlist("file")}
        return "review", {"review": review, "ticked": ticked} | buttons
    assert session.gate
    result = session.gate.result
    return "menu", {"gate_result": result, "choices": menu.choices(result), "remark": session.gate.remark} | buttons


def _end(form: Form) -> dict[str, Any]:
    outcome, session = form.navigator.outcome, form.session
    result = session.gate.result if session.gate else None
    refusal = session.propose().refusal if outcome.finished and not (outcome.written or outcome.error) else ""
    return {
        "finished": outcome.finished,
        "written": report.written(outcome.written),
        "failure": str(outcome.error or refusal),
        "gate_result": result,
        "assumptions": [*map(_without_id, result.assumptions)] if result else (),
        "next_steps": gate_report.what_next(result) if result and result.stoppers else (),
    }


def _without_id(assumption: str) -> str:
    name, _, text = assumption.partition(": ")
    return text if text and is_finding(name) else assumption


def _questions(form: Form, asking: Asking) -> dict[str, Any]:
    session, fields, questions = form.session, asking.fields, [field.question for field in asking.fields]
    if form.unsubmitted:
        fields = [*map(copy.copy, fields)]  # a submission is still read against the page as it was first drawn
        for field, controls in zip(fields, controls_in(form.unsubmitted, asking), strict=True):
            field.opening = controls
    evidence: dict[str, dict[EvidenceRow, None]] = {}
    for question in questions:
        for title, entries in evidence_view.for_question(session, question.id).items():
            evidence.setdefault(title, {}).update(dict.fromkeys(entries))
    return {
        "asking": asking,
        "fields": fields,
        "hints": [captions.hint(form.navigator, question, "“Assume the rest”") for question in questions],
        "evidence": evidence,
        "problems": session.evidence.problems,
        "facts": {fact for question in questions for fact in question.facts},
        "proposal": session.propose(asking.trying),
        "origins": {name for q in questions for name in (answer_origin(q.id), q.id.removeprefix(corrections.PREFIX))},
        "can_redraft": session.drafting.can_redraft,
        "is_in_pass": form.navigator.is_in_pass,
    }
