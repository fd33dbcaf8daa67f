"""Regular expressions that are compiled when first used. Compiling them all would take a third of a run of the gate."""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        value = self.__dict__[name] = getattr(re.compile(self.pattern, self._flags), name)
        return value


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Call its own methods: the functions of `re` do not take it for a pattern."""
    return cast(re.Pattern[str], _Lazy(pattern, flags))
