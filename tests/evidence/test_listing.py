import pytest

from groundrules.evidence.listing import list_files
from support import Project


@pytest.mark.parametrize("git", [True, False])
def test_only_the_files_with_the_suffixes_are_listed(tmp_path, git):
    names = ("z.yml", "a/b/plan.yaml", "c.yaml/notes.md", "d.yaml.txt", "hidden.yaml")
    project = Project(tmp_path / "shelf", git).add(dict.fromkeys(names, "") | {".gitignore": "hidden.yaml\n"})
    assert list_files(project.root, (".yaml", ".yml")) == (["a/b/plan.yaml", "z.yml"], git, "")
