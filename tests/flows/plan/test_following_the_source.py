"""A plan follows its request: what `status` is told of a change, and what planning again makes of it."""

import json
import re
import shutil

import pytest
import yaml

from groundrules.evidence.plan_age import written
from groundrules.session import plans
from groundrules.session.progress.source_changes import source_changes
from support import Project

STEPS = """# Loan limits

Readers keep **too many** books.

## Steps
1. Add `loan_count` to `src/shelf/loans.py`, capped at 10.
2. Add `save_books` to `src/shelf/store.py`.
3. Add `print_limits` to `src/shelf/cli.py`.

## Acceptance criteria
- [ ] `loan_count` of twelve loans is the cap.
- [ ] `save_books` writes 3 rows for three books.
- [ ] `print_limits` prints one line.

## Constraints
- Each call takes under 200 ms.
"""
PROSE = """# Late loans are slow

`overdue_loans` is **slow** for more than
100 loans. It takes 5 seconds:

```python
loans = range(100)
overdue_loans(loans)
```

It should return within 200 ms.
"""
CLASH = """# Loan period

Add a loan period to `src/shelf/loans.py`.

## Acceptance criteria
- Loans must expire after 30 days.
- Loans must expire after 60 days.
- A reminder has 2 lines.
"""
PRD = """# Shelf

Lends books.

## Phase 1: Basics

- Add `loan_count` to `src/shelf/loans.py`, capped at 10
- Add `save_books` to `src/shelf/store.py`

## Phase 2: Sharing

- Members can share a list by link for 7 days
"""
CONFLICT = "coherence-ticket-conflict"
CAPPED = "Add `loan_count` to `src/shelf/loans.py`, capped at {}."
AMEND = ("--amend", "plan.yaml")


def planned(project, text=STEPS, *arguments, answers=None):
    project.add({"t.md": text}).plan("t.md", "--out", "plan.yaml", "--assume", *arguments, answers=answers)
    return project


def edit(project, old, new, name="t.md"):
    assert old in project.read(name)
    return project.add({name: project.read(name).replace(old, new)})


def changes(project):
    found = source_changes(project.root, plans.shelf(project.root)[0]).values()
    return [(each.news.removesuffix(" has changed"), each.slices, each.now) for own in found for each in own]


def followed(project, *arguments):
    """Plans again, and checks that this leaves nothing to tell and nothing for a further run to change."""
    plan = project.plan(*(arguments or AMEND), "--assume")
    assert changes(project) == []
    assert project.plan(*(arguments or AMEND), "--assume") == plan
    return plan


def finish(project, count=1):
    return project.add({"plan.yaml": project.read("plan.yaml").replace("not_started", "done", count)})


def as_first_released(project):
    text = re.sub(r"(?m)^  (source_fingerprint:|comment: \|)\n(    .*\n)+", "", project.read("plan.yaml"))
    return project.add({"plan.yaml": text})


@pytest.mark.parametrize(
    "text",
    [STEPS.replace("\n", "\r\n"), f"\ufeff{STEPS}", STEPS.replace("[ ]", "[x]"), STEPS.replace(", capped", ",\n   capped"), STEPS.replace("**", "")],
    ids=["line ends", "byte-order mark", "ticks", "wrapping", "emphasis"],
)  # fmt: skip
def test_the_form_of_a_ticket_is_no_change(library, text):
    before = planned(library).read("plan.yaml")
    assert changes(library.add({"t.md": text})) == []
    library.plan("t.md")
    assert library.read("plan.yaml") == before


def test_a_reworded_step_updates_its_slice_and_no_other(library):
    before = yaml.safe_load(planned(library).read("plan.yaml"))["slices"]
    assert changes(edit(library, "at 10", "at 20")) == [("t.md", (1,), (CAPPED.format(20),))]
    first, *others = followed(library, "t.md")["slices"]
    assert first == before[0] | {"title": CAPPED.format(20)[:-1], "what": CAPPED.format(20)}
    assert others == before[1:]


def test_each_slice_is_told_only_its_own_new_words(library):
    edit(edit(planned(library), "at 10", "at 20"), "3 rows", "4 rows")
    edit(library, "cli.py`.\n", "cli.py`.\n4. Describe the limits in README.md.\n")
    assert changes(library) == [
        ("t.md", (1,), (CAPPED.format(20),)),
        ("t.md", (2,), ("`save_books` writes 4 rows for three books.",)),
        ("t.md", (), ("Describe the limits in README.md.",)),
    ]


