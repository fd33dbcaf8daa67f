"""From the paths and modules in a request to the files that they mean."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from groundrules.evidence.search import symbols
from groundrules.evidence.search.query import Reference

MAX_NAMESAKES = 4

_INSTALLED = re.compile(r"(site-packages|dist-packages|node_modules|lib/python[\d.]*)/")


class Target(NamedTuple):
    path: str
    reference: Reference
    certainty: float
    is_module: bool


class Resolver:
    def __init__(self, paths: Iterable[str]) -> None:
        self._by_stem: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            self._by_stem[_stem(path)].append(path)

    def targets(self, references: Iterable[Reference]) -> Iterator[Target]:
        for reference in references:
            text = reference.text.replace("\\", "/")
            paths, is_module = self._files(text.partition("::")[0]), False
            if not paths and not reference.is_frame:
                paths, is_module = self._modules(re.split(r"[./]|::", text)), True
            if len(paths) <= MAX_NAMESAKES:
                yield from (Target(path, reference, 1 / len(paths), is_module) for path in paths)

    def _files(self, text: str) -> list[str]:
        """The files that share the longest ending with `text`."""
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
        """`shop.cart.Cart.add` means `shop/cart.py`."""
        for end in range(min(len(steps), 12), 1, -1):
            shared = {
                path: _shared_ending(path.rpartition(".")[0].split("/"), steps[:end])
                for path in self._by_stem.get(steps[end - 1], ())
                if path.rpartition(".")[2] in symbols.EXTENSIONS
            }
            if (longest := max(shared.values(), default=0)) > 1:
                return [path for path, count in shared.items() if count == longest]
        return []


def _stem(path: str) -> str:
    return path.rpartition("/")[2].lstrip(".").partition(".")[0]


def _shared_ending(one: list[str], other: list[str]) -> int:
    pairs = list(zip(reversed(one), reversed(other), strict=False))
    return next((count for count, (left, right) in enumerate(pairs) if left != right), len(pairs))
