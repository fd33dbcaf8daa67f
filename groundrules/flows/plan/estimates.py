"""Estimates a slice's effort and risk from its files and answers."""

from groundrules.flows.plan.slice_draft import SliceDraft
from groundrules.flows.plan.triage import Advice
from groundrules.plans import paths
from groundrules.text.display import counted


def effort(work: SliceDraft) -> Advice:
    files, steps = len(work.files), len(work.steps)
    weight = max(files, steps / 2) + (2 if work.complexity == "complex" else 0)
    reason = f"It has {counted(files, 'file')}" + (f" and {steps} steps" if steps > 1 else "")
    return Advice("S" if weight <= 2 else "M" if weight <= 6 else "L", reason)


def risk(work: SliceDraft) -> Advice:
    stores = {store.key: store for store in work.design.subject.stores}
    if work.files and all(paths.is_prose(path) or paths.is_test(path) for path in work.files):
        return Advice("Low", "It changes only documents and tests")
    if chosen := [stores[key].label for key in work.value("state").keys if key in stores]:
        return Advice("High" if work.complexity == "complex" else "Med", f"It touches stored data: {chosen[0]}")
    if work.complexity == "complex":
        return Advice("Med", "It is complex")
    if not work.tests:
        return Advice("Med", "No test was found for its files")
    return Advice("Low" if len(work.files) <= 3 else "Med", f"Its files are covered by {work.tests[0]}")
