"""`ask`: any question set."""

import copy
import json

import pytest

from emulator import COMMAND, finish, on_terminal

SET = {
    "stages": [
        {
            "key": "needs",
            "title": "Needs",
            "bucket": "Decisions",
            "questions": [
                {"id": "goal", "header": "Goal", "prompt": "What for?", "options": [{"label": "New [b]thing"}]},
                {"id": "io", "header": "Payload", "type": "text", "prompt": "In and out?"},
            ],
        },
        {
            "key": "where",
            "bucket": "Scope",
            "questions": [
                {
                    "id": "stores",
                    "header": "State",
                    "prompt": "Kept where?",
                    "multiSelect": True,
                    "options": [{"label": "Memory"}, {"label": "Disk", "description": "It survives"}],
                },
                {"id": "flag", "type": "yesno", "prompt": "Behind a flag?"},
            ],
        },
    ]
}
ANSWERS = {"goal": "New [b]thing", "io": "in: 本\nout: CSV", "stores": ["Memory", "Disk", "A cache"], "flag": False}
NOTES = """### Scope
- State: Memory, Disk, A cache
- Behind a flag?: No

### Decisions
- Goal: New [b]thing
- Payload: in: 本
  out: CSV
"""


def ask(project, *flags, questions=SET, **options):
    file = project.root.parent / "set.json"
    file.write_text(questions if isinstance(questions, str) else json.dumps(questions, indent=1))
    return project.run("ask", "--questions", file, *flags, **options)


def test_each_type_in_line_mode(project):
    result = ask(project, "--plain", typed='1\n"""in: 本\nout: CSV"""\n2,1,o\nA cache\nn\n')
    assert result.json == {"answers": ANSWERS, "decisions_notes": NOTES, "unanswered": []}
    assert not project.contents()


def test_a_sets_own_skip_option_can_be_ticked(project):
    questions = json.dumps(SET).replace('"Memory"', '"Skip"')
    assert ask(project, questions=questions, answers={"stores": ["Skip", "Disk"]}).json["answers"]["stores"] == [
        "Skip",
        "Disk",
    ]


def test_answers_by_file_and_a_stages_free_note(project):
    result = ask(project, "--json", answers=ANSWERS | {"note:needs": "Ask finance."}).json["result"]
    assert result["decisions_notes"] == NOTES + "Ask finance.\n"


def test_without_anyone_to_ask_nothing_is_made_up(project):
    assert ask(project).json == {"answers": {}, "decisions_notes": "", "unanswered": [*ANSWERS]}


def test_a_cut_off_set_resumes_and_a_finished_one_starts_afresh(project):
    assert ask(project, "--plain", typed="1\nSome text\n").code == 130
    answers = ask(project, "--plain", typed="\ny\n").json["answers"]
    assert answers == {"goal": "New [b]thing", "io": "Some text", "stores": None, "flag": True}
    assert ask(project, "--plain", typed="\n" * 4).json["answers"] == dict.fromkeys(ANSWERS)


def test_a_finished_interview_is_accepted(project):
    assert ask(project, "--plain", questions={"stages": []}).json["answers"] == {}


def test_a_flows_round_goes_through_ask_and_back(asking):
    asked = ask(asking, "--plain", questions=asking.run("questions", "init").out, typed="2\n\nNever log a loan\n\n")
    assert not asking.questions(asked.out) and "- Never log a loan\n" in asking.init(asked.out)


@pytest.mark.parametrize(
    ("stage", "question", "change", "said"),
    [
        (1, 1, {"id": "goal"}, "set.json:46: stages[1].questions[1].id: 'goal' is used twice"),
        (0, 0, {"options": []}, "set.json:12: stages[0].questions[0].options: the choice 'goal' needs"),
        (1, None, {"bucket": "Risks"}, "set.json:28: stages[1].bucket: 'Risks' is unknown; give Scope, Decisions or"),
        (0, 1, {"type": "slider"}, "stages[0].questions[1].type: 'slider' is unknown"),
        (0, 1, {"prompt": None}, "stages[0].questions[1].prompt: is missing"),
        (0, 0, {"options": ["A"]}, "stages[0].questions[0].options[0]: expected an object"),
        (0, None, {"questions": {"a": 1}}, "stages[0].questions: expected a list"),
    ],
)
def test_a_faulty_set_names_the_place(project, stage, question, change, said):
    faulty = copy.deepcopy(SET)
    entry = faulty["stages"][stage]
    (entry if question is None else entry["questions"][question]).update(change)
    result = ask(project, "--json", questions=faulty)
    assert result.code == 2 and said in result.json["error"]


@pytest.mark.parametrize("text", ["", "[]", '{"stages": [{"key": "a"', '{"questions": []}'])
def test_what_is_no_question_set_exits_2(project, text):
    result = ask(project, questions=text)
    assert result.code == 2 and "set.json" in result.err


def test_the_app_asks_while_pipes_carry_the_set_and_the_answers(project):
    project.add({"set.json": json.dumps(SET)})
    child = on_terminal(project, command=["sh", "-c", f"cat set.json | {' '.join(COMMAND)} ask --questions - > out"])
    child.expect_exact("New [b]thing")
    child.send("1\rCSV\r2\r1\r")
    assert finish(child)[0] == 0
    assert json.loads(project.read("out"))["answers"] == ANSWERS | {"io": "CSV", "stores": ["Disk"], "flag": True}
