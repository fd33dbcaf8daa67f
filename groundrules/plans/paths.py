"""Finds the files that a text names."""

import posixpath
import re
from collections.abc import Iterable

from groundrules.evidence.languages import is_test_file
from groundrules.text.patterns import lazy

_WORD = re.compile(r"(?<![\w./:@-])(?<!\[\[)(?:\./)?((?:[\w.@\[\]-]{1,255}+/){0,40}[\w.@\[\]-]{0,255}[\w\]])")
_PATH = r"[\w@\[\]-]{0,255}+(?:[./][\w./@\[\]-]{0,255}[\w/]|/)"
_FILE = rf"(?:the |file |anything (?:in|under) ){{0,2}}`?{_PATH}`?"
_FILES = rf"{_FILE}(?:(?:,? (?:and|n?or) |, ){_FILE}){{0,20}}"
# "Don't change the signature of `load` in app.py" leaves app.py open to other changes.
_SPARED = lazy(
    r"(?i)\b(?:(?:not|never|without|avoid|no|don['’]?ts?|not in scope|not to do):? "
    rf"(?:touch|edit|modif[yi]|chang)\w*(?: to| in)? {_FILES}|leave {_FILES}(?= (?:alone|as is|untouched|unchanged)))"
)
_BUT_FOR = lazy(r"(?i)\b(?:outside(?! (?:of )?(?:the )?scope)|except|other than|apart from|besides|beyond|but|only)\b")
TAKES_AWAY = r"\b(?:delet|remov|renam|mov|drop|retir)(?:e[sd]?|s|p?ing|ped)?\b"
_PROSE = (".md", ".mdx", ".rst", ".txt", ".adoc")
DATA = (".json", ".csv", ".yaml", ".yml", ".toml", ".xml", ".txt", ".log", ".html")
_TEST = re.compile(r"(?i:(^|/)(tests?|specs?|__tests__|testing)/|(^|/)test_|[._-](test|spec)s?\.\w+$)|Tests?\.\w+$")


class Tree:
    """Looks up the repository's files by what people call them."""

    def __init__(self, files: Iterable[str]) -> None:
        self.files = frozenset(files)
        self._by_name: dict[str, list[str]] = {}
        for path in sorted(self.files):
            self._by_name.setdefault(posixpath.basename(path), []).append(path)
        self._folders = {posixpath.dirname(path) for path in self.files}
        self._suffixes = {posixpath.splitext(name)[1] for name in self._by_name} - {""}
        self._shouted = {path.partition(".")[0]: path for path in self.files if re.fullmatch(r"[A-Z]{6,}\.\w+", path)}

    def find(self, name: str) -> str:
        """Return the one file whose path is `name` or ends in it."""
        if name in self.files:
            return name
        matches = [path for path in self._by_name.get(posixpath.basename(name), ()) if path.endswith(f"/{name}")]
        return matches[0] if len(matches) == 1 else self._shouted.get(name, "")

    def named_in(self, text: str) -> list[str]:
        """Return the named files that exist, and new ones whose path clearly puts them in the source."""
        found = []
        for word in _WORD.findall(text):
            suffix, folder = posixpath.splitext(word)[1], posixpath.dirname(word)
            if (suffix or folder or word[0].isupper()) and (path := self.find(word)):
                found.append(path)
            elif folder and suffix in self._suffixes and not word.startswith(".."):
                found += [word] if suffix not in DATA or folder in self._folders else []
        return list(dict.fromkeys(found))

    def asked_for_in(self, text: str) -> list[str]:
        """Return the named files, except those that the text says to leave alone."""
        return self.named_in(_SPARED.sub("", text))

    def spared_in(self, text: str) -> tuple[str, ...]:
        """Return the files and folders that the text says to leave alone, each with a closing slash."""
        names = (name for ban in _SPARED.findall(text) for name in re.findall(_PATH, ban))
        return tuple(f"{self.find(name) or name.rstrip('/')}/" for name in names)

    def places_in(self, text: str) -> list[str]:
        """Return the files and folders that the text names and that exist, up to a word such as "except"."""
        names = (self.find(name) or name.rstrip("/") for name in re.findall(_PATH, _BUT_FOR.split(text)[0]))
        return [name for name in dict.fromkeys(names) if name and self.has(name)]

    def typed(self, text: str) -> list[str]:
        """Read paths as a person lists them: parted by lines, commas or spaces, and perhaps only their last part."""
        paths = []
        for entry in (part.strip(" `\t").removeprefix("- ") for part in re.split(r"[\n,]", text)):
            words = entry.split()
            is_several = entry not in self.files and all(re.search(r"/|\.\w+$", word) for word in words)
            paths += [self.find(name.removeprefix("./")) or name for name in (words if is_several else [entry])]
        return list(dict.fromkeys(path.removeprefix("./") for path in paths))

    def has(self, path: str) -> bool:
        return path in self.files or path.rstrip("/") in self._folders


def is_prose(path: str) -> bool:
    return path.endswith(_PROSE)


def is_code(path: str) -> bool:
    """Tell whether the file is neither a document nor a test."""
    return not (is_prose(path) or is_test(path))


def holds_tests(path: str) -> bool:
    """Tell whether the file holds tests, and is not a fixture or a helper that lies among them."""
    folder, name = posixpath.split(path)
    return is_test(name) or (
        posixpath.basename(folder) in ("test", "tests", "__tests__", "spec") and not name.startswith(("_", "conftest"))
    )


def is_test(path: str) -> bool:
    return bool(_TEST.search(path)) or is_test_file(path)
