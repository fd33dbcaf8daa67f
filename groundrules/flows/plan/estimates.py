"""Estimates a slice's effort and risk from its files and answers."""

from groundrules.flows.plan.slice_draft import FEW_FILES, SliceDraft
from groundrules.flows.plan.triage import Advice
from groundrules.plans import paths
from groundrules.text.display import counted

_EASIER = 0.8  # a file that only follows a rename counts a fifth


def effort(work: SliceDraft) -> Advice:
    files, steps = len(work.reach.leading(work.files)), len(work.steps)
    following = len(work.reach.moved.intersection(work.files))
    weight = max(files - following * _EASIER, steps / 2) + (2 if work.complexity == "complex" else 0)
    reason = f"It has {counted(files, 'file')}" + (f" and {steps} steps" if steps > 1 else "")
    return Advice("S" if weight <= 2 else "M" if weight <= 6 else "L", reason)


def risk(work: SliceDraft) -> Advice:
    stores = {store.key: store for store in work.design.subject.stores}
    if work.files and not any(map(paths.is_code, work.files)):
        return Advice("Low", "It changes only documents and tests")
    files = work.reach.leading(work.files)
    if schemas := work.reach.schemas(files):
        return Advice("High", f"It changes the schema in {schemas[0]}")
    if work.reach.adds_migration(files):
        return Advice("High", "It comes with a migration")
    signs = [f"It touches stored data: {stores[key].label}" for key in work.value("state").keys if key in stores][:1]
    signs += [*list(work.reach.hazards(files))[:2], *(["It is complex"] if work.complexity == "complex" else [])]
    if signs:
        return Advice("High" if len(signs) > 1 else "Med", ". ".join(signs))
    if len(files) > FEW_FILES:
        return Advice("Med", f"It changes {len(files)} files")
    if not work.tests:
        return Advice("Med", "No test was found for its files")
    return Advice("Low", f"Its files are covered by {work.tests[0]}")
