"""What the tests of existing instruction files share."""

import os

BEGIN, END = "<!-- BEGIN other-tool -->", "<!-- END other-tool -->"


def settled(project, answers=None, *flags):
    """Run init, and prove that two more runs change no byte."""
    result = project.run("init", "--yes", *flags, answers=answers)
    assert result.code == 0, result.err
    after = project.contents()
    project.run("init", "--yes", *flags, answers=answers)
    project.run("init", "--yes")
    assert project.contents() == after
    return result


def link(project, name):
    path = project.root / name
    return os.readlink(path) if path.is_symlink() else None
