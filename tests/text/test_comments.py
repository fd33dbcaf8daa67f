import pytest

from groundrules.text.comments import code_lines, code_of


@pytest.mark.parametrize(
    ("path", "text", "code"),
    [
        ("a.py", "# a\nurl = 'b#c'  # d\n", ["url = 'b#c'"]),
        ("a.ts", "/** a\n * b */\nconst url = 'c//d' // e\n", ["const url = 'c//d'"]),
        ("a.rs", "/// a\n//! b\n#[derive(A)]\n", ["#[derive(A)]"]),
        ("a.c", "#include <a.h>\n/* b */\n", ["#include <a.h>"]),
        ("a.php", "<?php\n/** a */\n# b\n$c = 1;\n", ["<?php", "$c = 1;"]),
        ("a.py", '"""Licence."""\nrun(\n    """select 1"""\n)\n', ["run(", '    """select 1"""', ")"]),
        ("a.tsx", "<p>\n  {/* a */}\n</p>\n", ["<p>", "</p>"]),
        ("a.md", "# Title\n<!-- a\nb -->\n", ["# Title"]),
        ("a.unknown", "# a\n// b\n{#if c}\n#d { e }\n", ["{#if c}", "#d { e }"]),
    ],
)
def test_only_the_code_is_left(path, text, code):
    assert code_of(path, text.encode()) == code


def test_a_file_too_long_for_a_lexer_loses_its_comments_too():
    code = b"let a = 1;\n" * 30_000
    assert code_of("a.rs", code + b"// TODO\n") == code_of("a.rs", code)


def test_lines_keep_their_numbers():
    assert code_lines("a.go", "/* a\nb */\r\nvar c int\n")[2] == "var c int"


def test_two_binary_files_differ_by_any_byte():
    assert code_of("a.png", b"\0\xfe") != code_of("a.png", b"\0\xff")
