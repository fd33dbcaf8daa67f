import re
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundrules.text import hints, masking, secret_values

RANDOM = "q7Zt4Kd9Xw2Lm8Rv3Nb6"
STARTS = [
    *(
        "sk_live_",
        "ghp_",
        "dop_v1_",
        "r8_",
        "sk-",
        "xoxb-",
        "sq0atp-",
        "AGE-SECRET-KEY-",
        "key-",
        "AKIA",
        "ASIA",
        "AIza",
    ),
    *(
        "ATATT",
        "ya29.",
        "hvs.",
        "hvb.",
        "123456789:AA",
        "eyJ",
        "SG.",
        "hooks.slack.com/a/",
        "discord.com/api/webhooks/",
    ),
    *(
        "discordapp.com/api/webhooks/",
        "a://b:",
        "a://",
        "a:",
        "curl -u a:",
        "curl\n--user a:",
        "mysql -p",
        "sqlcmd -P ",
    ),
    *("docker login -p ", "sshpass -p", "redis-cli -a ", "auth=('a', '", "Auth('a','", ""),
]
VALUES = [RANDOM, RANDOM * 2, RANDOM.upper(), "0f" * 16, "abc_def-123456_ghi", "abcd_efgh.ijkl_mnop.q", "a@b" * 30]
MARKS = st.sampled_from(
    ["", " ", "\n", "\r\n", "\\n", "=", ": ", "'", "@a", "@tcp(", "@unix(", "_", "-", ".", "é", "İ"]
)
NAMES = st.from_regex(secret_values._NAME.pattern, fullmatch=True, alphabet=st.characters(codec="ascii"))


def without_hints(text):
    everywhere = range(len(text))
    with (
        mock.patch.object(hints, "places", return_value=everywhere),
        mock.patch.object(hints, "on_lines", lambda pattern, text, _: pattern.finditer(text)),
    ):
        return masking.masked(text)


@pytest.mark.parametrize("start", STARTS)
def test_each_kind_of_secret_has_a_hint(start):
    texts = [f"a\n{start}{value}{end}\nb" for value in VALUES for end in ("", "@a", "@tcp(", "@unix(")]
    assert list(map(masking.masked, texts)) == list(map(without_hints, texts)) != texts


PIECE = st.tuples(st.sampled_from(STARTS) | NAMES | NAMES.map(str.upper), MARKS, st.sampled_from(["", *VALUES]), MARKS)


@settings(max_examples=500)
@given(st.lists(PIECE.map("".join), max_size=5).map("".join))
def test_hints_change_nothing_of_what_is_masked(text):
    assert masking.masked(text) == without_hints(text)


def test_only_the_lines_with_a_hint_are_searched_and_each_once():
    text = "1 x x\n2\nx 3"
    found = hints.on_lines(re.compile(r"\d"), text, hints.places([re.compile("x")], text))
    assert [match[0] for match in found] == ["1", "3"]
