"""Each ecosystem, runner and CI system, on the smallest project that shows it."""

import pytest

from groundrules.evidence.place import Place
from groundrules.evidence.repository import Repository
from sample_projects import CASES


@pytest.mark.parametrize(("files", "expected"), CASES.values(), ids=CASES)
def test_the_first_pick(project, files, expected):
    commands = project.add(files).commands()
    assert {role: commands.get(role) for role in expected} == expected
    assert project.scan().problems == ()


@pytest.mark.parametrize("junk", ["", "[", "a: [1, {b: 2}]\ntasks: 3\n", '{"tasks": [1], "scripts": 2}', b"\xff\0"])
def test_junk_in_any_manifest_costs_at_most_one_warning_each(project, junk):
    names = {name for files, _ in CASES.values() for name in files}
    problems = project.add(dict.fromkeys(names, junk)).scan().problems
    assert {problem.citation.path for problem in problems} <= names


def test_a_noxfile_is_never_run(project, tmp_path):
    project.add({"setup.py": "", "noxfile.py": f"open({str(tmp_path / 'ran')!r}, 'w')\ndef broken(:\n"})
    assert [str(problem.citation) for problem in project.scan().problems] == ["noxfile.py:2"]
    assert not (tmp_path / "ran").exists()


def test_only_a_double_star_crosses_folders(project):
    place = Place(Repository(project.add(dict.fromkeys(("mk/a.mk", "mk/b/c/d.mk"), "")).root), ".", ())
    assert place.matching("mk/*.mk") == ["mk/a.mk"]
    assert place.matching("mk/**/*.mk") == ["mk/a.mk", "mk/b/c/d.mk"]
