"""Implements the conditions that banks/plan.yaml names."""

from groundrules.flows.plan import drafted, estimates, outline
from groundrules.flows.plan.design import Design
from groundrules.flows.plan.slice_draft import SliceDraft
from groundrules.model.evidence import Role
from groundrules.plans import gaps, paths
from groundrules.request.wording import says


def always(design: Design) -> bool:
    return True


def never(design: Design) -> bool:
    return False


def is_new_plan(design: Design) -> bool:
    return not design.old.slices


def is_whole_plan(design: Design) -> bool:
    return design.subject.only is None


def has_no_request(design: Design) -> bool:
    return not design.subject.sources and not design.subject.revises


def needs_triage(design: Design) -> bool:
    was_assumed = any(field == "class" and how == gaps.ASSUMED for (_, field), how in design.earlier_gaps.items())
    was_assumed &= not design.followed.has_changed
    return not design.old.slices or not is_whole_plan(design) or was_assumed or _has_new_slices(design)


def awaits_spec(design: Design) -> bool:
    return design.triage == "paste" and has_no_request(design)


def has_intake(design: Design) -> bool:
    return is_new_plan(design) and design.triage not in ("trivial", "paste") and design.subject.phase is None


def has_slices_to_review(design: Design) -> bool:
    if not is_whole_plan(design) or not outline.proposed(design):
        return False
    is_shown = design.triage != "trivial" or bool(drafted.by_source(design))
    return design.subject.is_amending or (_has_new_slices(design) and is_shown)


def looks_trivial(design: Design) -> bool:
    return _advised(design) == "trivial"


def looks_standard(design: Design) -> bool:
    return _advised(design) == "standard"


def looks_complex(design: Design) -> bool:
    return _advised(design) == "complex"


def looks_specified(design: Design) -> bool:
    return _advised(design) == "paste"


def adds(work: SliceDraft) -> bool:
    return _opens_with(work, "slice_adds")


def alters(work: SliceDraft) -> bool:
    return _opens_with(work, "slice_alters")


def mends(work: SliceDraft) -> bool:
    return _opens_with(work, "slice_mends")


def lacks_constraints(work: SliceDraft) -> bool:
    return work.is_first and not work.design.rows("constraints") and work.design.subject.phase is None


def changes_code(work: SliceDraft) -> bool:
    """Judge by the files that the request names, since those that are chosen come later in the same round."""
    named = work.known("files")
    return not (all(map(paths.is_prose, named.keys)) if named else work.is_writing)


def has_few_stores(work: SliceDraft) -> bool:
    return len(work.design.subject.stores) < 2


def has_few_entry_points(work: SliceDraft) -> bool:
    return len(work.design.subject.entry_points) < 2


def has_other_slices(work: SliceDraft) -> bool:
    return bool(work.others)


def waits_for_none(work: SliceDraft) -> bool:
    return not work.after


def has_no_own_questions(work: SliceDraft) -> bool:
    return not work.questions


def has_test_command(work: SliceDraft) -> bool:
    return any(command.role in (Role.TEST, Role.TEST_ONE) for command in work.evidence.commands)


def is_only_prose(work: SliceDraft) -> bool:
    return work.is_only_prose


def is_untestable(work: SliceDraft) -> bool:
    return not is_testable(work)


def is_testable(work: SliceDraft) -> bool:
    return not is_only_prose(work) and (has_test_command(work) or bool(work.tests))


def is_small(work: SliceDraft) -> bool:
    return estimates.effort(work).key == "S"


def is_medium(work: SliceDraft) -> bool:
    return estimates.effort(work).key == "M"


def is_large(work: SliceDraft) -> bool:
    return estimates.effort(work).key == "L"


def is_low_risk(work: SliceDraft) -> bool:
    return estimates.risk(work).key == "Low"


def is_medium_risk(work: SliceDraft) -> bool:
    return estimates.risk(work).key == "Med"


def is_high_risk(work: SliceDraft) -> bool:
    return estimates.risk(work).key == "High"


def _has_new_slices(design: Design) -> bool:
    return len(outline.proposed(design)) > len(design.old.slices)


def _advised(design: Design) -> str:
    if known := design.known("class"):
        return known.keys[0]
    return design.advice.key if design.request.statements or not design.old.slices else "standard"


def _opens_with(work: SliceDraft, wording: str) -> bool:
    return says(wording, work.title) or says(wording, work.steps[0])
