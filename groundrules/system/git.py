"""Runs git. Only GitPython's command runner is used: its object layer fails on newer index formats."""

import contextlib
import importlib.util
import os
import re
import subprocess
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Literal

from groundrules.system.errors import GroundrulesError

LINK_MODE, FILE_MODE = "120000", "100644"
TIME_LIMIT_SECONDS = 30.0  # git waits for ever on a named pipe in the place of .gitignore or its config
OLDEST_GIT = (2, 22)  # the first with `branch --show-current`
WITH_SUBMODULES = "--ignore-submodules=dirty"  # only a flag outranks `submodule.NAME.ignore`

ObjectFormat = Literal["sha1", "sha256"]

# Set by git for its hooks; left in place, they would point any program that we start at another repository.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX")
# Git is given no variable of its own but those that say where its programs, settings and objects are.
_PASSED_ON = ("GIT_EXEC_PATH", "GIT_CONFIG_", "GIT_ATTR_NOSYSTEM", "GIT_ALTERNATE_OBJECT_DIRECTORIES")
_ENVIRONMENT = {
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ALLOW_PROTOCOL": "none",  # unlike `protocol.allow`, no setting of the repository outranks it
    **dict.fromkeys(("GIT_TRACE2", "GIT_TRACE2_EVENT", "GIT_TRACE2_PERF"), "0"),  # `-c` cannot turn these off
}
# Settings that describe the files stay in force: safe.directory, excludes, attributes, line ends, links and modes.
_OVERRIDES = (
    # These would have git run a program.
    *("core.fsmonitor=false", f"core.hooksPath={os.devnull}", "log.showSignature=false", "diff.submodule=short"),
    # These change which commits and files are listed.
    *("log.follow=false", "log.showRoot=true", "core.useReplaceRefs=true", "submodule.recurse=false"),
    *("diff.renames=true", "diff.renameLimit=1000", "diff.autoRefreshIndex=true", "grep.patternType=basic"),
    # These change how they are printed.
    *("i18n.logOutputEncoding=UTF-8", "log.mailmap=false", f"diff.orderFile={os.devnull}"),
    *("diff.suppressBlankEmpty=false", "color.diff=false", "color.grep=false"),
    *("grep.lineNumber=false", "grep.column=false"),
)
_NOT_FOUND = 127  # the status of `env` for a missing program

_stuck: set[Path] = set()


class GitError(GroundrulesError):
    """Git is missing or too old, or refuses the repository."""


def find_root(start: Path) -> Path:
    """Return the worktree around `start`, or `start` itself if there is none."""
    start = start.resolve()
    return next((folder for folder in (start, *start.parents) if is_worktree(folder)), start)


def is_worktree(folder: Path) -> bool:
    return os.path.isfile(folder / ".git") or os.path.isfile(folder / ".git" / "HEAD")


def object_format(root: Path) -> ObjectFormat:
    """Name the hash of the repository's objects. Outside a repository, or without git, it is SHA-1."""
    with contextlib.suppress(GitError):
        if is_worktree(root) and run(root, "config", "--local", "--default=", "extensions.objectFormat") == "sha256":
            return "sha256"
    return "sha1"


def list_files(root: Path, suffixes: Iterable[str] = ()) -> list[str]:
    """List the tracked files, and the untracked ones that are not ignored. With `suffixes`, only those that end so."""
    return run(root, "ls-files", "-zco", "--exclude-standard", "--", *(f"*{end}" for end in suffixes)).split("\0")[:-1]


def current_branch(root: Path) -> str:
    """Return the name of the branch, which is empty when HEAD is detached."""
    return run(root, "branch", "--show-current").strip()


def recent_commits(root: Path, count: int) -> list[tuple[str, str, str]]:
    """Return the author, subject and body of each commit, newest first."""
    listing = log(root, "-z", f"-{count}", "--format=%an%n%s%n%b", "--ignore-missing", "HEAD", "--")
    fields = (entry.split("\n", 2) for entry in listing.split("\0"))
    return [(entry[0], entry[1], entry[2]) for entry in fields if len(entry) == 3]


def head(root: Path) -> str:
    """Return the id of the current commit, which is empty before the first."""
    return run(root, "rev-list", "-1", "--ignore-missing", "HEAD", "--").strip()


def recent_changes(root: Path, count: int) -> list[tuple[str, list[str]]]:
    """Return the subject of each commit and the paths that it changed, newest first."""
    shape = ("-z", "--no-merges", "--no-renames", "--name-only", "--format=%x00/%s")  # no path starts with a slash
    listing = log(root, f"-{count}", *shape, "--ignore-missing", "HEAD", "--")
    entries = (entry.partition("\0") for entry in listing.split("\0/")[1:])
    return [(subject, list(filter(None, paths.removeprefix("\n").split("\0")))) for subject, _, paths in entries]


