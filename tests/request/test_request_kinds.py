"""Statements whose kind depends on a clause, or on what stands around them."""

import pytest

from groundrules.model.request import Kind, Source
from groundrules.request.parser import parse

TRACEBACK = "```\nTraceback (most recent call last):\n  File \"a.py\", line 3, in get\nKeyError: 'seen'\n```\n"


def read(text):
    return parse([Source("brief", text)])


def texts(text, kind):
    return [statement.text for statement in read(text).all(kind)]


@pytest.mark.parametrize(
    ("before", "criterion"),
    [
        ("Add `--since`. ", "An invalid date should exit with code 2."),
        ("Add a `--count` flag to cli.py: ", "it should print 3 for three orders"),
        ("Add a total, and ", "it must be `0` for no orders."),
        ("## Requirements\n- ", "An unknown id must return 404"),
        ("## Steps\n1. Add a model\n2. Add a command. ", "It should print nothing for no orders."),
        ("Add a `--json` option. ", "With it, the command prints a JSON array."),
        ("Add a `--strict` option.\n\n", "When set, a missing file raises `NotFound`."),
        ("Add a `count` command. ", "It prints the number of orders."),
    ],
)
def test_a_stated_result_is_a_criterion(before, criterion):
    text = f"# Orders\n\n{before}{criterion}"
    assert texts(text, Kind.CRITERION) == [criterion]
    assert not texts(text, Kind.PROBLEM) and criterion not in texts(text, Kind.CONTEXT)


@pytest.mark.parametrize(
    "text",
    [
        "The export should show better results.",
        "It should support Python 3.12.",
        "Change the export. It prints 3 rows.",
        "Add a `--json` option. It prints only a table today.",
        "We have a `--json` option. With it, the command prints an array.",
        "## Out of scope\n- An invalid date should exit with code 2",
    ],
)
def test_other_wishes_and_reports_are_not(text):
    assert texts(f"# Orders\n\n{text}", Kind.CRITERION) == []


@pytest.mark.parametrize(
    ("sentence", "problems"),
    [
        ("I'd like to feed it to a tool, but the table is hard to parse.", ["the table is hard to parse."]),
        ("Add a cache because the list is slow.", ["the list is slow."]),
        ("I'd like a cache, but it shouldn't be hard to clear.", []),
        ("I'd like a cache, but I don't have time.", []),
        ("Members should see prices, but guests cannot.", []),
    ],
)
def test_a_wish_may_name_its_problem(sentence, problems):
    assert texts(f"# Add export\n\n{sentence}", Kind.PROBLEM) == problems


@pytest.mark.parametrize(
    "sentence",
    [
        "Let's call it `--after` instead of `--since`.",
        "Let's go with UTC.",
        "We'll name it `after`.",
        "Let's take the date from the header instead.",
        "Agreed, errors go to stderr.",
    ],
)
def test_a_choice_is_a_decision(sentence):
    assert [each.kind for each in read(f"# Add export\n\n{sentence}").statements[1:]] == [Kind.DECISION]


@pytest.mark.parametrize(
    ("expected", "kind"),
    [
        ("I am sent to /login.", Kind.PROBLEM),
        ("No error is raised.", Kind.PROBLEM),
        ("A list. Instead I get:", Kind.PROBLEM),
        ("It raises a clear error.", Kind.CRITERION),
        ("It should end with:", Kind.CRITERION),
        ("", Kind.CRITERION),
    ],
)
def test_a_traceback_is_expected_only_where_it_is_asked_for(expected, kind):
    [sample] = read(f"Sessions never end\n\n**Expected behavior**\n{expected}\n\n{TRACEBACK}").samples
    assert sample.kind is kind


@pytest.mark.parametrize("form", ["## {}\n- {}\n\n", "**{}**\n{}\n\n", "{}:\n- {}\n\n", "{}: {}\n", "- {}: {}\n"])
@pytest.mark.parametrize(
    "pair",
    [
        "As is/To be",
        "AS-IS/TO-BE",
        "Before/After",
        "Old/New",
        "Current/Proposed",
        "Now/Wanted",
        "Current state/Future state",
        "Existing behaviour/New behaviour",
        "Status quo/Target",
    ],
)
def test_a_pair_tells_the_present_from_what_is_wanted(pair, form):
    present, wanted = pair.split("/")
    body = form.format(present, "Sessions last 30 minutes.") + form.format(wanted, "Sessions last 2 hours.")
    request = read(f"# Timeout\n\n{body}")
    assert [each.text[-11:] for each in request.all(Kind.PROBLEM)] == ["30 minutes."]
    assert [each.text[-8:] for each in request.all(Kind.CRITERION)] == ["2 hours."]
    assert request.change != "fix"


@pytest.mark.parametrize(
    "text", ["## Before\n- Stop 2 workers\n\n## After\n- Start 2 workers", "## Now\n- 2 lists\n\n## Later\n- 3 maps"]
)
def test_a_schedule_is_no_such_pair(text):
    assert not read(f"# Add a queue\n\n{text}").all(Kind.PROBLEM, Kind.CRITERION)


def test_figures_under_the_authors_own_headings_are_criteria():
    text = (
        "# Add a rate limit\n\n## Production\n\nThe limit is 100 requests.\n\n## Staging\n\nThe limit is 10 requests.\n"
    )
    assert texts(text, Kind.CRITERION) == ["The limit is 100 requests.", "The limit is 10 requests."]
