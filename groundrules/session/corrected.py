"""Gives the evidence as the user has corrected it, to commands that run no interview."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from groundrules.evidence.scan import scan
from groundrules.interview import corrections
from groundrules.model.evidence import Evidence
from groundrules.session import record
from groundrules.session.answer_store import AnswerStore
from groundrules.session.setup import Setup
from groundrules.system.errors import GroundrulesError
from groundrules.system.state import notices


def corrected_evidence(root: Path, paths: Iterable[str] = ()) -> Evidence:
    """Scan the repository, and also each package around `paths` that a scan would pass over."""
    store = AnswerStore(root, Setup("init").state_file, {}, read_only=True)
    try:
        store.record = record.load(root)
    except GroundrulesError as error:
        notices.append(str(error))
    answers = {name: answer for name, answer in store.answers.items() if not answer.assumed}
    evidence = corrections.apply(scan(root, near=paths), answers)
    if (chosen := answers.get("package_manager")) and chosen.keys:
        return replace(evidence, commands=tuple(c for c in evidence.commands if c.manager in ("", *chosen.keys)))
    return evidence
