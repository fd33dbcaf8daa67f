"""Tells from the shape of the code, without its history, that a name could only be the project's own."""

import re
from collections.abc import Sequence

from groundrules.evidence import languages, rules
from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.search import words

MIN_SIBLINGS = 3


def lacks_member(lookup: Lookup, homes: Sequence[str], member: str) -> bool:
    """Tell whether the one file that defines a class shows all its members, and this is not among them."""
    if len(homes) != 1 or not homes[0].endswith(tuple(rules.entry("check.whole_class_suffixes"))):
        return False
    text = lookup.repository.text(homes[0])
    is_open = not text or rules.matches("check.adds_members", text) or rules.matches("check.built_in_member", member)
    # After another object's dot, the word is that object's member.
    return not is_open and not re.search(rf"(?:(?<![\w.])|\b(?:this|self|cls|prototype|[A-Z]\w*)\.){member}\b", text)


def is_own(lookup: Lookup, name: str) -> bool:
    """Tell whether a class is named for a part of an application, and is like ours or has no library to come from."""
    *start, role = words.parts(name) or [""]
    if not start or role not in rules.entry("check.application_parts") or lookup.repository.has(".gitmodules"):
        return False
    return _has_siblings(lookup, start, role) or _has_no_dependencies(lookup)


def _has_siblings(lookup: Lookup, start: list[str], role: str) -> bool:
    """Tell whether several files end in the same role, and share a word with it. A library's base class is short."""
    siblings = [path.rpartition("/")[2] for path in lookup.named(rf"(?i)\w+{role}\.\w+") if languages.language_of(path)]
    theirs = {stem for sibling in siblings for stem in words.stems(sibling.partition(".")[0])}
    return len(start) > 1 and len(siblings) >= MIN_SIBLINGS and not theirs.isdisjoint(words.all_stems(start))


def _has_no_dependencies(lookup: Lookup) -> bool:
    manifests = lookup.texts(languages.names_pattern(languages.listed("manifests")))
    is_bare = all(text and not rules.matches("check.lists_dependencies", text) for text in manifests)
    has_code = any(map(languages.language_of, lookup.repository.files))
    return bool(manifests) and is_bare and has_code and not lookup.named(r".*requirements.*\.(txt|in)")
