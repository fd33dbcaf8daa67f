"""Matches paths against globs, as git does: `*` stays within a folder, and `**` crosses any number of them."""

import functools
import re
from collections.abc import Callable

# In an ignore file a pattern also takes in all that lies under a match. With this name after both, it cannot.
_END = "/\x01"


def matches(pattern: str, path: str) -> bool:
    """Tell whether the glob matches the whole path, from the root."""
    return pattern == path or _matcher(f"/{pattern.strip('/')}{_END}")(path.strip("/") + _END)


def covers(pattern: str, path: str) -> bool:
    """Tell whether the glob matches the path or a folder above it. A glob such as `*.py` holds in every folder."""
    return any(_covers(each.rstrip("/"), path) for each in expanded(pattern))


def is_glob(pattern: str) -> bool:
    """Tell whether it has a wildcard. Brackets alone are part of a name, as in `app/[id]`."""
    return "*" in pattern or "?" in pattern


def expanded(pattern: str) -> list[str]:
    """Write braces out as a shell does: `src/{a,b}.py` gives two paths."""
    if "{" not in pattern:
        return [pattern]
    import bracex

    try:
        return bracex.expand(pattern, keep_escapes=True)
    except bracex.ExpansionLimitException:
        return [pattern]


def _covers(pattern: str, path: str) -> bool:
    if f"{path}/".startswith(f"{pattern}/"):
        return True
    if not is_glob(pattern):
        return False
    return matches(f"{pattern}/**" if "/" in pattern else f"**/{pattern}/**", path)


@functools.lru_cache(maxsize=512)
def _matcher(line: str) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines([line]).match_file
    except (ValueError, re.error):
        return lambda path: False
