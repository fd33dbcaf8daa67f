import pytest

from groundrules.evidence.technologies import mentions, named, stack_spans, technologies


def found(text):
    return [mention.technology.name for mention in mentions(text)]


def test_every_name_is_found_in_a_sentence_and_not_in_a_path():
    for technology in technologies():
        for name in (technology.name, *technology.aliases):
            sentence = f"We use {name} for it."
            if technology.family:
                assert found(sentence) == [technology.name]
            else:
                assert (7, 7 + len(name)) in stack_spans(sentence), name
            assert (4, 4 + len(name)) not in stack_spans(f"src/{name}/main.py"), name


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Write it in Go, with postgres.", ["Go", "PostgreSQL"]),
        ("Users go to the page and click the rest.", []),
        ("Look in `redis/` first.", []),
    ],
)
def test_an_ordinary_word_counts_only_as_a_name(text, names):
    assert found(text) == names


def test_formats_are_used_side_by_side_and_are_no_part_of_a_stack():
    assert named("yml").is_side_by_side
    assert not named("postgres").is_side_by_side
    assert stack_spans("JSON on Docker") == [(8, 14)]
