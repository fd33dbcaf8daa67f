"""Judges from their paths whether it is news that two files change together."""

import functools
import posixpath

from groundrules.evidence import kinds, languages, rules
from groundrules.evidence.kinds import Kind

_TESTS = (Kind.TEST, Kind.FIXTURE)

kind_of = functools.lru_cache(maxsize=4096)(kinds.kind_of)


def is_obvious(cause: str, follower: str) -> bool:
    """Tell whether they are a file and its own test, or two manifests, which share versions."""
    if (kind_of(cause) in _TESTS) != (kind_of(follower) in _TESTS):
        shorter, longer = sorted(map(kinds.subject_of, (cause, follower)), key=len)
        return shorter in longer or posixpath.dirname(cause) == posixpath.dirname(follower)
    return languages.is_manifest(cause) and languages.is_manifest(follower)


def is_code_with_code(cause: str, follower: str) -> bool:
    """Tell whether both are hand-written code in one language. Such files mostly share only the work of the day."""
    is_code = all(kind_of(path) in (Kind.SOURCE, *_TESTS) for path in (cause, follower))
    return is_code and _language(cause) == _language(follower)


def is_news(cause: str, follower: str, is_new: bool) -> bool:
    """Tell whether someone who edits or adds the first file could well overlook the second."""
    if "/." in f"/{cause}" or kind_of(follower) in _TESTS or rules.matches("companions.module_list", follower):
        return False
    if is_translation(follower) or (is_new and cause.endswith(".json") and languages.is_manifest(follower)):
        return False
    if is_new:
        return kind_of(cause) in (Kind.SOURCE, Kind.CONFIG, Kind.DOCS)
    return kind_of(cause) in (Kind.SOURCE, Kind.CONFIG) and not is_code_with_code(cause, follower)


def is_translation(path: str) -> bool:
    """Tell whether the file holds a program's text in a language other than English."""
    return bool(rules.matches("companions.translation", f"/{path}"))


def are_twins(first: str, second: str) -> bool:
    """Tell whether both are source, and neither declares what the other implements, which a compiler would check."""
    shorter, longer = sorted((posixpath.basename(path) for path in (first, second)), key=len)
    stem, suffix = posixpath.splitext(shorter)
    is_declared = longer in (f"{stem}Impl{suffix}", f"I{shorter}", f"Default{shorter}")
    is_header = any(path.endswith((".h", ".hpp")) for path in (first, second))
    return kind_of(first) is kind_of(second) is Kind.SOURCE and not (is_declared or is_header)


def is_backwards(cause: str, follower: str) -> bool:
    """Tell whether data leads to code. If the code does not lead back, the data is mostly made from it, or tests it."""
    return kind_of(cause) is Kind.CONFIG and kind_of(follower) is Kind.SOURCE


def _language(path: str) -> str:
    return languages.language_of(path) or posixpath.splitext(path)[1]
