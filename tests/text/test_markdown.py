import pytest

from groundrules.text.markdown import blocks, literal_lines, outline
from groundrules.text.outline import closer


def test_a_block_knows_its_lines_with_its_underline_or_fences():
    found = blocks("Title\n=====\n\n- ~~~sh\n  make\n  ~~~\n\n    # text\n")
    assert [(block.kind, block.lines, block.fence) for block in found] == [
        ("heading", range(2), ""),
        ("code", range(3, 6), "~~~"),
        ("text", range(7, 8), ""),
    ]


def test_prose_is_read_into_items_and_rows():
    found = outline("# A\n1. one\n   - two\n\n| a | b |\n|-|-|\n| c | d |")
    assert [(block.kind, block.line, block.depth, block.marker, block.cells) for block in found[1:]] == [
        ("text", 2, 1, "1", ()),
        ("text", 3, 2, "-", ()),
        ("header", 5, 0, "", ("a", "b")),
        ("row", 7, 0, "", ("c", "d")),
    ]


@pytest.mark.parametrize(("text", "end"), [("````\n```\n", "````"), ("<!-- a", "-->"), ("```\na\n```", "")])
def test_what_is_left_open_has_a_closer(text, end):
    assert closer(text) == end


def test_typed_code_stays_as_it_is_and_is_closed():
    assert literal_lines("<b>\n```\n<b>") == ["`<b>`", "```", "<b>", "```"]
