"""Finds runtime versions that contradict the repository's own."""

import functools
import re
from collections.abc import Iterator

from groundrules.evidence import languages, rules
from groundrules.evidence.check import wording
from groundrules.evidence.check.mentions import Page
from groundrules.evidence.facts import runtimes
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import OLDEST, PINNED, Fact
from groundrules.model.instructions import Finding, Missing

_VERSION = r"[*`: ]{1,5}(?:version )?(?:>= ?|≥ ?|v)?`?\d+(?:\.\d+){0,2}(?:\.x)?\+?"


def findings(page: Page, repository: Repository) -> Iterator[Finding]:
    if page.folder != ".":
        return  # a package may have a version of its own
    checked = {name: runtime for name, runtime in languages.merged("runtimes").items() if "is_checked" in runtime}
    names = {spelling: name for name, runtime in checked.items() for spelling in (name, *runtime.get("aliases", ()))}
    for mention in page.find(rf"\b((?:{rules.any_of(names)}){_VERSION})(?![\w-])", in_code=True):
        spelling, version = re.findall(rf"^(?:{rules.any_of(names)})|\d[\d.]*(?<!\.)", mention.text)[:2]
        name = names[spelling]
        known = {f.detail: f for f in _runtimes(repository) if f.value.startswith(f"{name} ")}
        if name == "Java":
            known.pop(PINNED, None)  # a newer JDK commonly builds for an older Java
        sets_version = any(rules.matches("check.sets_version", text) for text in (mention.before, mention.context))
        is_a_range = rules.matches("check.is_a_range", mention.context)
        # These say since when a feature exists: "Go 1.22+: do this", "Go 1.24+ `b.Loop()`", "enums (PHP 8.1+)".
        before, _, after = mention.context.partition(mention.text)
        is_a_condition = after.startswith((": ", " `")) or (before.endswith("(") and mention.text.endswith("+"))
        if (
            not known
            or is_a_condition
            or mention.is_warned_against
            or wording.is_example(mention)
            or is_a_range
            or not sets_version
        ):
            continue
        stated, own = _numbers(version), {kind: _numbers(fact.value) for kind, fact in known.items()}
        is_minimum = bool(re.search(r"\+|>=|≥|(?i:minimum|at least|or (later|newer|higher|above))", mention.context))
        if any(stated[: len(numbers)] == numbers[: len(stated)] for numbers in own.values()):
            continue
        # Only a version that cannot be used is wrong: below the oldest, or off the pin.
        if OLDEST in own and stated < own[OLDEST]:
            right = known[OLDEST if is_minimum or PINNED not in known else PINNED]
        elif PINNED in own and (stated > own[PINNED] or not is_minimum):
            right = known[PINNED]
        else:
            continue
        better = mention.text.replace(version, ".".join(map(str, own[right.detail][: max(len(stated), 1)])))
        if re.search(rf"{re.escape(better)}(?!\d)", mention.context):
            continue  # it tells of an upgrade
        message = f"{mention.text} contradicts {right.value} ({right.citations[0]})."
        fix, cause = f"say {better}", f"The project uses {right.value} ({right.citations[0]})."
        finding = Finding(page.path, mention.line, "stale-version", mention.text, message, fix, better, cause=cause)
        source = right.citations[0].path
        yield finding._replace(missing=Missing((f":(literal){source}",), ".".join(version.split(".")[:2])))


@functools.lru_cache(maxsize=1)
def _runtimes(repository: Repository) -> list[Fact]:
    return list(runtimes.detect(repository))


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(int(number[:9]) for number in re.findall(r"\d+", text))
