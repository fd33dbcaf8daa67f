"""Asks git what a scan needs to know besides the files."""

import re
from pathlib import Path

from groundrules.system import git
from groundrules.system.background import background

HISTORY_SAMPLE = 200


class GitAnswers:
    """Puts all questions at once. Git answers in its own processes while we read the files."""

    def __init__(self, root: Path, has_git: bool) -> None:
        self.commits = background(lambda: git.recent_commits(root, HISTORY_SAMPLE) if has_git else [])
        self.branch = background(lambda: git.current_branch(root) if has_git else "")
        self.origin = background(lambda: _origin(root) if has_git else ("", ""))
        self.links_work = background(lambda: not has_git or git.links_work(root))


def _origin(root: Path) -> tuple[str, str]:
    """Return the name that the repository has where it is hosted, and its default branch there."""
    try:
        url = git.run(root, "config", "--local", "--default=", "remote.origin.url")
        head = url and git.run(root, "for-each-ref", "--format=%(symref:lstrip=3)", "refs/remotes/origin/HEAD")
    except git.GitError:
        return "", ""
    hosted = re.fullmatch(r"(?:(?:https?|ssh|git)://[^/]+/|[^/:]+:(?!/))(?:[^?#]*/)?([\w.-]+?)(?:\.git)?/?", url)
    return hosted[1] if hosted else "", head
