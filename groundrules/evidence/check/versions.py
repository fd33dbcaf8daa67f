"""Runtime versions that contradict the repository's own."""

import re
from collections.abc import Iterator, Sequence

from groundrules.evidence.check.mentions import Page
from groundrules.model.evidence import OLDEST, PINNED, Fact, Field
from groundrules.model.instructions import Finding

_RUNTIMES = r"Node(?:\.js|JS)?|Python|Ruby|Go|Rust|PHP|Java|Elixir|Zig"
_STATED = rf"\b((?:{_RUNTIMES})[*`: ]{{1,5}}(?:version )?(?:>= ?|≥ ?|v)?`?\d+(?:\.\d+){{0,2}}(?:\.x)?\+?)(?![\w-])"
_SETS_VERSION = re.compile(
    r"(?i)requir|\buses?\b|\bneeds?\b|minimum|runtime|target|develop|language|stack|built|written|version|must|^\W*$|\+|>="
)
_IS_A_RANGE = re.compile(
    r"(?i)\d\W{0,9}(to|through|and|or|[-–,/])\W{0,9}\d|\b(since|before|until|added|introduced|only|on|under|if|removed|dropped)\b"
)


def findings(page: Page, facts: Sequence[Fact]) -> Iterator[Finding]:
    if page.folder != ".":
        return  # a package may have a version of its own
    for mention in page.find(_STATED, in_code=True):
        name, version = re.findall(r"^[A-Z][a-z]+|^PHP|\d[\d.]*(?<!\.)", mention.text)[:2]
        known = {f.detail: f for f in facts if f.field is Field.RUNTIME and f.value.startswith(f"{name} ")}
        if name == "Java":
            known.pop(PINNED, None)  # a newer JDK commonly builds for an older Java
        sets_version = _SETS_VERSION.search(mention.before) or _SETS_VERSION.search(mention.context)
        if not known or mention.is_warned_against or _IS_A_RANGE.search(mention.context) or not sets_version:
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
        message = f"{mention.text} contradicts {right.value} ({right.citations[0]})."
        yield Finding(page.path, mention.line, "stale-version", mention.text, message, f"say {better}", better)


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(int(number[:9]) for number in re.findall(r"\d+", text))