def test_criteria_are_reworded_added_and_removed(library):
    edit(planned(library), "3 rows for three books.", "4 rows for four books.\n- `save_books` keeps the order.")
    edit(library, "- [ ] `print_limits` prints one line.\n", "")
    assert [piece["done_when"] for piece in followed(library)["slices"][1:]] == [
        ["`save_books` writes 4 rows for four books.", "`save_books` keeps the order."],
        ["Add `print_limits` to `src/shelf/cli.py` (assumed, as none was stated)"],
    ]


def test_a_constraint_touches_every_open_slice(library):
    edit(finish(planned(library)), "200 ms", "50 ms")
    assert changes(library) == [("t.md", (2, 3), ("Each call takes under 50 ms.",))]
    assert "Built before the constraints changed, so check it: slice 1." in library.run("plan", *AMEND).err
    assert followed(library)["design"]["constraints"] == ["Each call takes under 50 ms."]


def test_a_constraint_on_a_finished_plan_gets_a_follow_up(library):
    edit(edit(finish(planned(library), 3), "status: draft", "status: completed", "plan.yaml"), "200 ms", "50 ms")
    plan = followed(library)
    assert (plan["meta"]["status"], plan["slices"][3]["deps"]) == ("active", [3])
    assert (
        "- Changed since then: The request now says: Each call takes under 50 ms."
        in plan["slices"][3]["decisions_notes"]
    )


@pytest.mark.parametrize("is_out_of_scope", [False, True])
def test_a_removed_step_is_superseded_and_hands_its_turn_on(library, is_out_of_scope):
    step = "Add `save_books` to `src/shelf/store.py`.\n"
    text = re.sub(r".*save_books.*\n", "", STEPS) + (f"\n## Out of scope\n- {step}" if is_out_of_scope else "")
    plan = followed(planned(library).add({"t.md": text}))
    assert [(piece["execution_status"], piece["deps"]) for piece in plan["slices"]] == [
        ("not_started", []),
        ("superseded", [1]),
        ("not_started", [1]),
    ]
    assert (f"Not in scope: {step.strip()}" in plan["design"]["constraints"]) == is_out_of_scope
    assert followed(library.add({"t.md": STEPS}))["slices"][3]["what"] == step.strip()


def test_a_step_with_other_names_in_the_same_place_is_other_work(library):
    edit(planned(library), "`save_books` to `src/shelf/store.py`", "`fine_for` to `src/shelf/fines.py`")
    _, old, _, new = followed(library)["slices"]
    assert (old["execution_status"], new["files"][0]) == ("superseded", "src/shelf/fines.py")


def test_a_step_that_names_another_file_takes_its_slice_there(library):
    edit(planned(library), "src/shelf/store.py", "src/shelf/saving.py")
    assert followed(library)["slices"][1]["files"] == ["src/shelf/saving.py"]
    assert "store.py" not in library.read("plan.yaml")


def test_moved_and_inserted_steps_change_the_order(library):
    second, third = STEPS.split("\n")[6:8]
    edit(planned(library), f"{second}\n{third}", f"2{third[1:]}\n3{second[1:]}")
    assert [change[1] for change in changes(library)] == [(2, 3)]
    assert [piece["deps"] for piece in followed(library)["slices"]] == [[], [1, 3], [1]]
    edit(library, "2. Add", "2. Add `fine_for` to `src/shelf/fines.py`.\n2. Add")
    assert [piece["deps"] for piece in followed(library)["slices"]] == [[], [1, 3], [1, 4], [1]]


def test_a_done_slice_stays_byte_for_byte_and_one_follow_up_takes_every_change(library):
    done = re.search(r"(?s)  - id: slice-1\n.*?execution_status: done\n", finish(planned(library)).read("plan.yaml"))[0]
    followed(edit(library, "at 10", "at 20"))
    _, second, _, follow_up = followed(edit(library, "at 20", "at 30"))["slices"]
    assert done in library.read("plan.yaml") and "at 20" not in library.read("plan.yaml")
    assert (follow_up["num"], follow_up["deps"], follow_up["what"]) == (4, [1], CAPPED.format(30))
    assert (follow_up["execution_status"], second["deps"]) == ("not_started", [1, 4])


def test_a_new_title_finds_its_plan_and_asks_nothing_of_finished_work(library):
    plan = followed(edit(finish(planned(library)), "Loan limits", "Caps on loans"), "t.md")
    assert (plan["meta"]["title"], len(plan["slices"]), len(plans.shelf(library.root)[0])) == ("Caps on loans", 3, 1)


