"""What git ignores, also behind links and in submodules."""

import os
import shutil

import pytest

from groundrules.evidence.repository import Repository
from groundrules.system import git_index
from support import Project

ODD = 'a "né"\n*.log'


@pytest.fixture
def shop(project):
    Project(project.root / "sub").add({"a.log": ""}).commit()
    project.add({"kept.log": "", "real/a.txt": ""})
    os.symlink("real", project.root / "link")
    project.commit().add({".gitignore": "*.log\nbuild/\n/hidden\n", "real/.gitignore": "/own\n"})
    os.symlink("real", project.root / "hidden")
    return project


def test_one_odd_path_spoils_no_other_answer(shop):
    ignored = {"new.log", "build/", "build/a", "real/own", "hidden", "hidden/", "hidden/a.txt", ODD, ":a.log", "k*.log"}
    others = {"kept.log", "build", "a.txt", "link", "link/", "link/a.log", "sub", "sub/b.log", "a\0.log"}
    assert git_index.ignored(shop.root, ignored | others) == ignored
    assert git_index.ignored(shop.root, others - {"kept.log", "sub/b.log"}) == git_index.ignored(shop.root, []) == set()


def test_a_submodule_that_is_not_checked_out_is_no_error(shop):
    shutil.rmtree(shop.root / "sub")
    assert git_index.ignored(shop.root, ["sub/b.log", "b.txt"]) == {"sub/b.log"}


@pytest.mark.parametrize("has_git", [True, False])
def test_a_repository_follows_links_with_and_without_git(shop, has_git):
    if not has_git:
        shutil.rmtree(shop.root / ".git")
    ignored = {"link/own", "link/a.log", "hidden/a.txt", "link/build/", "build/"}
    assert Repository(shop.root).ignored(ignored | {"link/a.txt", "own", "build"}) == ignored


def test_check_takes_a_path_that_any_rule_ignores_as_made_later(shop):
    shop.add({".git/info/exclude": "/real/made/\n", "AGENTS.md": "See [a](real/made), [b](real/gone.md).\n"})
    assert [finding.subject for finding in shop.scan().findings] == ["real/gone.md"]
