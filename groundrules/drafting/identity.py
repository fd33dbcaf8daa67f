"""Gives an assistant's findings stable ids by their quotes, since its wording differs from run to run."""

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from groundrules.model.gate import ASSIST, Finding
from groundrules.text.patterns import lazy
from groundrules.text.words import folded

_NUMBER = lazy(r"-\d\d?$")


def of_quote(quote: str) -> str:
    digest = hashlib.sha256(_core(quote).encode()).hexdigest()[:6]
    return "-".join(filter(None, [ASSIST, slug(quote, 20), digest]))


def slug(text: str, width: int) -> str:
    whole = "-".join(re.findall(r"[a-z0-9]+", text.lower()))
    return whole if len(whole) <= width else whole[: width + 1].rsplit("-", 1)[0][:width]


def numbered(names: Iterable[str]) -> list[str]:
    """Add -2, -3 and so on to a name that comes again."""
    taken: list[str] = []
    for name in names:
        candidates = (name, *(f"{name}-{number}" for number in range(2, len(taken) + 2)))
        taken.append(next(each for each in candidates if each not in taken))
    return taken


def recognised(fresh: Sequence[Finding], earlier: Mapping[str, Finding], resolved: Collection[str]) -> list[Finding]:
    """Give fresh findings the ids that they had before, and drop new ones about a quote that is settled."""
    unique = {(finding.id, folded(finding.question)): finding for finding in fresh}.values()
    families = [_family_of(finding, earlier) for finding in unique]
    settled = {_NUMBER.sub("", name) for name in resolved}
    named = (
        earlier.get(name) if family in settled else replace(finding, id=name)
        for finding, family, name in zip(unique, families, numbered(families), strict=True)
    )
    return list(filter(None, named))


def _family_of(finding: Finding, earlier: Mapping[str, Finding]) -> str:
    """Find the id of an earlier finding that quoted the same words, with more or less around them."""
    own = _core(finding.evidence[0].text)
    others = ((name, _core(each.evidence[0].text)) for name, each in earlier.items())
    overlapping = (_NUMBER.sub("", name) for name, other in others if own in other or other in own)
    return finding.id if finding.id in earlier else next(overlapping, finding.id)


def _core(quote: str) -> str:
    return re.sub(r"[\W_]+", "", quote.casefold())
