"""The history tells where files went, in at most two walks."""

from unittest import mock

import pytest

from groundrules.evidence.moves import FEW_PATHS, Moves
from groundrules.system import git_history


@pytest.fixture
def moved(project):
    project.add({f"old/{name}.py": f"{name} = 1\n" for name in "abc"} | {"gone.py": "gone = 1\n"}).commit()
    project.git("mv", "old", "between")
    project.git("rm", "-q", "gone.py")
    project.commit().git("mv", "between", "new")
    return project.commit()


def test_it_follows_several_moves_and_a_staged_one(moved):
    moved.git("mv", "new/a.py", "new/z.py")
    found = Moves(moved.root).follow(["old/a.py", "old/b.py", "gone.py", "never.py"])
    assert found == {"old/a.py": "new/z.py", "old/b.py": "new/b.py", "gone.py": ""}


def test_a_folder_went_where_most_of_its_files_did(moved):
    assert Moves(moved.root).destination("old") == "new"


def test_a_folder_that_was_scattered_went_nowhere(moved):
    for name in "ab":
        (moved.root / name).mkdir()
        moved.git("mv", f"new/{name}.py", name)
    assert Moves(moved.commit().root).destination("old") == ""


@pytest.mark.parametrize(("count", "walks"), [(1, 2), (FEW_PATHS + 1, 1)])
def test_any_number_of_questions_takes_two_walks_at_most(moved, count, walks):
    moves = Moves(moved.root)
    with mock.patch.object(git_history, "removals", wraps=git_history.removals) as walk:
        moves.look_up(f"never/{number}" for number in range(count))
        assert [moves.removed(path) for path in ("gone.py", "gone", "old/a.py")] == [["gone.py"], [], ["old/a.py"]]
    assert walk.call_count == walks


def test_a_repository_without_commits_has_no_moves(project):
    moves = Moves(project.root)
    assert (moves.destination("a.py"), moves.is_whole) == ("", False)


def test_a_file_with_a_new_suffix_is_not_taken_to_have_moved_to_its_archived_copy(project):
    project.add({"docs/types.md": "Types are resolved late.\n"}).commit().git("rm", "-q", "docs/types.md")
    project.add({"docs/types.mdx": "Reworded.\n", "archive/v1/types.mdx": "Types are resolved late.\n"}).commit()
    assert Moves(project.root).destination("docs/types.md") == "docs/types.mdx"
