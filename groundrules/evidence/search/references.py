"""Resolves the paths and modules in a request to the files that they mean."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from groundrules.evidence.search import symbols
from groundrules.evidence.search.query import Reference
from groundrules.text.patterns import lazy

MAX_NAMESAKES = 4

_INSTALLED = lazy(r"(site-packages|dist-packages|node_modules|lib/python[\d.]*)/")


class Role(IntEnum):
    """How a request refers to a file, weakest first."""

    PASTED = 0
    MODULE = 1
    FRAME = 2
    INNERMOST_FRAME = 3
    NAMED = 4


class Target(NamedTuple):
    role: Role
    certainty: float  # below 1 where the words fit several files
    line: int
    beside: tuple[str, ...] = ()  # as in `Reference`

    @property
    def is_named(self) -> bool:
        return self.role is Role.NAMED and self.certainty == 1


class Resolver:
    def __init__(self, paths: Iterable[str]) -> None:
        self._by_stem: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            self._by_stem[_stem(path)].append(path)

    def targets(self, references: Iterable[Reference]) -> dict[str, Target]:
        """Return the strongest reference to each file."""
        found = [pair for reference in dict.fromkeys(references) for pair in self._resolve(reference)]
        if frames := [pair for pair in found if pair[1].role is Role.FRAME]:
            # Python prints the innermost frame last, other languages print it first.
            frames = frames if frames[-1][0].endswith(".py") else frames[::-1]
            found += [*frames, (frames[-1][0], frames[-1][1]._replace(role=Role.INNERMOST_FRAME))]
        return dict(sorted(found, key=lambda pair: (pair[1].role, pair[1].certainty, pair[1].line > 0)))

    def _resolve(self, reference: Reference) -> Iterator[tuple[str, Target]]:
        text = reference.text.replace("\\", "/")
        paths = self._files(text.partition("::")[0])
        # Issue templates link to the contributing guide and the like.
        is_aside = reference.is_pasted or (text.startswith("//") and text.endswith((".md", ".rst")))
        role = Role.FRAME if reference.is_frame else Role.PASTED if is_aside else Role.NAMED
        if not paths and not reference.is_frame:
            paths, role = self._modules(re.split(r"[./]|::", text)), Role.MODULE
        if len(paths) <= MAX_NAMESAKES:
            yield from (
                (path, Target(role, 1 / len(paths), reference.line, reference.beside)) for path in sorted(paths)
            )

    def _files(self, text: str) -> list[str]:
        """Return the files that share the longest ending with `text`."""
        steps = [step for step in text.split("/") if step not in ("", ".", "..")]
        namesakes = self._by_stem.get(_stem(text), [])
        if text.isupper() and text.isalpha():  # README means README.md
            return [path for path in namesakes if "/" not in path]
        shared = {path: _shared_ending(path.split("/"), steps) for path in namesakes}
        longest = max(shared.values(), default=0)
        paths = [path for path, count in shared.items() if count == longest > 0]
        if _INSTALLED.search(text) and longest < 2:  # another package's file of the same name
            return []
        return [path for path in paths if path.count("/") + 1 == longest] or (
            paths if longest > 1 or len(steps) == 1 or text[0] == "/" else []
        )

    def _modules(self, steps: list[str]) -> list[str]:
        """Resolve a dotted name: `shop.cart.Cart.add` means `shop/cart.py`."""
        for end in range(min(len(steps), 12), 1, -1):
            shared = {
                path: _shared_ending(path.rpartition(".")[0].split("/"), steps[:end])
                for path in self._by_stem.get(steps[end - 1], ())
                if path[path.rfind(".") :] in symbols.patterns()
            }
            if (longest := max(shared.values(), default=0)) > 1:
                return [path for path, count in shared.items() if count == longest]
        return []


def _stem(path: str) -> str:
    return path.rpartition("/")[2].lstrip(".").partition(".")[0]


def _shared_ending(one: list[str], other: list[str]) -> int:
    pairs = list(zip(reversed(one), reversed(other), strict=False))
    return next((count for count, (left, right) in enumerate(pairs) if left != right), len(pairs))
