from hypothesis import given
from hypothesis import strategies as st

from groundrules.flows.init.merge import merge
from groundrules.model.document import Line, Section

LINES = ["", " ", "# Mine", "## Commands", "## Rules", "- a", "- Test: `one`", "text", "\f", "テスト", "```", "---"]
files = st.builds(
    lambda lines, ending, last: ending.join(lines) + last * ending,
    st.lists(st.sampled_from(LINES), max_size=12),
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
)


def sections(test="one", rules=("r1",)):
    commands = (Line(f"- Test: `{test}`", "command.test"),) if test else ()
    return [
        Section(Line("# Title", "title"), (Line("Purpose.", "purpose"),)),
        Section(Line("## Commands", "heading.commands"), commands, "## More commands"),
        Section(Line("## Rules", "heading.rules"), tuple(Line(f"- {r}", r) for r in rules), "## More rules"),
    ]


drafts = st.builds(sections, st.sampled_from(["", "one", "two"]), st.lists(st.sampled_from(["r1", "r2"]), unique=True))


def written_lines(text):
    return [line for line in text.replace("\r\n", "\n").split("\n") if line.strip()]


@given(files.filter(str.strip), drafts)
def test_a_text_without_a_section_to_join_stays_whole_at_the_start(text, draft):
    text = text.replace("Commands", "Notes").replace("Rules", "Ideas")
    assert merge("f", text, {}, draft).text.startswith(text)


@given(files, drafts)
def test_a_second_merge_changes_nothing(text, draft):
    first = merge("f", text, {}, draft)
    second = merge("f", first.text, first.written, draft)
    assert (second.text, second.written) == (first.text, first.written)


@given(files, drafts, drafts)
def test_a_refresh_loses_and_reorders_no_line_of_the_users(text, old, new):
    first = merge("f", text, {}, old)
    remaining = iter(written_lines(merge("f", first.text, first.written, new).text))
    assert all(line in remaining for line in written_lines(text))


@given(drafts, drafts)
def test_refreshing_our_own_file_equals_writing_it_anew(old, new):
    first = merge("f", "", {}, old)
    assert sorted(merge("f", first.text, first.written, new).text) == sorted(merge("f", "", {}, new).text)


def test_a_heading_stays_while_the_user_has_lines_under_it():
    first = merge("f", "", {}, sections())
    text = merge("f", first.text + "- Mine\n", first.written, sections(rules=())).text
    assert text.endswith("## Rules\n\n- Mine\n")
