"""Defines the {fillers} and option sources that banks/start.yaml names."""

import re

from groundrules.flows.start.extraction import suggestions
from groundrules.flows.start.scaffolding import scripts
from groundrules.flows.start.subject import StartContext
from groundrules.model.interview import Option
from groundrules.text.words import headline


def pitch_prompt(context: StartContext) -> str:
    if context.chose("vision.opener", "from-spec"):
        return "Paste the document, or give its path in this repository."
    if context.chose("vision.opener", "from-url"):
        return "Paste the page's text."
    return "What do you want to make?" + (
        " Describe it, paste a PRD, or name its file." if context.subject.is_short else ""
    )


def folder(context: StartContext) -> str:
    return context.evidence.folder


def description(context: StartContext) -> str:
    return f"“{headline(context.project.description, 120)}”" if context.project.description else "the description"


def features_gap(context: StartContext) -> str:
    return "no requirement could be recognised in the document" if context.is_imported else "the pitch names none"


def minimal(context: StartContext) -> str:
    return "; ".join(suggestions.minimal(context.project))


def version(context: StartContext) -> str:
    return "first version" if context.evidence.state == "empty" else "next version"


def summary_prompt(context: StartContext) -> str:
    if context.project.drafted:
        return "This is the draft. Is it right?"
    return "This is what the document says. Is it right?" if context.is_imported else f"Is this the {version(context)}?"


def native_language(context: StartContext) -> str:
    return scripts.native_language(context.workspace)


def likely_users(context: StartContext) -> list[Option]:
    return _options(suggestions.users(context.project))


def likely_risks(context: StartContext) -> list[Option]:
    return _options(suggestions.risks(context.project)[:3])


def _options(texts: list[str]) -> list[Option]:
    """Make each key of its text, so that an answer means the same when the suggestions change."""
    return [Option(re.sub(r"\W+", "-", text.lower()).strip("-")[:60] or text, text, writes=text) for text in texts]