def links_work(root: Path) -> bool:
    return run(root, "config", "--type=bool", "--default=true", "core.symlinks").strip() == "true"


def index_mode(root: Path, path: str) -> str:
    return run(root, "ls-files", "-s", "--", f":(literal){path}").partition(" ")[0]


def set_index_mode(root: Path, path: str, mode: str) -> None:
    """Set a file's mode in the index. Where links are off, staging the file keeps that mode."""
    if entry := run(root, "ls-files", "-s", "--", f":(literal){path}").split():
        run(root, *without_filters(root), "update-index", "--cacheinfo", f"{mode},{entry[1]},{path}")


def without_filters(root: Path) -> list[str]:
    """Return the options that keep git from running filters when it compares the worktree or writes the index."""
    keys = run(root, "config", "-z", "--name-only", "--list").split("\0")
    names = {key.rpartition(".")[0] for key in keys if key.startswith("filter.")}
    if odd := [name for name in names if "=" in name]:
        raise GitError(f"{odd[0]} in git's config cannot be turned off")
    return _options(f"{name}.{each}" for name in names for each in ("clean=", "process=", "required=false"))


def _options(settings: Iterable[str]) -> list[str]:
    return [part for setting in settings for part in ("-c", setting)]


def log(root: Path, *arguments: str, stdin: str = "") -> str:
    return run(root, "log", WITH_SUBMODULES, "--no-ext-diff", "--no-textconv", *arguments, stdin=stdin)


def search(root: Path, *arguments: str, stdin: str = "") -> str | None:
    """Run a command such as `grep`, which fails without a word when nothing matches. The result is None then."""
    try:
        return run(root, *arguments, stdin=stdin)
    except GitError as error:
        if str(error):
            raise
        return None


def run(root: Path, *arguments: str, index: Path | None = None, stdin: str = "", keeps_end: bool = False) -> str:
    """Run git, and return what it prints. With `index`, git uses that file in place of the repository's own."""
    for name in _INHERITED:
        os.environ.pop(name, None)
    _require_version(root)
    environment = {"GIT_INDEX_FILE": str(index)} if index else {}
    printed = _execute(root, [f"--work-tree={root}", *_options(_OVERRIDES), *arguments], environment, stdin)
    return printed if keeps_end else printed.removesuffix("\n")


@cache
def _require_version(root: Path) -> None:
    version = re.search(r"(\d+)\.(\d+)", _execute(root, ["--version"], {}))
    if version and (int(version[1]), int(version[2])) < OLDEST_GIT:
        raise GitError(f"git {version[0]} is too old: {OLDEST_GIT[0]}.{OLDEST_GIT[1]} or later is needed")


def _skip_object_layer() -> None:
    """Let `git.cmd` load without the rest of GitPython and gitdb. In this process, both are then empty packages.

    The real ones import the whole object layer and start git twice, which makes `init` a tenth slower.
    """
    for package in ("git", "gitdb"):
        if package not in sys.modules and (spec := importlib.util.find_spec(package)):
            sys.modules[package] = importlib.util.module_from_spec(spec)


def _execute(root: Path, arguments: list[str], environment: dict[str, str], stdin: str = "") -> str:
    _skip_object_layer()
    from git.cmd import Git
    from git.exc import GitCommandNotFound

    # GitPython can only add variables, and the user's own programs must still get theirs.
    environment = _ENVIRONMENT | environment
    foreign = (name for name in os.environ if name.startswith("GIT_") and not name.startswith(_PASSED_ON))
    command = ["/usr/bin/env", *(f"-u{name}" for name in foreign if name not in environment), "git", *arguments]
    try:
        if root in _stuck:
            raise subprocess.TimeoutExpired(command, TIME_LIMIT_SECONDS)
        runner: Any = Git(root)
        process = runner.execute(command, subprocess.PIPE, as_process=True, env=environment)  # it is ended when dropped
        output, errors = process.communicate(os.fsencode(stdin), timeout=TIME_LIMIT_SECONDS)
    except subprocess.TimeoutExpired:
        _stuck.add(root)
        raise GitError(f"git gave no answer in {TIME_LIMIT_SECONDS:g} seconds") from None
    except (GitCommandNotFound, OSError, ValueError) as error:  # too many paths, or one that no file can have
        raise GitError(f"git cannot be started: {error}") from None
    if process.returncode == _NOT_FOUND:
        raise GitError("git is not installed")
    if process.returncode:
        causes = (
            line for line in os.fsdecode(errors).strip().split("\n") if not line.startswith(("warning:", "hint:"))
        )
        raise GitError(next(causes, "").removeprefix("fatal: "))
    return os.fsdecode(output)
