"""Tells what part a file plays in a project, as far as its path shows."""

import re
from enum import IntEnum

from groundrules.evidence import languages, rules


class Kind(IntEnum):
    """The part that a file plays, in the order in which a reader would want to be shown them."""

    SOURCE = 0
    CONFIG = 1
    TEST = 2
    DOCS = 3
    EXAMPLE = 4
    CHANGELOG = 5
    FIXTURE = 6
    BORROWED = 7  # vendored or generated
    OPAQUE = 8  # known by its path alone


_SAYS_GENERATED = re.compile(rb"(?im)^\W*(code generated\b.*do not edit|@generated\b|auto-?generated\b)")


def kind_of(path: str) -> Kind:
    folder, _, name = f"/{path}".rpartition("/")
    folder += "/"
    suffix = "." + name.rpartition(".")[2].lower()
    is_code, is_prose = suffix in languages.source_suffixes(), suffix in rules.entry("search.prose_suffixes")
    if rules.matches("search.opaque_name", name):
        return Kind.OPAQUE
    if rules.matches("search.vendored_folder", folder) or rules.matches("search.generated_name", name):
        return Kind.BORROWED
    if rules.matches("search.fixture_folder", folder):
        return Kind.FIXTURE
    is_among_tests = rules.matches("search.test_folder", folder) and not rules.matches("search.not_a_test_path", path)
    if is_code and (is_among_tests or rules.matches("search.test_name", name) or languages.is_test_file(name)):
        return Kind.TEST
    if is_among_tests or suffix == ".snap":
        return Kind.FIXTURE
    if (is_prose or "." not in name) and rules.matches("search.changelog_path", folder + name):
        return Kind.CHANGELOG
    if rules.matches("search.example_folder", folder):
        return Kind.EXAMPLE
    if rules.matches("search.build_file_name", name):
        return Kind.CONFIG
    if is_prose or rules.matches("search.docs_folder", folder) or (name.isupper() and "." not in name):
        return Kind.DOCS
    return Kind.SOURCE if is_code else Kind.CONFIG


def is_ci(path: str) -> bool:
    return path.startswith(tuple(rules.entry("search.ci_paths")))


def says_generated(data: bytes) -> bool:
    head = data[:600]
    return b"generated" in head.lower() and bool(_SAYS_GENERATED.search(head))


def subject_of(path: str) -> str:
    """Return a file's name without what marks it as a test: `test_shelf.py` and `ShelfTest.java` give `shelf`."""
    folder, _, name = path.rpartition("/")
    subject = re.sub(r"^tests?[_-]|[_-](tests?|spec|unittest)$|(Tests?|Spec|IT)$", "", name.lstrip(".").split(".")[0])
    if subject in ("__init__", "index", "mod", "main", "lib", "test", "tests") and folder:
        subject = folder.rpartition("/")[2]
    return re.sub(r"[\W_]", "", subject).lower()
