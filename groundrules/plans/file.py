"""Loads a plan file, and edits its text in place."""

import functools
from dataclasses import dataclass, replace
from typing import Any

from groundrules.model.plan import Plan
from groundrules.plans import own_keys
from groundrules.plans.reading import parse
from groundrules.system import yaml
from groundrules.text.encoding import decode

FOLDER = ".wipnote/plans"


@dataclass(frozen=True)
class Stored:
    """A plan file as bytes, text, YAML data and `Plan`. `data` is cached and shared: copy it before changing it."""

    path: str
    content: bytes
    text: str
    data: Any
    plan: Plan

    def with_data(self, data: Any, text: str = "") -> "Stored":
        """Return the file as if it held `data`. Its bytes stay those on disk."""
        return replace(self, data=data, text=text or self.text, plan=parse(data, self.path))

    def saved(self, wanted: Any) -> str:
        """Return the text edited in place to hold `wanted`. The version goes up if anything changed."""
        from groundrules.system.yaml_edit import revised  # slow to import, and most commands only read plans

        if own_keys.of(wanted) != own_keys.of(stored(self.path, self.content).data):  # `data` may be a revision
            wanted = own_keys.with_copy(wanted)
        if revised(self.text, self.path, wanted) == self.text:
            return self.text
        return revised(self.text, self.path, wanted | {"meta": wanted["meta"] | {"version": self.plan.version + 1}})


@functools.lru_cache(maxsize=8)
def stored(path: str, content: bytes) -> Stored:
    text = decode(content, path)
    data = own_keys.restored(yaml.load(text, path))
    return Stored(path, content, text, data or {}, parse(data, path))
