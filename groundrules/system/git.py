"""The gateway to git. Only GitPython's command runner is used: its object layer fails on newer index formats."""

import importlib.util
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from groundrules.system.errors import GroundrulesError

LINK_MODE, FILE_MODE = "120000", "100644"
TIME_LIMIT_SECONDS = 30.0  # git waits for ever on a named pipe in the place of .gitignore or its config

# Set by git for its hooks; left in place, they would point every call at another repository.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX")
# A repository's own config can name programs for git to run.
_OVERRIDES = (
    *("core.fsmonitor=false", f"core.hooksPath={os.devnull}", "log.showSignature=false", "log.mailmap=false"),
    *("diff.submodule=short", "submodule.recurse=false", f"diff.orderFile={os.devnull}"),
)
_MOVES = ("-z", "-M", "--name-status", "--diff-filter=DR")
_MAX_REMOVALS = 20
_ENVIRONMENT = {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_TERMINAL_PROMPT": "0"}
_ENVIRONMENT["GIT_ALLOW_PROTOCOL"] = "none"  # unlike `protocol.allow`, no setting of the repository outranks it

_stuck: set[Path] = set()


class GitError(GroundrulesError):
    """Git is missing, or refuses the repository."""


def skip_object_layer() -> None:
    """Let `git.cmd` load without the rest of GitPython, which would take a tenth of a headless run.

    Only for a process that we own: `import git` gives an empty package afterwards.
    """
    if "git" not in sys.modules and (spec := importlib.util.find_spec("git")):
        sys.modules["git"] = importlib.util.module_from_spec(spec)


def find_root(start: Path) -> Path:
    """The worktree around `start`, or `start` itself outside any."""
    start = start.resolve()
    return next((folder for folder in (start, *start.parents) if is_worktree(folder)), start)


def is_worktree(folder: Path) -> bool:
    return os.path.isfile(folder / ".git") or os.path.isfile(folder / ".git" / "HEAD")


def list_files(root: Path) -> list[str]:
    """Tracked files, and untracked ones that are not ignored."""
    return [name for name in run(root, "ls-files", "-zco", "--exclude-standard").split("\0") if name]


def current_branch(root: Path) -> str:
    """Empty when HEAD is detached."""
    return run(root, "branch", "--show-current").strip()


def recent_commits(root: Path, count: int) -> list[tuple[str, str, str]]:
    """Author, subject and body, newest first; none before the first commit."""
    log = run(root, "log", "-z", f"-{count}", "--format=%an%n%s%n%b", "--ignore-missing", "HEAD", "--")
    fields = (entry.split("\n", 2) for entry in log.split("\0"))
    return [(entry[0], entry[1], entry[2]) for entry in fields if len(entry) == 3]


def head(root: Path) -> str:
    """Empty before the first commit."""
    return run(root, "rev-list", "-1", "--ignore-missing", "HEAD", "--").strip()


def recent_changes(root: Path, count: int) -> list[tuple[str, list[str]]]:
    """The subject of each commit and the paths that it changed, newest first."""
    shape = ("-z", "--no-merges", "--no-renames", "--name-only", "--format=%x00/%s")  # no path starts with a slash
    log = run(root, "log", f"-{count}", *shape, "--ignore-missing", "HEAD", "--")
    entries = (entry.partition("\0") for entry in log.split("\0/")[1:])
    return [(subject, list(filter(None, paths.removeprefix("\n").split("\0")))) for subject, _, paths in entries]


def links_work(root: Path) -> bool:
    return run(root, "config", "--type=bool", "--default=true", "core.symlinks").strip() == "true"


def index_mode(root: Path, path: str) -> str:
    return run(root, "ls-files", "-s", "--", f":(literal){path}").partition(" ")[0]


def set_index_mode(root: Path, path: str, mode: str) -> None:
    """Where links are off, staging a file keeps whatever mode the index has for it."""
    if entry := run(root, "ls-files", "-s", "--", f":(literal){path}").split():
        run(root, *without_filters(root), "update-index", "--cacheinfo", f"{mode},{entry[1]},{path}")


def staged_moves(root: Path) -> dict[str, str]:
    """Old path → new path, or nothing for a deletion."""
    return _moves(run(root, "diff-index", "--cached", *_MOVES, "HEAD")) if recent_commits(root, 1) else {}


def past_moves(root: Path, paths: list[str]) -> dict[str, str]:
    """The same, for the latest commits that removed something at or below `paths`."""
    literal = [f":(literal){path}" for path in paths]
    removals = ("--no-renames", "--diff-filter=D", "--format=%H", "--no-patch", "--ignore-missing", "HEAD")
    moves: dict[str, str] = {}
    for commit in run(root, "log", f"-{_MAX_REMOVALS}", *removals, "--", *literal).split():
        moves = _moves(run(root, "diff-tree", "-r", "--no-commit-id", *_MOVES, commit)) | moves
    return moves


def _moves(listing: str) -> dict[str, str]:
    fields, moves = iter(listing.split("\0")[:-1]), {}
    for status in fields:
        old = next(fields)
        moves[old] = next(fields) if status.startswith("R") else ""
    return moves


def without_filters(root: Path) -> list[str]:
    """Options for a call that compares the worktree or writes the index, where git would run the filters."""
    keys = run(root, "config", "-z", "--name-only", "--list").split("\0")
    names = {key.rpartition(".")[0] for key in keys if key.startswith("filter.")}
    if odd := [name for name in names if "=" in name]:
        raise GitError(f"{odd[0]} in git's config cannot be turned off")
    return _options(f"{name}.{each}" for name in names for each in ("clean=", "process=", "required=false"))


def _options(settings: Iterable[str]) -> list[str]:
    return [part for setting in settings for part in ("-c", setting)]


def run(root: Path, *arguments: str) -> str:
    for name in _INHERITED:
        os.environ.pop(name, None)
    os.environ.setdefault("GIT_PYTHON_REFRESH", "quiet")  # else the import fails where git is not installed
    from git.cmd import Git
    from git.exc import GitCommandNotFound

    command = ["git", f"--work-tree={root}", *_options(_OVERRIDES), *arguments]
    try:
        if root in _stuck:
            raise subprocess.TimeoutExpired(command, TIME_LIMIT_SECONDS)
        process: Any = Git(root).execute(command, as_process=True, env=_ENVIRONMENT)  # it is ended when dropped
        output, errors = process.communicate(timeout=TIME_LIMIT_SECONDS)
    except GitCommandNotFound:
        raise GitError("git is not installed") from None
    except subprocess.TimeoutExpired:
        _stuck.add(root)
        raise GitError(f"git gave no answer in {TIME_LIMIT_SECONDS:g} seconds") from None
    except (OSError, ValueError) as error:  # too many paths, or one that no file can have
        raise GitError(f"git cannot be started: {error}") from None
    if process.returncode:
        raise GitError(os.fsdecode(errors).strip().partition("\n")[0].removeprefix("fatal: "))
    return os.fsdecode(output).removesuffix("\n")