def test_another_ticket_in_the_same_file_gets_a_plan_of_its_own(library):
    before = finish(planned(library), 3).read("plan.yaml")
    library.add({"t.md": "# Fines\n\nAdd `fine_for` to `src/shelf/loans.py`.\n" + STEPS[STEPS.index("\n## Con") :]})
    assert followed(library, "t.md")["meta"]["title"] == "Fines"
    assert library.read("plan.yaml") == before


def test_a_person_s_edits_stay(library):
    edit(planned(library), "what: Add `loan_count`", "what: Use len. Add a fast `loan_count`", "plan.yaml")
    edit(
        library, "    title: Add `save_books`", "    comment: Ask Ada. # soon\n    title: Add `save_books`", "plan.yaml"
    )
    library.plan(*AMEND, answers={"slices": [CAPPED.format(10)[:-1], "Add `save_books` to `src/shelf/store.py`"]})
    first, _ = followed(edit(library, "at 10", "at 20"))["slices"]
    assert first["what"] == "Use len. Add a fast `loan_count` to `src/shelf/loans.py`, capped at 20."
    assert "comment: Ask Ada. # soon" in library.read("plan.yaml")


@pytest.mark.parametrize("is_committed", [True, False])
def test_a_value_that_both_changed_is_kept_and_told(library, is_committed):
    edit(planned(library), "at 10", "at 15", "plan.yaml")
    if is_committed:
        library.commit()
    assert [change[1] for change in changes(edit(library, "at 10", "at 20"))] == [(1,)]
    assert "capped at 15”, but the request now says “Add `loan_count`" in library.run("plan", *AMEND).err
    first, _, _ = followed(library)["slices"]
    assert first["what"] == CAPPED.format(15)
    assert f"(ask which holds where this slice differs): {CAPPED.format(20)}" in first["decisions_notes"]


def test_the_quoted_request_is_renewed_and_keeps_a_person_s_line(library):
    edit(planned(library, PROSE), "        It should return", "        Ask Ada about caching.\n        It should return", "plan.yaml")  # fmt: skip
    text = PROSE.replace("100", "500").replace("200", "50").replace("takes 5", "takes 9") + "\nIt was seen in Berlin.\n"
    [piece] = followed(library.add({"t.md": text}))["slices"]
    assert not re.search(r"\b(100|200|5 seconds)\b", library.read("plan.yaml"))
    assert "\n".join(f"  {line}".rstrip() for line in text.split("\n")) in piece["decisions_notes"]
    assert re.findall(r"(?m)^- (?:Background|The request now).*", piece["decisions_notes"]) == [
        "- Background: Ask Ada about caching."
    ]


def test_a_bug_report_that_loses_its_wish_keeps_its_slice(library):
    [piece] = followed(edit(planned(library, PROSE), "It should return within 200 ms.", ""))["slices"]
    assert piece["execution_status"] == "not_started" and "200 ms" not in library.read("plan.yaml")


def test_a_drafted_slice_takes_a_new_value_where_the_words_beside_it_are_the_same(library):
    drafted = {
        "title": "Cap the loans",
        "what": "Count the open loans, capped at 10.",
        "files": ["src/shelf/loans.py"],
        "done_when": ["Eleven loans give 10"],
        "covers": ["t.md:6-8", "t.md:11-13"],
    }
    (file := library.root.parent / "reply.json").write_text(json.dumps({"slices": [drafted]}))
    edit(planned(library, STEPS, "--draft", file), "at 10", "at 20")
    assert "Slice 1 keeps “Eleven loans give 10”" in library.run("plan", *AMEND).err
    assert followed(library)["slices"][0]["what"] == "Count the open loans, capped at 20."


@pytest.mark.parametrize("how", ["moved", "staged", "committed"])
def test_a_renamed_ticket_is_followed(library, how):
    planned(library).commit()
    (library.root / "t.md").rename(library.root / "limits.md")
    {"moved": lambda: None, "staged": lambda: library.git("add", "-A"), "committed": library.commit}[how]()
    assert changes(library) == [("t.md has moved to limits.md", (), ())]
    plan = followed(edit(library, "at 10", "at 20", "limits.md"), "limits.md")
    assert (plan["meta"]["source"], plan["slices"][0]["what"]) == (["limits.md"], CAPPED.format(20))
    assert "Asked in: limits.md:7" in plan["slices"][1]["decisions_notes"]


