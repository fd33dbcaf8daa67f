"""No text makes our own parsers fail, and what we store comes back as it was."""

import contextlib
import json

from hypothesis import given
from hypothesis import strategies as st

from groundrules.evidence.commands import shell
from groundrules.evidence.decisions.decisions import decisions
from groundrules.evidence.repository import Repository
from groundrules.flows.ask import question_set
from groundrules.flows.gate import front_matter
from groundrules.flows.start.extraction.project import extract
from groundrules.flows.start.roadmap.request import phase_request
from groundrules.interview import lists
from groundrules.model.interview import Option, Question
from groundrules.model.request import Source
from groundrules.plans.file import stored
from groundrules.request import sources
from groundrules.request.parser import parse
from groundrules.session import answers_file
from groundrules.system import jsonc, yaml
from groundrules.system.errors import FileError
from groundrules.text import markdown, outline
from groundrules.text.display import visible
from groundrules.text.encoding import decode, encode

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


MARKDOWN = [
    *("\n", "\n\n", "\r\n", "\t", " ", "# ", "## ", "### ", "- ", "- [ ] ", "1. ", "> ", "|", "|--|--|\n", "**", "`"),
    *(
        "```\n",
        "---\n",
        "<!-- begin -->\n",
        "<!-- end -->\n",
        "<!--",
        "\ufeff",
        "é",
        "書",
        "\x0c",
        "\u2028",
        ": ",
        ", ",
    ),
    *("Phase 1: ", "Phase 2", "Goal", "Requirements", "Features", "Roadmap", "Out of scope", "Key Decisions", "R1"),
    *("FR-2", "Add a book", "As a reader I want ", "Status", "accepted", "Decision", "Superseded by ", "²", "9" * 30),
    *("readiness: ", "open_assumptions: ", "[a, b]", "{a: b}", '"'),
]
prose = st.lists(st.sampled_from(MARKDOWN), max_size=50).map("".join)
FIELDS = "stages key title bucket questions id prompt type options label multiSelect recommended answers evidence"
FIELDS += " quote question severity lens meta design slices num deps files done_when goals status rules isolation"
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["", "a", "Scope", "text", "a.md:1", "²", "\ud83d"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS.split()), inner, max_size=6),
    max_leaves=12,
)
overrides = st.dictionaries(st.sampled_from(FIELDS.split()), values, max_size=2)


def line_count(text):
    return text.count("\n") + 1


