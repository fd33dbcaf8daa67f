"""Telling a command from the launchers in front of it: `uv run`, `npx`, `python -m` and the like."""

import functools
import re
from collections.abc import Sequence

MAX_LAUNCHER_WORDS = 200

# A launcher's words, and those of its options that take a value.
_LAUNCHERS: dict[tuple[str, ...], str] = {
    ("uv", "run"): "--group --only-group --no-group --extra --with --with-requirements --python -p --package "
    "--project --directory --env-file --resolution",
    ("uv", "tool", "run"): "--from --with --python -p",
    ("uvx",): "--from --with --python -p",
    ("pipx", "run"): "--spec --python",
    ("poetry", "run"): "",
    ("pipenv", "run"): "",
    ("rye", "run"): "",
    ("coverage", "run"): "--source --rcfile",
    ("npx",): "-p --package",
    ("bunx",): "",
    ("pnpx",): "",
    ("bun", "x"): "",
    ("npm", "exec"): "",
    ("pnpm", "exec"): "",
    ("pnpm", "dlx"): "",
    ("yarn", "exec"): "",
    ("yarn", "dlx"): "",
    ("corepack",): "",
    ("c8",): "-r --reporter -c --config",
    ("nyc",): "-r --reporter",
    ("cross-env",): "",
    ("dotenv",): "-e -c -v",
    ("bundle", "exec"): "",
    ("go", "tool"): "",
    ("env",): "-u",
    ("sudo",): "-u",
    ("xargs",): "-n -P -I",
    ("xvfb-run",): "-s",
    ("fvm",): "",
    ("xcrun",): "",
    ("mint", "run"): "",
    ("dart", "run"): "",
    ("melos", "exec"): "-c --concurrency --scope --ignore --dir-exists",
    ("php",): "-d",
}
# Development shells. Their own arguments end at one of these words.
_SHELLS: dict[tuple[str, ...], tuple[str, ...]] = {
    ("devbox", "run"): ("--",),
    ("nix", "develop"): ("-c", "--command"),
    ("mise", "exec"): ("--",),
    ("mise", "x"): ("--",),
}
_ALIASES = {
    "mvnw": "mvn",
    "prek": "pre-commit",
    "gradlew": "gradle",
    "bazelisk": "bazel",
    "py.test": "pytest",
    "gmake": "make",
    "pip3": "pip",
}


def unwrap(words: Sequence[str]) -> int:
    """The index of the program that does the work."""
    index = 0
    while index < len(words) and (length := _launcher_length(words[index : index + MAX_LAUNCHER_WORDS])):
        index += length
    return index if index < len(words) else 0


def is_shell(words: Sequence[str]) -> bool:
    return tuple(words[:2]) in _SHELLS


@functools.lru_cache(maxsize=4096)
def program(word: str) -> str:
    """`./node_modules/.bin/eslint`, `eslint@9` and `eslint.exe` are all `eslint`."""
    word = re.sub(r"(?<=.)(@|==)[^/]*$", "", word)
    word = re.sub(r"/v\d+$", "", word).rpartition("/")[2]
    word = re.sub(r"\.(exe|cmd|bat|phar)$", "", word)
    return "python" if re.fullmatch(r"python[\d.]*|py", word) else _ALIASES.get(word, word)


def _launcher_length(words: Sequence[str]) -> int:
    head = (program(words[0]), *words[1:3])
    if is_shell(head):
        return next((index + 1 for index, word in enumerate(words) if word in _SHELLS[head[:2]]), 0)
    if head[0] == "python" and "-m" in words[1:5]:
        return words.index("-m") + 1
    if head[:2] == ("go", "run") and len(head) > 2 and re.match(r"[\w-]+\.[\w.-]+/", head[2]):
        return 2
    for length in (3, 2, 1):
        if len(head) >= length and (valued := _LAUNCHERS.get(head[:length])) is not None:
            while length < len(words) and (words[length].startswith("-") or re.match(r"\w+=", words[length])):
                length += 2 if words[length] in valued.split() else 1
            return length
    return 0
