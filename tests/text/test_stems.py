import pytest

from groundrules.text.stems import root, stem


@pytest.mark.parametrize(
    "forms",
    [
        "retry retries retried retrying",
        "cookie cookies",
        "cache caches cached caching",
        "log logs logged logging",
        "status statuses",
        "class classes",
        "validate validation validations",
        "need needs needed",
    ],
)
def test_the_forms_of_a_word_have_one_stem(forms):
    assert len({stem(word) for word in forms.split()}) == 1


def test_a_stem_tells_the_doer_from_the_deed():
    assert stem("printer") != stem("print")


@pytest.mark.parametrize(
    "forms",
    [
        "parse parser parsing",
        "configure configuration",
        "valid validator",
        "log logger",
        "modify modifier",
        "sum summation",
        "cancel cancellation",
    ],
)
def test_related_words_have_one_root(forms):
    assert len({root(word) for word in forms.split()}) == 1