def test_a_removed_ticket_is_told_until_the_plan_lets_go_of_it(library):
    before = yaml.safe_load(finish(planned(library)).read("plan.yaml"))["slices"]
    (library.root / "t.md").unlink()
    assert changes(library) == [("t.md is gone", (2, 3), ())]
    assert followed(library)["slices"] == before


def test_a_ticket_that_a_clone_never_had_is_not_missed(library):
    planned(library.add({".gitignore": "t.md\n"})).commit()
    library.git("clone", "-q", ".", "../clone")
    assert changes(Project(library.root.parent / "clone", git=False)) == []


def test_the_gate_s_verdict_in_a_spec_is_no_change(library):
    planned(library, f"---\nspec_id: limits\n---\n{STEPS}").run("gate", "t.md", "--assume", "--yes")
    assert "readiness_report" in library.read("t.md") and changes(library) == []


def test_a_sentence_that_grows_is_not_grown_twice(library):
    edit(planned(library), "prints one line.", "prints one line. It ends in a stop.")
    assert " ".join(followed(library)["slices"][2]["done_when"]) == "`print_limits` prints one line. It ends in a stop."


def test_a_ticket_that_cannot_be_read_is_told(library):
    planned(library).add({"t.md": b"\xff\xfe\x00"})
    [(source, slices, _)] = changes(library)
    assert source.startswith("t.md cannot be read (") and slices == (1, 2, 3)


def test_a_piped_ticket_finds_its_plan(library):
    for text in (STEPS, STEPS.replace("at 10", "at 20")):
        library.run("plan", "-", "--assume", "--yes", typed=text)
    [file] = plans.shelf(library.root)[0]
    assert [piece.what for piece in file.plan.slices][::3] == [CAPPED.format(20)]


def test_the_fingerprint_needs_neither_git_nor_our_keys_in_meta(library):
    data = yaml.safe_load(planned(library).read("plan.yaml"))
    data["meta"] = {key: data["meta"][key] for key in ("id", "title", "status", "schema_version", "version")}
    shutil.rmtree(library.root / ".git")
    edit(library.add({"plan.yaml": yaml.safe_dump(data)}), "at 10", "at 20")
    assert changes(library) == [("t.md", (1,), (CAPPED.format(20),))]
    assert followed(library)["slices"][0]["what"] == CAPPED.format(20)


def test_the_fingerprint_tells_nothing_of_a_secret(library):
    prints = []
    for password in ("hunter2-Xk29dLq8", "swordfish-Pq81mZr4"):
        library.add({"t.md": f"{STEPS}- It reads postgres://shelf:{password}@db/shelf.\n"})
        prints.append(
            library.plan("t.md", "--assume", "--out", f"plan-{len(prints)}.yaml")["meta"]["source_fingerprint"]
        )
    assert prints[0] == prints[1] and changes(library) == []


def test_a_new_fingerprint_is_no_rewrite_of_the_plan(library):
    planned(library).commit()
    before = written(library.root, [("plan.yaml", "")])
    library.add({"plan.yaml": re.sub(r"t\.md \(\w+", "t.md (0123456789ab", library.read("plan.yaml"))}).commit()
    assert written(library.root, [("plan.yaml", "")]) == before


@pytest.mark.parametrize("is_committed", [True, False])
def test_git_tells_what_a_plan_of_the_first_release_was_made_from(library, is_committed):
    as_first_released(planned(library)).commit()
    assert changes(edit(library, "[ ]", "[x]")) == []
    edit(library, "at 10", "at 20")
    if is_committed:
        library.commit()
    assert changes(library) == [("t.md", (1,), (CAPPED.format(20),))]
    plan = followed(library)
    assert "at 10" not in library.read("plan.yaml") and len(plan["slices"]) == 3 and plan["meta"]["source_fingerprint"]


def test_without_git_such_a_plan_keeps_the_old_sentence_and_says_so(library):
    edit(as_first_released(planned(library)), "at 10", "at 20")
    assert "capped at 10”, but the request now says" in library.run("plan", "t.md").err
    assert len(followed(library, "t.md")["slices"]) == 3


