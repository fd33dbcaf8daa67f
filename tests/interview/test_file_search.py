"""The search behind the file picker."""

import pytest

from groundrules.interview.file_search import NEW, FileSearch

SEARCH = FileSearch(["docs/loans/a.md", "src/loans.py", "src/old_loans.py", "src/long_answers.py", "app/[id]/p^.ts"])


@pytest.mark.parametrize(
    ("query", "paths"),
    [
        ("LOANS", ["src/loans.py", "src/old_loans.py", "docs/loans/a.md", "src/long_answers.py", "LOANS"]),
        ("old src", ["src/old_loans.py", "old src"]),
        ("[]^", ["app/[id]/p^.ts", "[]^"]),
        ("old_loans.py", ["src/old_loans.py", "old_loans.py"]),
        ("src/loan.py", ["src/loan.py", "src/loans.py", "src/old_loans.py", "src/long_answers.py"]),
    ],
)
def test_the_best_match_comes_first_and_the_query_can_be_a_new_file(query, paths):
    offers = SEARCH.offers(query, {}, (), 10)
    assert [offer.path for offer in offers] == paths
    assert [offer.path for offer in offers if offer.note == NEW] == [query]


def test_likely_files_come_first_with_their_reason_and_those_on_the_card_are_left_out():
    offers = SEARCH.offers("", {"src/old_loans.py": "it calls `lend`"}, ["src/loans.py"], 2)
    assert offers == [("src/old_loans.py", "it calls `lend`"), ("app/[id]/p^.ts", "")]


def test_a_folder_exists_and_the_start_of_a_name_does_not():
    assert [SEARCH.exists(path) for path in ("docs", "docs/loans/", "src/loans", "zz")] == [True, True, False, False]
