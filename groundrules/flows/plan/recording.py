"""Makes the entries of a plan's fingerprint, from its sources and the gate's answers."""

import posixpath
from collections.abc import Iterable, Mapping, Sequence

from groundrules.flows.plan.subject import Subject
from groundrules.model.readiness import Resolution
from groundrules.model.request import Request, Source
from groundrules.plans import fingerprint, passages
from groundrules.plans.fingerprint import ANSWER, UNWATCHED, Entry
from groundrules.request.resolutions import with_minutes


def name_of(name: str) -> str:
    """Name a file outside the repository without its folder."""
    return posixpath.basename(name) if name.startswith(("/", "..")) else name


def of_sources(subject: Subject, sources: Iterable[Source]) -> dict[str, Entry]:
    return {
        name_of(each.name): Entry(subject.digests.get(each.name, UNWATCHED), passages.keys(passages.of_source(each)))
        for each in (*sources, *subject.background)
    }


def of_answers(given: Request, resolutions: Sequence[Resolution], earlier: Mapping[str, Entry]) -> dict[str, Entry]:
    """Give each answer's entry, with the keys of what it takes from the request and adds to it."""
    found, before = {}, passages.keys(passages.of(given)) if resolutions else ()
    for count, resolution in enumerate(resolutions, 1):
        after = passages.keys(passages.of(with_minutes(given, resolutions[:count])))
        replaced = earlier.get(name := ANSWER + resolution.id, Entry("")).digest.split("/")
        digests = dict.fromkeys(filter(None, [fingerprint.digest(resolution.key or resolution.said), *replaced]))
        found[name], before = Entry("/".join(digests), _toggled(before, after)), after
    return found


def answered(keys: Sequence[str], entries: Mapping[str, Entry]) -> tuple[str, ...]:
    """Return the keys of a request as the answers among the entries leave it."""
    found = tuple(dict.fromkeys(keys))
    for entry in (entry for name, entry in entries.items() if name.startswith(ANSWER)):
        found = _toggled(found, entry.keys)
    return found


def _toggled(keys: Sequence[str], others: Sequence[str]) -> tuple[str, ...]:
    """Return the keys whose words only one of the two has."""
    shared = {key[1:] for key in keys} & {key[1:] for key in others}
    return tuple(key for key in (*keys, *others) if key[1:] not in shared)
