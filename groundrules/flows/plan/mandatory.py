"""Tells which of a slice's mandatory fields are still unmet."""

from groundrules.flows.plan import contents, slice_notes
from groundrules.flows.plan.slice_draft import SliceDraft
from groundrules.plans import notes

_CRITERIA = {"trivial": 1, "standard": 1, "complex": 2}


def lacks(work: SliceDraft, field: str) -> bool:
    is_trivial = work.complexity == "trivial"
    match field:
        case "what" | "tests":
            return not is_trivial and work.value(field).skipped
        case "why":
            return work.value(field).skipped and bool(work.design.goals or not contents.why(work))
        case "files":
            return not work.files
        case "criteria":  # the format lets a trivial slice go without, but nobody could then call it done
            return len(work.rows(field)) < _CRITERIA[work.complexity] and not (is_trivial and work.old)
        case "effort" | "risk":
            return not work.value(field).keys
        case "decision":
            return work.complexity == "complex" and not contents.has_decision(work)
        case "notes":
            return not is_trivial and not _needs_no_notes(work) and not notes.is_enough(slice_notes.text(work))
    return False


def _needs_no_notes(work: SliceDraft) -> bool:
    plan = work.design.old
    is_legacy = work.old and not plan.schema_version and not work.old.complexity and work.complexity == "standard"
    return plan.status == "finalized" or bool(is_legacy)
