"""A ticket reads as its author typed it, whichever program it came through."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from groundrules.flows.gate import front_matter
from groundrules.model.request import Source
from groundrules.request import sizes
from groundrules.request.cleaning import cleaned
from groundrules.request.parser import parse
from groundrules.request.sources import source
from groundrules.system.errors import FileError
from groundrules.text.markdown import literal

HEAD = "# Fix totals\n\n"
WORDS = [
    "It should wrap each total in <b> and </b> tags.",
    "It should print <b>12.00</b> as the total.",
    "It should turn each newline into <br> in notes.",
    'It should print "a<br>b" for two lines.',
    "It should end each line with <br>",
    "It should wrap names in <code> and </code> tags.",
    'It should put <img src="logo.png"> in the header.',
    "It should write <!-- generated --> at the top.",
    "It should turn &nbsp; into a space.",
    "<details> elements should end with </details>",
    "It should return List<String> for /loans/<id> when a < b > c.",
    "It should call __init__ and __del__ with *args and **kwargs.",
    "It should match *.py and *.js, src/**/*.py, *_test.py and test_*.py.",
    "It should give arr[0][1] and calls[0](x) for a*b*c.",
    r"It should read C:\_work\.cache and \\server\share and ^\d+\.\d+$ and foo\.bar too.",
    r"It should match \[ERROR\] and \(a or b\) in logs.",
    r"It should print my\_name for my_name.",
]


def read(text):
    return parse([source(text.encode(), "t.md")])


def said(text):
    return [(each.citation.line, each.kind, each.text, each.headings) for each in read(text).statements]


def shown(markdown):
    tokens = [child for token in MarkdownIt().parse(markdown) for child in token.children or ()]
    return "".join(token.content for token in tokens if token.type in ("text", "code_inline"))


@pytest.mark.parametrize("sentence", WORDS)
def test_words_stay_as_typed_and_visible(sentence):
    assert sentence in [each.text for each in read(f"{HEAD}{sentence}\n").statements]
    assert shown(literal(sentence)) == sentence
    assert literal(literal(sentence)) == literal(sentence)


@pytest.mark.parametrize(
    ("formatted", "clean"),
    [
        ("<details><summary><b>Goals</b></summary>\n\n- Add export.\n</details>", "Goals\n\n- Add export."),
        ('<p align="center">Add export.</p>', "Add export."),
        ("<h2>Out of scope</h2>\n\n- Sync", "## Out of scope\n\n- Sync"),
        ("<b>Constraint:</b> the flag stays.<br>\n<br>", "Constraint: the flag stays."),
        ("Add <code>export</code>.<br>It prints&nbsp;CSV. <!-- why -->", "Add `export`. It prints CSV."),
        ('Add export. <img width="9" src="https://example.com/a.png">\n\n<img src="a.png">', "Add export."),
        ("| A | B |\n|-|-|\n| <b>Export</b> | as CSV<br>as text <br> Soon |", "| A | B |\n|-|-|\n| Export | as CSV as text Soon |"),
        ("It fails with \x1b[1;31mError\x1b[0m\x1b(B in \x1b]8;;file:///a\x1b\\a.py\x1b]8;;\x07.", "It fails with Error in a.py."),
        ("Goals\n\uf0b7\tAdd export\no\tAs CSV\n\uf0a7\tQuoted\n\uf0d8 Add import", "Goals\n- Add export\n    - As CSV\n        - Quoted\n- Add import"),
        ("Goals\n·\xa0\xa0\xa0\xa0\xa0\xa0\xa0Add export\n➢\tAdd import", "Goals\n- Add export\n- Add import"),
        ("##\xa0Go\xadals\n\u200b- Add\u202fcart_\u200btotal to re\u2011run", "## Goals\n- Add cart_total to re-run"),
        ("## **1\\. Goals** {#goals}\n\n\\- \\[ \\] Add cart\\_count \\- it gives arr\\[0\\] \\= 2\\.\n\n&nbsp;", "## 1. Goals\n\n- [ ] Add cart_count - it gives arr[0] = 2."),
        ("Add \\_\\_len\\_\\_ to cart\\.py for \\#12 in C:\\\\Users.![][image1]\n\n[image1]: <data:image/png;base64,AAAA>", "Add __len__ to cart.py for #12 in C:\\Users."),
    ],
)  # fmt: skip
def test_it_reads_like_the_clean_file(formatted, clean):
    assert said(f"{HEAD}{formatted}\n") == said(f"{HEAD}{clean}\n")
    assert parse([Source("t.md", HEAD + formatted)]).statements == read(HEAD + clean).statements  # pasted


def test_a_line_of_html_after_a_colon_is_an_example():
    assert "<b>12.00</b>" in " ".join(
        each.text for each in read(f"{HEAD}It should print:\n\n<b>12.00</b>\n").statements
    )


def test_an_exported_document_keeps_the_backslashes_of_paths_patterns_and_code():
    kept = "C:\\_work, docs\\_build\\html, ^a\\.b$, \\d+\\.\\d+, [a-z]\\.py and `a\\_b`.\n\n```\nx\\_y\n\uf0d8 z\n```\n"
    assert cleaned(f"Add cart\\_count for {kept}") == f"Add cart_count for {kept}"


@pytest.mark.parametrize("opening", ["", "Add cart\\_count.\n\n"])
@pytest.mark.parametrize(
    ("escaped", "typed"),
    [
        (r"It should \*not\* round, **nor \*\*cut\*\* it**.", "It should *not* round, nor **cut** it."),
        (r"It should print \[x\](y) and \_two words\_.", "It should print [x](y) and _two words_."),
        (r"It should match a\.b and \[x\](y).", r"It should match a\.b and [x](y)."),
    ],
)
def test_escaped_markup_keeps_its_characters(opening, escaped, typed):
    text = f"# {escaped}\n\n{opening}{escaped}\n"
    assert (read(text).title, read(text).statements[-1].text) == (typed[:-1], typed)
    assert cleaned(cleaned(text)) == cleaned(text)


def test_a_bold_heading_does_not_make_a_pattern_an_escape():
    assert cleaned("# **Export**\n\nMatch report\\.csv only.").endswith("report\\.csv only.")


@given(st.text("ab_\\.*`# \n\r\x1b[m\uf0b7\u200bo\t"))
def test_cleaning_keeps_every_line_and_no_control_character(text):
    assert cleaned(text + "\n").count("\n") == text.count("\n") + 1
    assert not set(cleaned(text)) & set("\x1b\r\u200b\uf0b7")


def test_the_body_of_an_issue_is_cleaned_but_not_its_json_or_a_plan():
    issue = json.dumps({"title": "Add cart\\_count", "body": "It prints \x1b[31mred\x1b[0m."})
    assert [each.text for each in read(issue).statements] == ["Add cart_count", "It prints red."]
    plan = "meta: {title: a\\_b}\nslices: []\n"
    assert source(plan.encode(), "plan.yaml").text == plan


JIRA = {"key": "A-1", "fields": {"summary": "Add export", "description": "h2. Goal"}}


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b"{\\rtf1\\ansi caf\xe9}", "an RTF file"),
        ("\ufeff<!DOCTYPE html>\n<html><body><p>Add export.</p></body></html>", "an HTML file"),
        ("<html><head></head></html>".encode("utf-16"), "an HTML file"),
        ("<h1>Export</h1>\n<ul><li>As CSV</li></ul>\n", "an HTML file"),
        ("<p>Run:</p><pre>\n# a comment\n</pre>", "an HTML file"),
        ('<p>Add export.</p><ac:structured-macro ac:name="info"/>', "Confluence"),
        ('<!-- RSS generated by JIRA -->\n<rss version="0.92"><item><key id="1">A-1</key></item></rss>', "Jira's XML"),
        ('<?xml version="1.0"?>\n<ticket>Add export</ticket>', "an XML file"),
        ("From: a@example.com\nSubject: Export\n again\nMIME-Version: 1.0\n\nAdd it.", "an e-mail"),
        ("From: <Saved>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\r\n", "an MHTML file"),
        (b"%PDF-1.7", "a PDF file"),
        (b"PK\3\4\0word/document.xml", "a Word document"),
        (b"PK\3\4\0mimetypeapplication/vnd.oasis.opendocument.text", "an OpenDocument file"),
        (b"\xd0\xcf\x11\xe0\0", r"a Word \(.doc\)"),
        (JIRA, "Jira's REST JSON"),
        ({"issues": [JIRA]}, "Jira's REST JSON"),
        (json.dumps(JIRA)[:-9], "Jira's REST JSON"),
        ({"fields": {"summary": "A", "description": {"type": "doc"}}}, "Jira's JSON in Atlassian Document Format"),
        ({"iid": 1, "title": "Add export", "description": "As CSV."}, "GitLab's JSON"),
        ({"data": {"issue": {"identifier": "A-1", "title": "Add export"}}}, "Linear's JSON"),
        ({"fields": {"System.Title": "Add export"}}, "Azure DevOps JSON"),
        ({"cells": [], "nbformat": 4}, "a Jupyter notebook"),
        ('{"title": "A"}\n{"title": "B"}\n', "JSON other than"),
        ([], "JSON other than"),
    ],
)
def test_another_format_is_refused_by_name(content, name):
    content = content if isinstance(content, str | bytes) else json.dumps(content)
    with pytest.raises(FileError, match=f"^t.md: {name}.*which is not read; "):
        source(content if isinstance(content, bytes) else content.encode(), "t.md")


@pytest.mark.parametrize(
    "text",
    [
        "<html> lacks a language. Add one to <html>",
        "<p> should not nest in <p>",
        "<context>\nAdd export.\n</context>",
        '<div align="center">\n\n# Shelf\n\nAdd export.\n\n</div>',
        '<p><img src="a.png"></p>\n\nAdd export.\n\n<details>Log</details>',
        '{"a": 1} should be printed as {"a":1}',
        "Subject: Export\nFrom: sales\n\nAdd export.",
        '{"title": "Add export", "number": 1}',
    ],
)
def test_what_only_starts_like_another_format_is_read(text):
    assert read(text).statements


LOG = "".join(f"2025-03-01 12:00:{n % 60:02} ERROR the request {n} could not be served\n" for n in range(3000))


@pytest.mark.parametrize("fence", ["```\n", ""])
def test_a_long_log_keeps_its_ends_and_what_is_no_repeat(fence):
    text = f"{HEAD}{fence}{LOG}ValueError: bad price\n{LOG}{fence}\nIt should return 1.\n"
    request = read(text)
    [sample] = request.samples
    assert "request 0 " in sample.text and "request 2999 " in sample.text and "bad price" in sample.text
    assert len(sample.text) < 30_000
    assert {each.citation.line for each in request.statements} == {1, text.count("\n")}


def test_a_sentence_that_opens_with_a_time_is_no_log():
    assert not read(f"{HEAD}2025-03-01T12:00:00Z should be shown as noon.\n").samples


@pytest.mark.parametrize(
    ("unit", "count", "limit"),
    [
        ("ok\n", sizes.MAX_LINES + 1, "200,000 lines"),
        ("word ", sizes.MAX_PROSE // 4, "1 MB of text outside code blocks"),
        ("Add it. ", sizes.MAX_SENTENCES + 1, "20,000 sentences outside code blocks"),
    ],
)
def test_too_much_is_refused_by_its_limit(unit, count, limit):
    with pytest.raises(FileError, match=f"^t.md: more than {limit}; .*give only the part"):
        read(unit * count)


def test_the_fields_of_a_spec_hold_no_control_character():
    text = front_matter.with_fields("# A\n", {"open_assumptions": ["\x1b[1;31mred\x1b[0m \x7f"]})
    assert front_matter.fields(text) == {"open_assumptions": ("red \\x7f",)}


def test_an_export_shows_every_word_and_no_escape_code(shelf):
    sentence = "It should wrap __init__ in <b> and </b> tags."
    answers = {"intake.constraints": "Stay \x1b[31mred\x1b[0m\x08", "notes": "Mind \x1b[1mList<String>"}
    shelf.add({"t.md": f"{HEAD}Add `export` to README.md. {sentence}\n", "a.json": json.dumps(answers)})
    result = shelf.run("plan", "t.md", "--assume", "--yes", "--out", "p.yaml", "--export", "--answers", "a.json")
    assert result.code == 0, result.err
    assert sentence in shelf.read("p.yaml")
    export = shown(shelf.read("p.md"))
    assert sentence in export and "Stay red\\x08" in export and "Mind List<String>" in export


def test_the_kickoff_documents_show_every_word_and_no_escape_code(project):
    features = "\uf0b7\tWrap totals in <b> tags\n▪ Show \x1b[31mlate\x1b[0m loans by __str__"
    project.add({"a.json": json.dumps({"vision.pitch": "Shelf lends books.", "requirements.features": features})})
    assert project.run("start", "--yes", "--answers", "a.json").code == 0
    text = shown(project.read(".planning/PROJECT.md"))
    assert "R1: Wrap totals in <b> tags" in text and "R2: Show late loans by __str__" in text


@pytest.mark.parametrize("pitch", ["prd.md", "{\\rtf1 Shelf lends books.}"])
def test_a_pitch_in_another_format_is_refused_by_name(project, pitch):
    project.add({"prd.md": "{\\rtf1 Shelf lends books.}", "a.json": json.dumps({"vision.pitch": pitch})})
    result = project.run("start", "--yes", "--answers", "a.json")
    assert result.code and "an RTF file" in result.err
