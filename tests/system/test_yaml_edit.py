import copy
import difflib

import pytest
import yaml as pyyaml
from hypothesis import given, settings
from hypothesis import strategies as st

from groundrules.system import yaml
from groundrules.system.errors import FileError
from groundrules.system.yaml_edit import revised

PLAN = """\
# Agreed on Monday.
meta: {id: plan-77aa01fe, title: "用户登录 🚀", status: draft,
  version: 1}  # bumped on save

slices:
  # The core.
  - id: slice-1
    num: 1
    title: 'Remind'   # short on purpose
    files:
      - shelf/remind.py  # new
      - shelf/cli.py
    deps: []
    notes: |  # by hand
      ### Scope

      - State: none
    approved: true
    # Ask Kim first.

  # Can wait.
  - id: slice-2
    num: 2
    what: >
      Describe the command in the manual,
      with one worked example
      and its output.
    deps: [1]
    answer:  # open

  - {id: slice-3, num: 3, deps: [1, 2]}

# The end.
questions: []
"""


def edit(text, change):
    wanted = copy.deepcopy(yaml.load(text, "plan.yaml"))
    change(wanted)
    return revised(text, "plan.yaml", wanted)


def diff(old, new):
    return [line for line in difflib.ndiff(old.splitlines(), new.splitlines()) if line[0] in "+-"]


def in_slice(index, **values):
    return lambda plan: plan["slices"][index].update(values)


def test_no_change_gives_the_same_text():
    assert edit(PLAN, in_slice(0, num=1, approved=True, title="Remind")) == PLAN


