"""Defines the {fillers} and option sources that banks/start.yaml names."""

import re

from groundrules.flows.start.extraction import suggestions
from groundrules.flows.start.scaffolding import scripts
from groundrules.flows.start.subject import Moment
from groundrules.model.interview import Option


def pitch_prompt(moment: Moment) -> str:
    if moment.chose("vision.opener", "from-spec"):
        return "Paste the document, or give its path in this repository."
    return "Paste the page's text." if moment.chose("vision.opener", "from-url") else "What do you want to make?"


def folder(moment: Moment) -> str:
    return moment.evidence.folder


def features_gap(moment: Moment) -> str:
    return "no requirement could be recognised in the document" if moment.is_imported else "the pitch names none"


def minimal(moment: Moment) -> str:
    return "; ".join(suggestions.minimal(moment.project))


def version(moment: Moment) -> str:
    return "first version" if moment.evidence.state == "empty" else "next version"


def summary_prompt(moment: Moment) -> str:
    return "This is what the document says. Is it right?" if moment.is_imported else f"Is this the {version(moment)}?"


def native_language(moment: Moment) -> str:
    return scripts.native_language(moment.site)


def likely_users(moment: Moment) -> list[Option]:
    return _options(suggestions.users(moment.project))


def likely_risks(moment: Moment) -> list[Option]:
    return _options(suggestions.risks(moment.project)[:3])


def _options(texts: list[str]) -> list[Option]:
    """Make each key of its text, so that an answer means the same when the suggestions change."""
    return [Option(re.sub(r"\W+", "-", text.lower()).strip("-")[:60] or text, text, writes=text) for text in texts]
