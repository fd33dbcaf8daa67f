"""A requirement as a criterion. Its words stay, since no rewriting is grammatical for every input."""

import functools

from groundrules.flows.gate.completeness.vagueness import vague_words
from groundrules.flows.start.roadmap.grammar import Clause, clause, is_english
from groundrules.flows.start.roadmap.wording import capital, one_line, template
from groundrules.model.kickoff import ProjectKind
from groundrules.text.words import unstopped


@functools.lru_cache(maxsize=16384)
def observable(requirement: str, kind: ProjectKind) -> str:
    text = one_line(requirement)
    if not is_english(text):
        return text
    said, text, frames = clause(text), unstopped(text) or text, template("criterion")
    if kind == "software" and vague_words(told(said)):
        return str(frames["measured"].format(thing=text))
    if said.form in ("order", "thing", "wanted") or (said.form == "bound" and not said.actor):
        return str(frames["shown" if kind == "software" else "delivered"].format(thing=text))
    return capital(told(said))


def told(said: Clause) -> str:
    """ "As a cook, I want to save my recipes" is "a cook can save their recipes". Other sentences stay."""
    is_story = said.form == "able" and said.text.lower().startswith("as ")
    return f"{said.actor} can {said.action}" if is_story else said.text
