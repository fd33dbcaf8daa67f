"""Tells a command from the launchers in front of it: `uv run`, `npx`, `python -m` and the like."""

import functools
import re
from collections.abc import Sequence

from groundrules.evidence import languages, rules

MAX_LAUNCHER_WORDS = 200


def unwrap(words: Sequence[str]) -> int:
    """Return the index of the program that does the work."""
    index = 0
    while index < len(words) and (length := _launcher_length(words[index : index + MAX_LAUNCHER_WORDS])):
        index += length
    return index if index < len(words) else 0


def container(words: Sequence[str]) -> int:
    """Return the length of a prefix that runs the rest in a container, such as `docker compose exec web`, or 0."""
    if words[0] not in rules.entry("commands.container_programs"):
        return 0
    index, has_verb = 1, False
    while index < len(words) - 1:
        word, index = words[index], index + 1
        if word.startswith("-"):
            index += word in rules.entry("commands.container_options")
        elif has_verb:
            return index
        elif word in ("exec", "run"):
            has_verb = True
        elif word not in ("compose", "container"):
            break
    return 0


def is_shell(words: Sequence[str]) -> bool:
    return " ".join(words[:2]) in rules.entry("commands.shells")


@functools.lru_cache(maxsize=4096)
def program(word: str) -> str:
    """Return a program's plain name: `./node_modules/.bin/eslint`, `eslint@9` and `eslint.exe` give `eslint`."""
    word = re.sub(r"(?<=.)(@|==)[^/]*$", "", word)
    word = re.sub(r"/v\d+$", "", word).rpartition("/")[2]
    word = re.sub(r"\.(exe|cmd|bat|phar)$", "", word)
    word = re.sub(r"^php[\d.]+$", "php", word)
    return "python" if re.fullmatch(r"python[\d.]*|py", word) else str(languages.merged("aliases").get(word, word))


@functools.cache
def _launchers() -> dict[tuple[str, ...], list[str]]:
    """Map the words of each launcher to those of its options that take a value."""
    return {tuple(words.split()): valued for words, valued in languages.merged("launchers").items()}


def _launcher_length(words: Sequence[str]) -> int:
    head = (program(words[0]), *words[1:3])
    if is_shell(head):
        ends = rules.entry("commands.shells")[" ".join(head[:2])]
        return next((index + 1 for index, word in enumerate(words) if word in ends), 0)
    if head[0] == "python" and "-m" in words[1:5]:
        return words.index("-m") + 1
    if head[:2] == ("go", "run") and len(head) > 2 and re.match(r"[\w-]+\.[\w.-]+/", head[2]):
        return 2
    for length in (3, 2, 1):
        if len(head) >= length and (valued := _launchers().get(head[:length])) is not None:
            while length < len(words) and (words[length].startswith("-") or re.match(r"\w+=", words[length])):
                length += 2 if words[length] in valued else 1
            return length
    return 0
