"""What `init` needs to know about the repository besides the evidence."""

from typing import NamedTuple


class Surroundings(NamedTuple):
    """By default nothing is known, and nothing that depends on it is written."""

    paths: frozenset[str] = frozenset()  # the files and their folders
    folders: frozenset[str] = frozenset()
    rule_folders: frozenset[str] = frozenset()  # those in which a new rule may be written, and would be shared
    silenced: bytes | None = None  # the content of the ignore file
    may_silence: bool = False  # that file is absent, or could be read
