"""No text makes our own parsers fail, and what we store comes back as it was."""

import contextlib
import json

from hypothesis import given
from hypothesis import strategies as st

from groundrules.evidence.commands import shell
from groundrules.system import jsonc, markdown, yaml
from groundrules.system.errors import FileError
from groundrules.system.text import visible

WORDS = "npm run make uv go cargo test lint python -m -- -C cd .. && ; | ( ) ' \" $ ${ } \\ # = <<EOF x * : \n \t"
soup = st.lists(st.sampled_from([*WORDS.split(" "), " ", " ", " "]), max_size=25).map("".join)
KEYS = "name description scripts test workspaces devDependencies on jobs steps run uses with strategy matrix env"
shapes = st.recursive(
    st.none() | st.booleans() | st.integers() | soup,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4),
    max_leaves=20,
)


def test_shell_text_splits_into_calls():
    script = "A=1 make a 2>&1 | tee 'x y' # note\n(cd b && npm test); cat <<END\nrm it\nEND\nif go vet; then ls; fi"
    assert [(call.line, call.cd, call.offset) for call in shell.calls(script)] == [
        ("make a", ".", 0),
        ("tee 'x y'", ".", 0),
        ("npm test", "b", 1),
        ("cat", ".", 1),
        ("go vet", ".", 4),
        ("ls", ".", 4),
    ]


@given(soup, shapes)
def test_any_content_scans_and_every_command_is_cited(project, text, shape):
    manifest = {"scripts": {"test": text}} | (shape if isinstance(shape, dict) else {})
    project.add(
        {
            "package.json": json.dumps(manifest),
            ".github/workflows/ci.yml": json.dumps({"jobs": {"a": {"steps": [{"run": text}, shape]}, "b": shape}}),
            "Makefile": f"test:\n\t{text}\n{text}",
            "CONTRIBUTING.md": f"```\n{text}\n```\n{text}",
        }
    )
    assert all(command.citations for command in project.scan().commands)


@given(st.dictionaries(st.text(min_size=1).filter(lambda key: key != "<<"), st.text()))
def test_text_survives_yaml(data):
    assert yaml.load(yaml.dump(data), "f") == data


@given(st.text(alphabet="a: -[]{}&*!|>'\"\n\t#?\x00<"))
def test_yaml_either_loads_or_names_a_line(text):
    with contextlib.suppress(FileError):
        assert isinstance(yaml.load(text, "f"), dict | list | str | None)


@given(st.text())
def test_visible_text_holds_no_control_character(text):
    assert not [character for character in visible(text) if character < " " and character not in "\n\t"]


@given(st.text(alphabet="a `").filter(lambda text: text.strip() == text != "" and "```" not in text))
def test_a_code_span_holds_its_text_whatever_the_backticks(text):
    assert markdown.code_spans(markdown.code(text)) == [text]


@given(
    st.sampled_from(
        ["{}", '{"a": 1 // c\n}', '{\n  "k": [\n    "x", // c\n  ],\n}', '{"k": "x"}', '{\r\n\t"k": [/**/]\r\n}']
    )
)
def test_adding_to_a_jsonc_list_keeps_the_rest(text):
    result = jsonc.add_to_list(text, ["k"], ["y", "z"], "f")
    assert jsonc.load(result, "f")["k"][-2:] == ["y", "z"]
    remaining = iter(result)
    assert all(character in remaining for character in text)


@given(
    st.lists(
        st.sampled_from(
            [
                "`",
                "```\n",
                "\n",
                "├── ",
                "src/",
                "a.ts",
                "/",
                "..",
                "@",
                "[a](",
                ")",
                "#",
                "npm run ",
                "make ",
                "Node ",
                "1",
                " ",
                "::",
            ]
        )
    )
)
def test_any_instruction_file_can_be_checked(project, pieces):
    project.add({"AGENTS.md": "".join(pieces), "package.json": '{"name": "a"}', ".nvmrc": "22", "src/b.ts": ""})
    assert all(finding.line >= 1 for finding in project.scan().findings)
