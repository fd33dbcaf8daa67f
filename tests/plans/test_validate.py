import copy
import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundrules.model.plan import Choice, Slice
from groundrules.plans.reading import parse
from groundrules.plans.rules import validate
from groundrules.plans.waves import cycles, path_of, waves
from groundrules.system import yaml
from groundrules.system.errors import FileError

PLAN = """\
meta:
  id: plan-77aa01fe
  title: Напоминания 🚀
  status: draft
  schema_version: v3
design:
  problem: Lent books are forgotten.
  goals: [Remind the borrower]
  constraints: [No mail server]
slices:
  - id: slice-1
    num: 1
    what: Add a remind command.
    why: Books come back.
    files: [shelf/remind.py (new)]
    deps: []
    done_when: [An overdue loan is listed]
    tests: pytest tests/test_remind.py
    effort: M
    risk: Low
    decisions_notes: |
      ### Decisions
      - Trigger: an explicit command, never a timer
    blocks: [{type: file-tree, entries: [shelf/remind.py]}]
  - {id: slice-2, num: 2, complexity: trivial, why: People find it., files: [README.md], deps: [1], effort: S, risk: Low}
"""


def plan_with(meta=None, top=None, **first_slice):
    data = copy.deepcopy(yaml.load(PLAN, "plan.yaml"))
    data["meta"] |= meta or {}
    data["slices"][0] |= first_slice
    return data | (top or {})


def errors(data):
    return {fault.field for fault in validate(data).errors}


def warnings(data):
    verdict = validate(data)
    assert verdict.valid
    return {fault.field for fault in verdict.warnings}


@pytest.fixture
def run(project, monkeypatch):
    monkeypatch.chdir(project.root)

    def run(*contents, as_json=False):
        names = [f"{letter}.yaml" for letter in "abc"[: len(contents)]]
        project.add(dict(zip(names, contents, strict=True)))
        return project.run("validate", *names, *["--json"] * as_json)

    return run


def test_a_sound_plan_is_valid_and_left_alone(run, project):
    result = run(PLAN)
    assert (result.code, result.out, result.err) == (0, "a.yaml: valid\n", "")
    assert project.contents() == {"a.yaml": PLAN.encode()}


def test_every_error_has_its_line_field_and_fix(run):
    broken = PLAN.replace("    why: Books come back.\n", "").replace("risk: Low\n", "risk: Medium\n")
    result = run(broken.replace("deps: [1]", "deps: [slice-1, 7]"))
    assert result.code == 1
    assert result.out.splitlines() == [
        "a.yaml:11: slices[0].why: is required",
        "    fix: Say which goal the slice serves.",
        "a.yaml:19: slices[0].risk: must be Low, Med or High, not 'Medium'",
        "    fix: Write Med.",
        "a.yaml:24: slices[1].deps[0]: must be a whole number, not the text 'slice-1'",
        "    fix: Write the number alone, without quotes, such as 1.",
        "a.yaml:24: slices[1].deps: no slice has the num 7",
        "    fix: Remove 7, or add that slice.",
        "a.yaml: invalid, 4 errors",
    ]


