"""Offers the Agent Skill, writes it on request, and keeps it fresh for as long as nobody touches it."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace

from groundrules.evidence.instructions import hosts, skills
from groundrules.flows.init.bridges import wanted_hosts
from groundrules.flows.init.files import is_private
from groundrules.flows.init.worktree import line_ending
from groundrules.interview.bank import Situation
from groundrules.model.document import Document, Line, answer_origin
from groundrules.model.evidence import Evidence
from groundrules.model.proposal import Change, Offer, Proposal
from groundrules.system.resources import packaged
from groundrules.text.encoding import split_lines

QUESTION = "skill"
_SLOT = "skill"  # in the record, it holds the digest of the copy that we wrote
_OFFER = Offer("A skill that teaches your coding agent to use groundrules", QUESTION, ("yes",))


def text() -> str:
    return str(packaged("templates", "skill.yaml")["text"])


def added_to(proposal: Proposal, situation: Situation) -> Proposal:
    is_asked = situation.just_asked(QUESTION, "yes", "restore")
    missing, notes = _missing(situation)
    changes = list(_refreshed(situation.evidence))
    if is_asked:
        changes += (Change(path, None, text().encode(), "teaches agents to use groundrules") for path in missing)
    is_offered = bool(missing) and not is_asked and not situation.chose(QUESTION, "no")
    return replace(
        proposal,
        documents=(*proposal.documents, *(_document(change.path) for change in changes)),
        changes=(*proposal.changes, *changes),
        notes=(*proposal.notes, *notes) if is_asked else proposal.notes,
        offers=(*proposal.offers, _OFFER) if is_offered else proposal.offers,
    )


def _missing(situation: Situation) -> tuple[list[str], list[str]]:
    """Return the fewest new copies that reach every wanted agent, and a note for each agent that is left without."""
    evidence, missing, notes = situation.evidence, list[str](), list[str]()
    wanted = (host for host in hosts.HOSTS if host.name in wanted_hosts(situation))
    # An agent with one folder leaves no choice, and that folder may serve the others.
    for host in sorted(wanted, key=lambda host: len(skills.places(host))):
        paths = [path for place in skills.places(host) if (path := _real(evidence, place))]
        if any(path in missing or evidence.instruction_file(path) for path in paths):
            continue
        ignored = [place for place in skills.places(host) if is_private(evidence, place)]
        paths = [path for place in skills.places(host) if place not in ignored and (path := _real(evidence, place))]
        deleted = [path for path in paths if _SLOT in evidence.written.get(path, {})]
        if deleted and not situation.just_asked(QUESTION, "restore"):
            notes.append(f"{deleted[0]} was deleted, and stays so. `{QUESTION}: restore` in --answers brings it back.")
        elif paths:
            missing.append((deleted or paths)[0])
        else:
            files = filter(None, map(evidence.instruction_file, skills.places(host)))
            cause = f"git ignores {ignored[0]}" if ignored else next((file.problem for file in files), "it loads none")
            notes.append(f"{host.title} gets no skill: {cause}.")
    return missing, list(dict.fromkeys(notes))


def _real(evidence: Evidence, place: str) -> str:
    file = evidence.instruction_file(place)
    return file.real_path if file else place


def _refreshed(evidence: Evidence) -> Iterator[Change]:
    for path, slots in evidence.written.items():
        file = evidence.instruction_file(path)
        if file and slots.get(_SLOT) == _digest(file.text) != _digest(text()):
            fresh = text().replace("\n", line_ending(file.text))
            yield Change(path, file.text.encode(), fresh.encode(), "as this release of groundrules has it")


def _document(path: str) -> Document:
    lines = tuple(Line(line, _SLOT, (answer_origin(QUESTION),)) for line in split_lines(text()))
    return Document(path, lines, text(), {_SLOT: _digest(text())})


def _digest(content: str) -> str:
    """Hash the text, whatever line endings git has given it."""
    return hashlib.sha256(content.replace("\r\n", "\n").encode()).hexdigest()[:16]