@pytest.mark.parametrize("is_old", [False, True])
def test_an_answer_that_is_changed_at_the_gate_is_followed(library, is_old):
    planned(library, CLASH, answers={CONFLICT: "first"})
    (as_first_released(library) if is_old else library).commit()
    for answer, days in (("second", 60), ("first", 30)):
        library.run("gate", "t.md", answers={CONFLICT: answer})
        assert [change[:2] for change in changes(library)] == [("the gate's answer", (1,))]
        plan = followed(library)
        assert plan["slices"][0]["done_when"] == [f"Loans must expire after {days} days.", "A reminder has 2 lines."]
        assert [question["answer"] for question in plan["questions"]] == [answer]
        assert plan["slices"][0]["decisions_notes"].count(f'Keep "{days} days"') == 1


@pytest.mark.parametrize(("answer", "days"), [("second", 60), ("45 days", 45)])
def test_an_answer_that_is_edited_in_the_plan_is_followed(library, answer, days):
    edit(planned(library, CLASH, answers={CONFLICT: "first"}), "answer: first", f"answer: {answer}", "plan.yaml")
    assert [change[:2] for change in changes(library)] == [("the gate's answer", (1,))]
    assert followed(library)["slices"][0]["done_when"][0] == f"Loans must expire after {days} days."


def test_an_answer_that_another_clone_changed_is_not_changed_back(library):
    planned(library, CLASH, answers={CONFLICT: "first"}).commit()
    library.git("clone", "-q", ".", "../clone")
    (clone := Project(library.root.parent / "clone", git=False)).plan(*AMEND, answers={CONFLICT: "second"})
    assert changes(library.add({"plan.yaml": clone.read("plan.yaml")})) == []
    assert library.plan("t.md")["slices"][0]["done_when"][0] == "Loans must expire after 60 days."


def test_an_edited_ticket_is_not_asked_again_what_was_answered(library):
    edit(planned(library, CLASH, answers={CONFLICT: "first"}), "2 lines", "3 lines")
    plan = library.plan("t.md")
    assert plan["slices"][0]["done_when"] == ["Loans must expire after 30 days.", "A reminder has 3 lines."]


def test_an_answer_goes_when_the_author_settles_its_question(library):
    edit(planned(library, CLASH, answers={CONFLICT: "first"}), "30 days.\n- Loans must expire after 60", "90")
    assert library.plan("t.md")["slices"][0]["done_when"][0] == "Loans must expire after 90 days."
    assert not re.search("[36]0 days", library.read("plan.yaml"))
    assert edit(library, "2 lines", "3 lines").plan("t.md")["meta"]["readiness"] == "passed"


@pytest.fixture
def phased(library):
    library.add({"prd.md": PRD}).run("start", "--from", "prd.md", "--yes")
    library.plan("--phase", "1", "--out", "plan.yaml", "--assume")
    return library


def test_progress_and_other_phases_are_no_change(phased):
    phased.run("done", "1", "--force", "--yes")
    for name in ("prd.md", ".planning/PROJECT.md", ".planning/ROADMAP.md"):
        assert changes(edit(phased, "7 days", "3 days", name)) == []


def test_a_phase_follows_the_roadmap(phased):
    for name in (".planning/PROJECT.md", ".planning/ROADMAP.md"):
        edit(phased, "at 10", "at 20", name)
    assert changes(phased) == [("phase 1", (1,), (CAPPED.format(20)[:-1],))]
    followed(phased, "--phase", "1")
    assert "at 10" not in phased.read("plan.yaml")


def test_a_phase_and_the_roadmap_follow_the_prd(phased):
    edit(phased, "at 10", "at 20", "prd.md")
    assert changes(phased) == [("prd.md", (1,), (CAPPED.format(20)[:-1],))]
    followed(phased)
    edit(phased, "`save_books` to `src/shelf/store.py`", "`fine_for` to `src/shelf/fines.py`", "prd.md")
    assert [(piece["execution_status"], piece["what"]) for piece in followed(phased, "--phase", "1")["slices"]] == [
        ("not_started", CAPPED.format(20)),
        ("superseded", "Add `save_books` to `src/shelf/store.py`."),
        ("not_started", "Add `fine_for` to `src/shelf/fines.py`."),
    ]
    assert not re.search(
        "at 10|save_books|R2", phased.read(".planning/ROADMAP.md") + phased.read(".planning/PROJECT.md")
    )


def test_a_later_phase_is_planned_from_what_the_prd_says_now(phased):
    plan = edit(phased, "7 days", "3 days", "prd.md").plan("--phase", "2", "--assume")
    assert plan["slices"][0]["what"] == "Members can share a list by link for 3 days."