@given(st.text(), st.sampled_from(["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]))
def test_marked_text_is_written_back_as_it_was_read(text, encoding):
    content = f"\ufeff#{text}".encode(encoding)
    assert encode(decode(content, "f"), content) == content


@given(st.binary())
def test_any_bytes_give_a_source_or_our_error(content):
    with contextlib.suppress(FileError):
        assert "\0" not in sources.source(content, "f").text


@given(st.lists(st.sampled_from([*'{}[]:,"\\\n ', '"k"', '"x"', "1", "//", "/*", "*/"]), max_size=12).map("".join))
def test_any_jsonc_is_added_to_or_refused(rest):
    for text in (rest, f'{{"k": {rest}}}'):
        with contextlib.suppress(FileError):
            result = jsonc.add_to_list(text, ["k"], ["y"], "f")
            assert json.dumps(jsonc.load(result, "f")["k"][-1]) == '"y"'


@given(soup)
def test_every_shell_call_has_words_and_lies_in_its_script(script):
    assert all(call.words and 0 <= call.offset < line_count(script) for call in shell.calls(script))


@given(soup, shapes)
def test_any_runner_file_scans_and_cites_lines_that_exist(project, text, shape):
    quoted = json.dumps(text)
    files = {
        "justfile": f"v := {quoted}\ntest {text}:\n  {text}\n{text}",
        "tox.ini": f"[testenv]\ncommands = {text}\n[testenv:{text}]\n{text}",
        "Rakefile": f"task :test do\n  sh {quoted}\nend\ntask {text}",
        "noxfile.py": f"@nox.session\ndef tests(s):\n    s.run({quoted}, *{quoted})\n",
        "Taskfile.yml": json.dumps({"tasks": {"test": {"cmds": [text, shape]}, "lint": shape}}),
        "mise.toml": f"[tasks]\ntest = {quoted}\nlint = {{run = [{quoted}]}}\n",
        "pyproject.toml": f"[tool.poe.tasks]\ntest = {quoted}\n[tool.hatch.envs.default.scripts]\nlint = [{quoted}]\n",
        ".gitlab-ci.yml": json.dumps({"test": {"script": [text, shape]}, "b": shape}),
    }
    project.add({name: content.encode() for name, content in files.items()})
    for citation in (citation for command in project.scan().commands for citation in command.citations):
        assert (citation.line or 1) <= line_count(files[citation.path])


@given(prose)
def test_markdown_sections_are_in_order_and_inside_the_text(text):
    edges = [edge for part in outline.sections(text) for edge in (part.start, part.end)]
    assert edges == sorted(edges)
    assert all(0 <= number <= line_count(text) for number in (*edges, *outline.managed_lines(text)))
    assert all(1 <= block.line <= line_count(text) + 1 for block in markdown.blocks(text))


@given(prose, prose, st.lists(st.sampled_from(["a", "é: b", 'say "c"', "[d]", "# e"]), max_size=3))
def test_front_matter_takes_fields_and_keeps_the_body(head, body, entries):
    text = f"---\n{head.replace('---', '')}\n---\n{body}"
    result = front_matter.with_fields(text, {"readiness_answers": entries})
    assert front_matter.fields(result)["readiness_answers"] == tuple(entries)
    assert result.endswith(body)
    assert line_count(front_matter.blanked(result)) == line_count(result)


@given(prose)
def test_any_document_gives_a_project_whose_requirements_are_cited(text):
    for requirement in extract(parse([Source("prd.md", text)])).requirements:
        assert requirement.text.strip()
        assert 1 <= requirement.citation.line <= line_count(text)


@given(prose, prose)
def test_any_roadmap_gives_a_request_or_our_error(project_text, roadmap):
    with contextlib.suppress(FileError):
        assert phase_request(project_text, f"### Phase 1: A\n{roadmap}", 1).startswith("# A\n")


@given(prose)
def test_any_decision_is_cited_at_a_line_that_exists(project, text):
    project.add(dict.fromkeys(["docs/adr/1-a.md", "DECISIONS.md", ".planning/PROJECT.md"], text.encode()))
    for decision in decisions(Repository(project.root)):
        assert decision.text
        assert 1 <= (decision.citation.line or 1) <= line_count(text)


@given(overrides, overrides)
def test_any_plan_is_read_or_refused(top, card):
    text = json.dumps({"meta": {}, "slices": [{"num": 1} | card]} | top)
    with contextlib.suppress(FileError):
        assert all(isinstance(piece.num, int) for piece in stored("f", text.encode()).plan.slices)


@given(overrides, overrides, overrides)
def test_any_question_set_gives_questions_with_ids_or_our_error(stage, question, option):
    question = {"id": "a", "prompt": "A?", "options": [{"label": "b"} | option]} | question
    text = json.dumps({"stages": [{"key": "a", "bucket": "Scope", "questions": [question]} | stage]})
    with contextlib.suppress(FileError):
        assert all(each.id and each.prompt for round_ in question_set.parse(text, "f") for each in round_.questions)


@given(values | prose, st.sampled_from(["single", "multi", "text", "list"]))
def test_any_answer_names_options_of_its_question_or_is_refused(value, shape):
    options = (Option("a", "Scope"), Option("b", "Other")) * (shape != "text")
    question = Question("q", "Q", "Q?", shape, options, "your words")
    with contextlib.suppress(FileError):
        entries = answers_file.parse(json.dumps({"q": value}).encode(), "f")
        assert set(answers_file.match("q", entries["q"], question, ["q"], "f").keys) <= {"a", "b", lists.KEEP}
