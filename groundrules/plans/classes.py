"""Tells which class a slice is held to, and whether it needs notes."""

from groundrules.model.plan import CLASSES
from groundrules.plans.shape import Section

SCHEMA_VERSIONS = ("v3", "v4")
MIN_NOTES_BYTES = 50


def class_of(section: Section) -> str:
    complexity = section.text("complexity")
    return complexity if complexity in CLASSES else "standard"


def needs_notes(section: Section, meta: Section) -> bool:
    is_legacy = meta.text("schema_version") not in SCHEMA_VERSIONS and not section.text("complexity")
    return class_of(section) != "trivial" and meta.text("status") != "finalized" and not is_legacy
