"""What `done` counts as work on a slice, where git alone would mislead."""

import os
import time

import pytest

from support import EXPORT_PLAN, PLAN_PATH, Project

STORE, CLI = "src/shelf/store.py", "src/shelf/cli.py"
SHARING = EXPORT_PLAN.replace(f"files: [{CLI}]", f"files: [{STORE}]")


def done(project, num):
    return project.run("done", num, "--yes", "--json").json["result"]


def date(project, path, seconds_ago):
    os.utime(project.root / path, (time.time() - seconds_ago,) * 2)


def with_file(project, entry):
    project.add({PLAN_PATH: EXPORT_PLAN.replace(f"[{STORE}]", f"[{entry}]")}).commit()
    date(project, PLAN_PATH, 60)
    return project


def test_marking_one_slice_hides_no_work_on_the_next(library, monkeypatch):
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(time.time()) - 300} +0000")
    library.add({".gitignore": ".wipnote/\n", PLAN_PATH: EXPORT_PLAN}).commit()
    date(library, PLAN_PATH, 200)
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(time.time()) - 100} +0000")
    library.add({STORE: "one\n", CLI: "two\n"}).commit()
    date(library, CLI, 100)
    assert [done(library, num)["done"] for num in (1, 2)] == [True, True]


def test_another_worktree_knows_what_an_earlier_slice_claimed(library, tmp_path):
    library.add({PLAN_PATH: SHARING}).commit()
    done(library.add({STORE: "one\n"}), 1)
    library.commit().git("worktree", "add", "-q", str(tmp_path / "other"))
    other = Project(tmp_path.resolve() / "other", git=False)
    assert not done(other, 2)["done"]
    assert done(other.add({STORE: "two\n"}), 2)["done"]


def test_edits_that_may_all_be_another_slices_come_with_a_warning(library):
    library.add({PLAN_PATH: SHARING}).commit().add({STORE: "one\n"}).commit().add({STORE: "two\n"}).commit()
    assert done(library, 1)["unchecked"] == []
    assert "was for this slice" in done(library, 2)["unchecked"][0]


def test_an_ignored_file_is_judged_by_its_time(library):
    with_file(library.add({".gitignore": "build/\n"}), "build/out.txt").add({"build/out.txt": "old\n"})
    date(library, "build/out.txt", 120)
    assert not done(library, 1)["done"]
    result = done(library.add({"build/out.txt": "new\n"}), 1)
    assert result["changed"] == ["build/out.txt"] and "only its time" in result["unchecked"][0]


def test_an_edit_through_a_link_counts(library):
    (library.root / "store.py").symlink_to(STORE)
    result = done(with_file(library, "store.py").add({STORE: "new\n"}), 1)
    assert result["changed"] == ["store.py"] and STORE not in result["outside"]


@pytest.mark.parametrize("entry", [f"'{STORE}:3'", f"{STORE} — add rows"])
def test_a_place_or_a_note_after_the_path_is_no_part_of_it(library, entry):
    assert done(with_file(library, entry).add({STORE: "new\n"}), 1)["changed"] == [STORE]


def test_a_filtered_file_is_not_stale_for_its_stored_form(library):
    library.git("config", "filter.upper.clean", "tr a-z A-Z")
    with_file(library.add({".gitattributes": "*.dat filter=upper\n", "m.dat": "abc\n"}), "m.dat")
    date(library, "m.dat", -60)
    assert library.run("status", "--json").json["result"]["plans"][0]["slices"][0]["state"] == "ready"
    assert "may only seem changed" in done(library, 1)["unchecked"][0]


def test_the_slices_tests_are_listed_apart(library):
    library.add({PLAN_PATH: EXPORT_PLAN.replace("tests: ", "tests: In tests/test_loans.py. ", 1)}).commit()
    result = library.add({STORE: "new\n", "tests/test_loans.py": "new\n"}).run("done", 1, "--yes")
    assert "Its tests changed: tests/test_loans.py" in result.out and "Outside" not in result.out


def test_another_file_is_no_work_on_the_one_that_the_slice_names(library):
    plan = EXPORT_PLAN.replace(f"[{STORE}]", f"[{STORE}, {CLI}]").replace("from `load_books`", f"from {STORE}")
    plan = plan.replace("  effort: S\n", f"  effort: S\n  decisions_notes: '- Look at: {CLI} (changes with it)'\n", 1)
    library.add({PLAN_PATH: plan}).commit()
    assert done(library.add({CLI: "UNRELATED = 1\n"}), 1)["objections"] == [f"{CLI} changed, but not {STORE}"]
    assert done(library.add({STORE: "ROWS = []\n"}), 1)["done"]
