"""The current page as HTML."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from groundrules.changes.diff import hunks, summary
from groundrules.flows.gate import report as gate_report
from groundrules.interview import corrections
from groundrules.model.document import answer_origin
from groundrules.model.evidence import EvidenceRow
from groundrules.session import evidence_view, report
from groundrules.session.gate import menu
from groundrules.session.gated import GatedSession
from groundrules.session.outcome import Stop
from groundrules.session.route import Route
from groundrules.text.display import counted, visible
from groundrules.web.asking import Asking
from groundrules.web.form import Form

_FOLDER = Path(__file__).with_name("pages")
STYLE = (_FOLDER / "style.css").read_text("utf-8")

_PAGES = Environment(
    loader=FileSystemLoader(_FOLDER),
    autoescape=True,
    finalize=lambda value: value if isinstance(value, Markup) else visible(str(value)),
    undefined=StrictUndefined,
)
_PAGES.globals.update(style=Markup(STYLE), hunks=hunks, summary=summary, counted=counted, quoted=gate_report.quoted)


def draw(form: Form, unsent: Sequence[str] | None = None) -> str:
    """`unsent` is what was typed on a page that came too late."""
    name, values = _page(form)
    common = {"form": form, "headline": evidence_view.headline_of(form.session), "unsent": unsent}
    return _PAGES.get_template(f"{name}.html").render(common | values)


def _page(form: Form) -> tuple[str, dict[str, Any]]:
    dialogue, session = form.dialogue, form.session
    if dialogue.is_over:
        return "end", {"finished": dialogue.outcome.finished, "written": report.written(dialogue.outcome.written)}
    if form.topics:
        return "topics", {"answers": session.answers}
    if form.asking:
        return "questions", _questions(form, form.asking)
    if dialogue.stop is Stop.REVIEW:
        ticked = {change.path for change in form.reviewing.ticked}
        ways = {"can_go_back": bool(Route(session).last()), "has_topics": bool(session.topics())}
        return "review", {"review": form.reviewing.shown, "ticked": ticked} | ways
    assert isinstance(session, GatedSession)
    gate_result = dialogue.gate_result
    return "menu", {
        "gate_result": gate_result,
        "verdict": gate_report.summary(gate_result),
        "ways": menu.ways(gate_result),
        "remark": session.remark,
    }


def _questions(form: Form, asking: Asking) -> dict[str, Any]:
    session, questions = form.session, [field.question for field in asking.fields]
    is_in_pass = isinstance(session, GatedSession) and session.is_in_pass
    evidence: dict[str, dict[EvidenceRow, None]] = {}
    for question in questions:
        for title, entries in evidence_view.for_question(session, question.id).items():
            evidence.setdefault(title, {}).update(dict.fromkeys(entries))
    return {
        "asking": asking,
        "hints": [asking.route.hint(question, "“Assume the rest”") for question in questions],
        "evidence": evidence,
        "problems": session.evidence.problems,
        "facts": {fact for question in questions for fact in question.facts},
        "proposal": session.propose(asking.trying),
        "origins": {name for q in questions for name in (answer_origin(q.id), q.id.removeprefix(corrections.PREFIX))},
        "is_in_pass": is_in_pass,
        "can_go_back": is_in_pass or session.route()[0].questions[0].id != questions[0].id,
        "has_topics": not is_in_pass and bool(session.topics()),
    }
