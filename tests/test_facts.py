"""Facts other than commands."""

import pytest


@pytest.mark.parametrize(
    ("name", "readme", "purpose"),
    [
        ("README.md", "# x\n\n[![ci](a.svg)](b)\n\nA **small** [shop](u) for books. More.", "A small shop for books."),
        ("README.md", "Read faster than ever!\n\nBuy books now!\n\nShelf is a book lender.", "Shelf is a book lender."),
        (
            "README.md",
            '<p align="center">\n<b>Shelf</b> lends <a href="x">books</a> out.\n</p>',
            "Shelf lends books out.",
        ),
        ("README.md", "# 本棚\n\n貸した本を記録するツールです。詳細。", "貸した本を記録するツールです。"),
        ("README.rst", "Shelf\n=====\n\n.. image:: a\n\nLends ``books`` to friends.\n", "Lends `books` to friends."),
        ("README.md", "# x\n\n## Install\n\nRun the installer first.\n", None),
        ("README.md", "# x\n\nTODO: write a description\n", None),
    ],
)
def test_the_purpose_is_lifted_from_the_readme(project, name, readme, purpose):
    assert project.add({name: readme}).facts("purpose") == ([purpose] if purpose else [])


@pytest.mark.parametrize(
    ("sentence", "field", "values"),
    [
        ("Please add tests for new behaviour.", "done", ["add_tests"]),
        ("You do not need to add tests.", "done", []),
        ("Ensure that all tests\npass.", "done", ["tests"]),
        ("Never push directly to `main`.", "isolation", ["branch"]),
        ("We use Conventional Commits.", "commits", ["conventional"]),
        ("Avoid adding new dependencies.", "dependencies", ["avoid"]),
        ("## Releasing\n\nUpdate the changelog.", "done", []),
        ("```\n# Code style\n```", "rules", []),
    ],
)
def test_the_guide_states_rules(project, sentence, field, values):
    assert project.add({"CONTRIBUTING.md": sentence}).facts(field) == values


def test_a_convention_needs_most_of_the_history(project):
    for subject in ["feat: a", "fix: b", "c", "d", "e", "f"]:
        project.commit(subject)
    assert project.facts("commits") == []


def test_ignore_files_and_attributes_mark_paths(project):
    attributes = "api/gen/** linguist-generated\nuv.lock linguist-generated\nx linguist-generated=false\n"
    project.add({".gitignore": "/dist\n*.log\n", ".gitattributes": attributes, "vendor/a.c": "", "api/gen/a.go": ""})
    assert [project.facts(field) for field in ("output", "generated", "vendored")] == [
        ["dist/"],
        ["api/gen/"],
        ["vendor/"],
    ]