@pytest.mark.parametrize(
    ("change", "before", "after"),
    [
        (lambda plan: plan["meta"].update(version=2), "version: 1}", "version: 2}"),
        (lambda plan: plan["meta"].update(title="Экспорт"), "用户登录 🚀", "Экспорт"),
        (lambda plan: plan["meta"].update(note="a, b"), "version: 1}", "version: 1, note: 'a, b'}"),
        (lambda plan: plan["meta"].pop("status"), " status: draft,", ""),
        (in_slice(0, title="It's due"), "'Remind'", "'It''s due'"),
        (in_slice(0, title="a\nb"), "'Remind'   # short on purpose", "|-   # short on purpose\n      a\n      b"),
        (in_slice(0, deps=[2, 3]), "deps: []", "deps: [2, 3]"),
        (in_slice(0, notes="### Scope\n\n- State: none\n- New\n"), "none\n", "none\n      - New\n"),
        (in_slice(0, notes=None), "|  # by hand\n      ### Scope\n\n      - State: none", "null  # by hand"),
        (in_slice(0, files=["shelf/remind.py", "no"]), "shelf/cli.py", "'no'"),
        (in_slice(0, files=["shelf/cli.py"]), "      - shelf/remind.py  # new\n", ""),
        (in_slice(0, files=[]), "\n      - shelf/remind.py  # new\n      - shelf/cli.py", " []"),
        (in_slice(1, answer="Comma"), "answer:", "answer: Comma"),
        (in_slice(1, answer=["a"]), "# open\n", "# open\n      - a\n"),
        (in_slice(1, execution_status="done"), "# open\n", "# open\n    execution_status: done\n"),
        (in_slice(1, what="Describe the command in the manual, with two examples and its output.\n"), "one worked example", "two examples"),
        (lambda plan: plan["slices"][1].pop("id"), "id: slice-2\n    num", "num"),
        (in_slice(2, deps=[2]), "[1, 2]", "[2]"),
        (lambda plan: plan["questions"].append({"id": "q", "answer": None}), "questions: []", "questions:\n  - id: q\n    answer: null"),
        (lambda plan: plan["slices"].append({"id": "slice-4", "deps": [3]}), "2]}\n", "2]}\n\n  - id: slice-4\n    deps: [3]\n"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("as_saved", [str, lambda text: "\ufeff" + text.rstrip("\n").replace("\n", "\r\n")])
def test_only_the_intended_text_changes(change, before, after, as_saved):
    assert PLAN.count(before) == 1
    assert edit(as_saved(PLAN), change) == as_saved(PLAN.replace(before, after))


HEAD, FIRST, SECOND, THIRD, TAIL = (
    PLAN[: PLAN.index("  # The core")],
    PLAN[PLAN.index("  # The core") : PLAN.index("\n  # Can wait")],
    PLAN[PLAN.index("  # Can wait") : PLAN.index("\n  - {id")],
    "  - {id: slice-3, num: 3, deps: [1, 2]}\n",
    "\n# The end.\nquestions: []\n",
)


@pytest.mark.parametrize("order", [(2, 1, 0), (1, 0, 2), (1, 2), (0, 2), (0, 1), (1,)])
def test_slices_move_and_go_with_their_own_comments(order):
    result = edit(PLAN, lambda plan: plan.update(slices=[plan["slices"][index] for index in order]))
    assert result == HEAD + "\n".join((FIRST, SECOND, THIRD)[index] for index in order) + TAIL


def test_items_are_matched_by_id_then_num_then_likeness():
    text = "- {id: a, num: 1}  # a\n- {num: 2, x: p}  # two\n- {text: Which day of the week}  # day\n"
    wanted = [{"text": "Which day of the month"}, {"id": "a", "num": 2}, {"num": 2, "x": "q"}]
    expected = "- {text: Which day of the month}  # day\n- {id: a, num: 2}  # a\n- {num: 2, x: q}  # two\n"
    assert revised(text, "f", wanted) == expected


def test_a_new_slice_does_not_inherit_the_comments_of_the_one_it_replaces():
    assert revised("# Old.\n- id: a\n  num: 1\n", "f", [{"id": "b", "num": 1}]) == "- id: b\n  num: 1\n"


def test_a_comment_that_stands_apart_outlives_its_neighbour():
    assert revised("- a\n\n# Later\n\n- b\n- c\n", "f", ["a", "c"]) == "- a\n\n# Later\n\n- c\n"


@pytest.mark.parametrize(
    ("text", "added"),
    [
        ("m:\n  k: v\nl:\n- f:\n  - x\n", "- f:\n  - z\n  t: |\n    a\n"),
        ("m:\n    k: v\nl:\n    - f:\n        - x\n      t: |\n        b\n", "    - f:\n        - z\n      t: |\n        a\n"),
        ("m:\n    k: v\nl:\n    -   f:\n            - x\n", "    -   f:\n            - z\n        t: |\n            a\n"),
    ],
)  # fmt: skip
def test_new_lines_are_indented_like_the_file(text, added):
    assert edit(text, lambda data: data["l"].append({"f": ["z"], "t": "a\n"})) == text + added


def test_a_flow_list_over_several_lines_keeps_its_comments():
    text = "l: [\n  a,  # first\n  # above b\n  b,\n]\n"
    assert revised(text, "f", {"l": ["b", "c", "a"]}) == "l: [\n  # above b\n  b,\n  c,\n  a,  # first\n]\n"


def test_json_stays_json():
    assert revised('{"a": [], "b": 1}', "f", {"a": ["x"], "b": 1, "c": "y"}) == '{"a": ["x"], "b": 1, "c": "y"}'


def test_a_block_at_the_end_of_a_file_without_a_final_newline():
    text = "a: 1\nb: |\n  text"
    assert revised(text, "f", {"a": 2, "b": "text"}) == "a: 2\nb: |\n  text"
    assert revised(text, "f", {"a": 1, "b": "text", "c": 3}) == "a: 1\nb: |-\n  text\nc: 3"
    assert revised(text, "f", {"a": 1, "b": "text\n"}) == text + "\n"


def test_a_block_does_not_swallow_the_comment_below():
    assert revised("a: x\n    # deep\n", "f", {"a": "p\nq"}) == 'a: "p\\nq"\n    # deep\n'


def test_a_loaded_number_stays_a_number_in_a_new_place():
    result = edit(PLAN, lambda plan: plan["questions"].append({"deps": plan["slices"][2]["deps"], "text": "3"}))
    assert diff(PLAN, result) == ["- questions: []", "+ questions:", "+   - deps: [1, 2]", "+     text: '3'"]


def test_an_empty_file_keeps_its_comment():
    assert revised("# To do\n", "f", {"a": [1]}) == "# To do\na: [1]\n"


ALIASED = "base: &b {risk: Low}\nsame: *b\nmore:\n  <<: *b\n  num: 1\n"


def test_aliases_stay_while_they_give_the_wanted_value():
    high = {"risk": "High"}
    assert revised(ALIASED, "f", {"base": high, "same": high, "more": high | {"num": 1}}).count("*b") == 2
    result = edit(ALIASED, lambda data: data.update(base=high))
    assert result == "base: &b {risk: High}\nsame:\n  risk: Low\nmore:\n  <<: *b\n  risk: Low\n  num: 1\n"


def test_removing_an_anchor_in_use_is_refused_with_the_line():
    with pytest.raises(FileError, match=r"plan.yaml:2: the alias \*b"):
        edit(ALIASED, lambda data: data.pop("base"))


def test_text_that_yaml_cannot_hold_is_refused():
    with pytest.raises(FileError, match=r"plan.yaml:9: this change cannot be made in place"):
        edit(PLAN, in_slice(0, title="\ud800"))


TRICKY = ["no", "3.10", "1e3", "0o7", "089", "2026-5-2", "y", "a: b", "x #y", "", " a\nb", "a \n\tb\n", "a\n\n", "<<"]
TEXTS = st.sampled_from(TRICKY) | st.text(st.sampled_from(list("ab :#,-'\"\n\t[}é🚀\x85")), max_size=8)
VALUES = st.recursive(
    TEXTS | st.none() | st.booleans() | st.integers(-9, 9),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["id", "num", "on", "a b"]), inner),
    max_leaves=6,
)


def collections(value):
    if isinstance(value, dict | list):
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from collections(item)


@settings(max_examples=300)
@given(st.data(), st.sampled_from(["\n", "\r\n"]), st.booleans())
def test_any_edits_load_as_wanted_in_another_parser(data, newline, final_newline):
    text = (PLAN if final_newline else PLAN.rstrip()).replace("\n", newline)
    wanted = pyyaml.safe_load(text)
    for _ in range(data.draw(st.integers(1, 4))):
        target = data.draw(st.sampled_from(list(collections(wanted))))
        places = list(target) if isinstance(target, dict) else list(range(len(target)))
        action = data.draw(st.sampled_from(["add", "change", "remove", "reverse"])) if places else "add"
        if action == "add" and isinstance(target, list):
            target.insert(data.draw(st.integers(0, len(target))), data.draw(VALUES))
        elif action == "add":
            target["added"] = data.draw(VALUES)
        elif action == "change":
            target[data.draw(st.sampled_from(places))] = data.draw(VALUES)
        elif action == "remove":
            del target[data.draw(st.sampled_from(places))]
        elif isinstance(target, list):
            target.reverse()
    result = revised(text, "plan.yaml", wanted)
    assert result.startswith("# Agreed on Monday.")
    assert "\n" not in result.replace(newline, "")
    assert revised(result, "plan.yaml", wanted) == result
    # Text is compared as text: "3" is not rewritten where the file has a bare 3.
    assert as_text(pyyaml.safe_load(result)) == as_text(wanted)


def as_text(value):
    if isinstance(value, dict):
        return {key: as_text(item) for key, item in value.items()}
    return [*map(as_text, value)] if isinstance(value, list) else str(value)


def test_a_portable_dump_reads_well():
    data = {"deps": [1, 2], "none": [], "files": ["a.py"], "notes": "a  \n\tb\n", "texts": TRICKY[:7]}
    assert yaml.dump(data, portable=True) == (
        "deps: [1, 2]\nnone: []\nfiles:\n  - a.py\nnotes: |\n  a  \n  \tb\ntexts:\n"
        + "".join(f"  - '{text}'\n" for text in TRICKY[:7])
    )


def test_a_portable_dump_keeps_the_types_of_loaded_values():
    text = "num: 3\napproved: true\ndeps: [1, 2]\ntitle: '3'\n"
    assert yaml.dump(yaml.load(text, "f"), portable=True) == text


def test_the_ordinary_dump_quotes_only_what_we_would_misread():
    assert yaml.dump({"keys": ["y", "1e3"], "text": "a \nb"}) == 'keys:\n  - y\n  - 1e3\ntext: "a \\nb"\n'


@settings(max_examples=300)
@given(VALUES)
def test_a_portable_dump_loads_back(value):
    text = yaml.dump({"value": value}, portable=True)
    assert pyyaml.safe_load(text) == {"value": value}
    assert revised(text, "f", {"value": value}) == text