def test_json_names_the_cycle(run):
    result = run(PLAN.replace("deps: []", "deps: [2]"), as_json=True)
    fix = "Remove one of these deps, such as 1 from slice 2, or merge the slices."
    error = {"field": "slices[0].deps", "line": 16, "message": "dependency cycle: 1 -> 2 -> 1", "fix": fix}
    plan = {"file": "a.yaml", "valid": False, "errors": [error], "warnings": []}
    assert (result.code, result.json) == (1, {"ok": False, "result": {"plans": [plan]}})


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 10))


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        (PLAN.replace("Books come back.", "Goal: books"), 14, "not valid YAML"),
        (PLAN.replace("    effort: M", "    effort: M\n    effort: L"), 20, "'effort' is given twice"),
        (BOMB, 6, "aliases expand"),
        (f"a: &a {'word ' * 20_000}\nb: [{'*a, ' * 200}]\n", 2, "aliases expand"),
        ("a: 1\nb: " + "[" * 70 + "]" * 70, 2, "nested deeper"),
        ("a: 1\nb: " + "[" * 5000, 2, "nest"),
        (PLAN + "---\nmeta: {}\n", 27, "second YAML document"),
        (PLAN.replace("status: draft", "status: \a"), 4, "U+0007"),
        (b"meta:\n  title: caf\xe9\n", 2, "not UTF-8"),
        ("- a list\n", 1, "must be a mapping, not a list"),
        (PLAN.replace("num: 1", "num: " + "9" * 5000), 12, "must be a whole number"),
        (PLAN.replace("[An overdue loan is listed]", "\n      - Exit: 2"), 18, "must be text, not a mapping"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_broken_file_is_invalid_and_the_next_is_still_judged(run, content, line, words):
    result = run(content, PLAN, as_json=True)
    broken, sound = result.json["result"]["plans"]
    (error,) = broken["errors"]
    assert (result.code, error["line"], sound["valid"]) == (1, line, True)
    assert words in error["message"]
    assert error["fix"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_files_as_people_save_them_read_like_clean_ones(run, encoding):
    text = PLAN.replace("effort: M", "effort: XL")
    assert run(text.rstrip().replace("\n", "\r\n").encode(encoding)) == run(text)


def test_an_unreadable_argument_exits_2(project):
    result = project.run("validate", project.root / "absent.yaml", "--json")
    assert (result.code, result.json["ok"]) == (2, False)
    assert "absent.yaml: cannot be read" in result.json["error"]
    assert project.run("validate", "-", "-").code == 2


def test_standard_input(project):
    command = [sys.executable, "-m", "groundrules", "validate", "-", "--json"]
    done = subprocess.run(command, input=PLAN.encode(), cwd=project.root, capture_output=True, check=True)
    assert json.loads(done.stdout)["result"]["plans"] == [{"file": "-", "valid": True, "errors": [], "warnings": []}]


@pytest.mark.parametrize(
    ("changes", "fields"),
    [
        ({"complexity": "trivial", "what": None, "tests": None, "done_when": [], "decisions_notes": None}, []),
        ({"what": "", "tests": None, "done_when": [None]}, ["what", "tests", "done_when"]),
        ({"complexity": "complex", "questions": [{"answer": " "}]}, ["done_when", "questions"]),
        ({"complexity": "complex", "done_when": ["a", "b"], "questions": [{"answer": False}]}, []),
        ({"complexity": "Trivial", "tests": ""}, ["complexity", "tests"]),
        ({"why": " ", "files": [""], "title": 3.1, "unknown": {"a": []}}, []),
        ({"decisions_notes": f"  {'x' * 49}\n"}, ["decisions_notes"]),
        ({"decisions_notes": "я" * 25}, []),
        ({"decisions_notes": "", "meta": {"status": "finalized"}}, []),
        ({"decisions_notes": "", "meta": {"status": "completed"}}, ["decisions_notes"]),
        ({"decisions_notes": "", "meta": {"schema_version": None}}, []),
        ({"decisions_notes": "", "meta": {"schema_version": None}, "complexity": "standard"}, ["decisions_notes"]),
        ({"deps": [1]}, ["deps"]),
        ({"num": "1"}, ["num"]),
        ({"approved": "maybe", "tests": ["a"], "files": "a.py"}, ["approved", "tests", "files"]),
        ({"execution_status": "Done", "approval_status": "ok"}, ["execution_status", "approval_status"]),
        ({"questions": [{"id": "q", "recommended": "x"}, {"id": "q"}]}, ["questions[1].id"]),
        ({"questions": [{"recommended": "x", "options": [{"key": "y"}]}]}, ["questions[0].recommended"]),
        ({"critic_revisions": [{"source": "a", "summary": "b"}]}, ["critic_revisions[0].severity"]),
    ],
)
def test_slice_rules(changes, fields):
    assert errors(plan_with(**changes)) == {f"slices[0].{field}" for field in fields}


def test_rules_beyond_one_slice():
    required = {"meta.id", "meta.title", "meta.status", "design.problem", "design.goals", "design.constraints"}
    assert errors(None) == required
    assert errors(plan_with(top={"design": "text"})) == {"design"}
    assert errors(plan_with({"schema_version": "v5"})) == {"meta.schema_version"}
    assert errors(plan_with(id="slice-2", num=2)) == {"slices[1].id", "slices[1].num", "slices[1].deps"}
    question = {"text": "When?", "recommended": "a", "options": [{"key": "b"}]}
    assert errors(plan_with(top={"questions": [question]})) == {
        f"questions[0].{name}" for name in ("description", "options", "recommended")
    }
    critique = {"assumptions": [{"text": "a", "status": "likely"}], "risks": [{"severity": "Med"}]}
    assert errors(plan_with(top={"critique": critique})) == {
        f"critique.{name}" for name in ("reviewed_at", "assumptions[0].status", "risks[0].severity")
    }


@pytest.mark.parametrize(
    ("changes", "fields"),
    [
        ({"what": "w " * 56, "why": "w " * 48, "tests": "w " * 53, "done_when": ["w " * 77]}, []),
        ({"what": "w " * 57, "why": "w " * 49, "tests": "w " * 54}, ["what", "why", "tests"]),
        ({"done_when": ["w " * 39] * 2}, ["done_when"]),
        ({"what": "w " * 57, "blocks": None, "meta": {"status": "finalized"}}, []),
        ({"blocks": None}, ["blocks"]),
        ({"blocks": None, "decisions_notes": "x" * 50 + "\nblocks_waiver: one line changes"}, []),
        ({"blocks": "tree"}, ["blocks"]),
        ({"blocks": [{"type": "diagram"}, 3]}, ["blocks[0].entries", "blocks[1].type"]),
        ({"blocks": [{"type": "data-model", "rows": [{"name": "a"}]}]}, ["blocks[0].fields", "blocks[0].rows"]),
        ({"blocks": [{"type": "wireframe", "fields": {"html": "<p style='color:#f00'>"}}]}, ["blocks[0].fields"]),
        ({"blocks": [{"type": "wireframe", "fields": {"html": "<a href='#add'>&#160;</a>"}}]}, []),
    ],
)
def test_later_rules_are_warnings(changes, fields):
    assert warnings(plan_with(**changes)) == {f"slices[0].{field}" for field in fields}


def test_v4_is_accepted_and_its_demands_are_warnings():
    v4 = {"schema_version": "v4"}
    assert warnings(plan_with(v4)) == {"design.research", "slices[0].research", "slices[0].adopt_vs_build"}
    data = plan_with(v4, research_waiver="Nothing new", adopt_vs_build={"decision": "build", "rejected": ["cron"]})
    data["design"]["research"] = [{"url": "https://example.invalid"}, {"url": "notes.md"}]
    assert warnings(data) == {"design.research[1].url"}


def test_parse_keeps_text_lines_and_our_own_keys():
    plan = parse(plan_with({"readiness": "assumptions"}, {"open_assumptions": ["One shelf", None]}), "plan.yaml")
    assert (plan.title, plan.readiness, plan.open_assumptions) == ("Напоминания 🚀", "assumptions", ("One shelf",))
    assert [(each.num, each.deps, each.line) for each in plan.slices] == [(1, (), 11), (2, (1,), 25)]
    assert yaml.line_of(plan.slices[0].why) == 14
    assert parse(plan_with({"open_assumptions": ["a"]}, {"open_assumptions": ["b"]}), "p").open_assumptions == ("a",)


def test_parse_reads_plain_data_that_breaks_rules():
    data = {"slices": [None, {"num": 4, "title": True, "questions": [{"options": [{"key": 1, "label": "One"}]}]}]}
    (only,) = parse(data, "plan.yaml").slices
    assert (only.num, only.title, only.questions[0].options) == (4, "true", (Choice("1", "One"),))


def test_parse_refuses_a_wrong_shape():
    with pytest.raises(FileError, match=r"plan.yaml:18: slices\[0\].tests: must be text, not a list"):
        parse(plan_with(tests=["a"]), "plan.yaml")


FIELDS = st.sampled_from(
    ["num", "deps", "files", "questions", "options", "blocks", "type", "rows", "fields", "research"]
)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(0, 3) | st.sampled_from(["", "tabs", "a.py (new)"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(FIELDS, inner, max_size=4),
)


@given(st.dictionaries(FIELDS, ANYTHING))
def test_any_shape_gets_a_verdict_with_lines(changes):
    verdict = validate(yaml.load(yaml.dump(plan_with({"schema_version": "v4"}, **changes), portable=True), "p"))
    assert all(fault.line and fault.fix for fault in verdict.errors + verdict.warnings)


def nums(slices):
    return [[each.num for each in wave] for wave in waves(slices)]


def test_waves_follow_deps_and_keep_shared_files_apart():
    slices = [
        Slice(5, deps=(2,)),
        Slice(1, files=("a.py",), execution_status="done"),
        Slice(3, files=("b.py",)),
        Slice(2, files=("b.py (new)",), deps=(1,)),
        Slice(4, files=("a.py",), deps=(6,)),
        Slice(6, execution_status="superseded"),
    ]
    assert nums(slices) == [[2, 4], [3, 5]]


@pytest.mark.parametrize("wide", ["src", "src/", "src/**", "src/*.py", "*.py"])
def test_a_folder_or_a_glob_shares_the_files_in_it(wide):
    files = [wide, "src/a.py", "src/b.py", "docs/a.md"]
    assert nums([Slice(num, files=(path,)) for num, path in enumerate(files, 1)]) == [[1, 4], [2, 3]]


def test_waves_leave_out_what_can_never_be_ready():
    deps = {1: (2,), 2: (1,), 3: (2,), 4: (9,), 5: (4,), 6: (), 7: (7,)}
    assert nums([Slice(num, deps=needs) for num, needs in deps.items()]) == [[6]]


def test_cycles():
    deps = {4: (4,), 1: (1, 3), 2: (1,), 3: (2,), 5: (6, 1), 6: (5,), 7: (1, 99), 0: ()}
    assert cycles([Slice(num, deps=needs) for num, needs in deps.items()]) == [[1, 3, 2], [4], [5, 6]]


def test_long_chains_need_no_recursion():
    chain = [Slice(num, deps=(num + 1,)) for num in range(5000)]
    assert cycles([*chain, Slice(5000, deps=(0,))]) == [list(range(5001))]
    assert nums([*chain, Slice(5000)]) == [[num] for num in range(5000, -1, -1)]


@pytest.mark.parametrize(
    ("entry", "path"),
    [
        ("./src/a.py (new)", "src/a.py"),
        ("`a.py` (moved (from b.py)) [generated]", "a.py"),
        ("a.py(rewritten)", "a.py"),
        ("app/(shop)/page.tsx (new)", "app/(shop)/page.tsx"),
        *((entry, "a.py") for entry in ("a.py:3", "`a.py`#L3-L4", "a.py::add", "a.py — add rows", "a.py: add (new)")),
        ("Notes - v1.md", "Notes - v1.md"),
        ("app/(shop)", "app/(shop)"),
        ("pages/[id]", "pages/[id]"),
        ("Copy (1)/a b.txt", "Copy (1)/a b.txt"),
    ],
)
def test_path_of(entry, path):
    assert path_of(entry) == path
