"""Compiles a regular expression when it is first used. Compiling all of them would take a third of a short run."""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        value = self.__dict__[name] = getattr(re.compile(self.pattern, self._flags), name)
        return value


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Return a pattern that is compiled on first use. Call its own methods: the functions of `re` refuse it."""
    return cast(re.Pattern[str], _Lazy(pattern, flags))
