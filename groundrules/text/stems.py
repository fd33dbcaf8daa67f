"""Cuts English words to their stems, so that the forms of one word compare equal."""

import functools

_SHORTEST = 3


@functools.lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """Cut the inflection off a lower-case word: `retry`, `retries` and `retried` all give `retry`."""
    if not word.isalpha():
        return word
    if len(word) > 4 and word.endswith(("ies", "ied", "ie")):
        return word[: word.rindex("i")] + "y"
    if not word.endswith(("ss", "us")):
        word = _without(word, "s")
    if len(word) > 6 and word.endswith("ation"):
        word = word.removesuffix("ion")
    elif not word.endswith("eed"):
        word = _without(word, "ing", "ed")
    return _undoubled(_without(word, "e"))


def root(word: str) -> str:
    """Cut a lower-case word further than `stem` does, for searching: `parser` and `parsing` both give `pars`."""
    word = _undoubled(_without(stem(word), "er", "or", "ion", "ly"))
    if len(word) > _SHORTEST and word.endswith("i"):  # modifier, easily
        return word[:-1] + "y"
    is_doubled = word[-4:-3] == word[-3:-2]  # summation
    return _undoubled(word.removesuffix("at") if is_doubled else without_ation(word))


def without_ation(word_stem: str) -> str:
    """Cut off what a stem keeps of -ate and -ation, so that `configuration` meets `configure`."""
    return word_stem.removesuffix("at") if len(word_stem) > 6 else word_stem


def _without(word: str, *endings: str) -> str:
    for ending in endings:
        if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST:
            return word.removesuffix(ending)
    return word


def _undoubled(word: str) -> str:
    return word[:-1] if len(word) > _SHORTEST and word[-1] == word[-2] != "s" else word
