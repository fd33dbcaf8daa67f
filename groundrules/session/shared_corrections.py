"""Keeps the user's corrections of test commands where every worktree of the repository finds them."""

import contextlib
import os
from pathlib import Path
from typing import Any

from groundrules.model.interview import Answer
from groundrules.session.stored import dump_answer, parse_answer
from groundrules.system import git
from groundrules.system.state import StateDirectory

_FILE = "corrections.json"


class SharedCorrections:
    """Uses the main worktree's folder in the state directory, so nothing is written in the repository."""

    def __init__(self, root: Path) -> None:
        self._state = StateDirectory.of(_main_worktree(root))

    def load(self) -> dict[str, Answer]:
        return self._state.salvage(_FILE, _parse) or {}

    def keep(self, question_id: str, answer: Answer) -> None:
        with self._state.locked():
            answers = self.load() | {question_id: answer}
            self._state.save(_FILE, {"answers": {name: dump_answer(each) for name, each in answers.items()}})


def _main_worktree(root: Path) -> Path:
    with contextlib.suppress(git.GitError):
        if os.path.isfile(root / ".git"):
            common = (root / git.run(root, "rev-parse", "--git-common-dir")).resolve()
            return common.parent if common.name == ".git" else common
    return root


def _parse(data: dict[str, Any]) -> dict[str, Answer]:
    return {name: parse_answer(answer) for name, answer in data["answers"].items()}
