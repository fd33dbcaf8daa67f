import pytest

from groundrules.text.negation import has_negation, is_prohibition, negates_next


@pytest.mark.parametrize(
    ("check", "yes", "no"),
    [
        (has_negation, "It doesn’t run", "Note the knot"),
        (has_negation, "Use uv instead of pip", "Use uv instead"),
        (negates_next, "We will not use ", "It is not slow, so use "),
        (is_prohibition, "Please don't push", "It does not push"),
        (is_prohibition, "**Never** push", "Nothing is pushed"),
    ],
)
def test_negation_is_known_by_whole_words(check, yes, no):
    assert check(yes)
    assert not check(no)
