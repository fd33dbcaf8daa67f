"""Input that is far longer than usual is still read rightly. Its speed is in benchmarks/limits.py."""

import pytest

from groundrules.flows.plan import stages
from groundrules.model.plan import Slice
from groundrules.plans import notes
from groundrules.plans.notes import Note
from groundrules.plans.waves import waves
from groundrules.system import yaml

BLANK_LINES = "\n" * 20_000


def test_a_guide_is_read_below_a_huge_heading(project):
    project.add({"CONTRIBUTING.md": f"# a{'-' * 200_000}a\n\nPlease add tests for new behaviour.\n\n## Code style!\n"})
    assert project.facts("done") == ["add_tests"]
    assert project.facts("rules") == ["CONTRIBUTING.md#code-style"]


def test_a_title_full_of_badges_still_gives_the_name_and_the_purpose(project):
    badges = "[![build](https://example.invalid/build.svg)](https://example.invalid) " * 30
    project.add({"README.md": f"# Shelf {badges}\n\nShelf is a book lender.\n\n```sh\npytest -x\n```\n"})
    assert project.facts("name") == ["Shelf"]
    assert project.facts("purpose") == ["Shelf is a book lender."]
    assert project.commands() == {}  # "build" in the title does not make it a section for contributors


@pytest.mark.parametrize(
    ("name", "start", "line"),
    [("go.mod", "module a\nrequire (", "\tgithub.com/gin-gonic/gin v1.9.0\n)"), ("Gemfile", "# a", '  gem "rails"')],
)
def test_blank_lines_in_a_manifest_change_no_fact(project, name, start, line):
    def facts(gap):
        return [(fact.field, fact.value) for fact in project.add({name: start + gap + line}).scan().facts]

    assert facts(BLANK_LINES) == facts("\n") != facts("\n#")


def test_a_slice_that_waits_for_one_file_lets_a_later_one_have_another():
    files = [("a", "b"), ("a", "c"), ("b", "c"), ("b",), ("c",), ("a",)]
    slices = [Slice(num=num, files=own) for num, own in enumerate(files, 1)]
    assert [[each.num for each in wave] for wave in waves(slices)] == [[1, 5], [2, 4], [3, 6]]


def test_notes_keep_their_order_within_each_bucket():
    given = [Note(bucket, "Today", text) for text in "ab" for bucket in ("Decisions", "Context")]
    sections = notes.composed("", given).split("### ")[1:]
    assert sorted(section.strip() for section in sections) == [
        "Context\n- Today: a\n- Today: b",
        "Decisions\n- Today: a\n- Today: b",
    ]


def test_open_questions_past_the_limit_are_not_put_but_stay_in_the_plan(project, monkeypatch):
    monkeypatch.setattr(stages, "MAX_OPEN_QUESTIONS", 2)
    asked = [f"Should {word} be shown?" for word in ("titles", "authors", "prices")]
    ticket = "# Export loans\n\nAdd an `export` command to app.py.\n\n## Open questions\n- " + "\n- ".join(asked)
    project.add({"app.py": "def main(): ...\n", "t.md": ticket})
    skipped = {}
    while due := project.run("questions", "plan", "t.md", answers=skipped).json["stages"]:
        skipped |= {question["id"]: None for question in due[0]["questions"]}
    assert [name.partition(".")[2] for name in skipped if "slicequestion" in name] == ["q-1", "q-2"]
    assert project.run("plan", "t.md", "--assume", "--yes", "--out", "plan.yaml").code == 0
    (piece,) = yaml.load(project.read("plan.yaml"), "plan.yaml")["slices"]
    assert [question["text"] for question in piece["questions"]] == asked
