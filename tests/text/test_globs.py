import pytest

from groundrules.text.globs import covers, matches


@pytest.mark.parametrize(
    ("pattern", "path", "is_matched", "is_covered"),
    [
        ("src/**/*.py", "src/a.py", True, True),
        ("src/**/*.py", "src/a/b/c.py", True, True),
        ("src/*.py", "src/a/b.py", False, False),
        ("**/gen/*.go", "gen/a.go", True, True),
        ("**/gen/*.go", "oxygen/a.go", False, False),
        ("*.py", "src/a.py", False, True),
        ("docs/*", "docs/a/b.md", False, True),
        ("docs/**", "docs/a/b.md", True, True),
        ("docs/", "docs/a.md", False, True),
        ("docs", "src/docs/a.md", False, False),
        ("app/[id]", "app/[id]/page.tsx", False, True),
        ("!a/*", "!a/b", True, True),
        ("[z-a]*", "b", False, False),
    ],
)
def test_a_glob_is_read_as_git_reads_it(pattern, path, is_matched, is_covered):
    assert (matches(pattern, path), covers(pattern, path)) == (is_matched, is_covered)
