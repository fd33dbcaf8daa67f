import pytest

from groundrules.text.sentences import sentences, split_sentences


@pytest.mark.parametrize(
    "expected",
    [
        [],
        ["It fails.", "Why?", "Fix it!"],
        ["Use a store, e.g. Redis.", "Then test it."],
        ["Run `a. B` first.", "Then stop."],
        ["It is slow (I timed it. Twice) at night.", "Fix it."],
        ["它坏了。", "修好它。"],
    ],
)
def test_a_text_is_split_into_its_sentences(expected):
    assert split_sentences(" ".join(expected)) == expected


def test_a_sentence_comes_with_the_line_breaks_before_it():
    assert list(sentences("One is\nhere. Two.\nThree.")) == [(0, "One is\nhere."), (1, "Two."), (2, "Three.")]
