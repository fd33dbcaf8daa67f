"""The expressions and matrices of GitHub Actions, read as their documentation has them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundrules.evidence.ci import expressions, matrix
from groundrules.evidence.ci.expressions import UNKNOWN, Partial
from groundrules.system import yaml

CONTEXTS = {
    "github": Partial(event_name="pull_request"),
    "matrix": yaml.load("{os: ubuntu-latest, lint: true, slow: false, quoted: 'false', db: {name: pg}}", "a"),
}


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("false", False),
        ("${{ false }}", False),
        ("github.event_name == 'PULL_REQUEST'", True),
        ("github.event_name != 'pull_request'", False),
        ("matrix.lint && !matrix.slow", True),
        ("matrix.slow", False),
        ("matrix.quoted", True),
        ("matrix.missing", False),
        ("matrix.missing == ''", True),
        ("matrix.db.name == 'pg' && matrix['os'] == 'macos-latest'", False),
        ("matrix.slow && matrix.lint || matrix.lint", True),
        ("matrix.slow && (matrix.lint || matrix.lint)", False),
        ("startsWith(matrix.os, 'windows') || endsWith(matrix.os, 'arm')", False),
        ('contains(fromJSON(\'["push", "pull"]\'), github.event_name)', False),
        ("contains(github.event_name, 'pull')", True),
        ("failure()", False),
        ("!cancelled()", True),
        ("needs.changes.outputs.code == 'true'", True),
        ("!steps.cache.outputs.hit", True),
        ("needs.changes.outputs.code && github.event_name == 'push'", False),
        ("github.repository == 'club/shelf'", True),
        ("(((", True),
    ],
)
def test_a_condition_stops_a_step_only_if_it_is_known_to_be_false(condition, holds):
    assert expressions.may_hold(condition, CONTEXTS) is holds


@pytest.mark.parametrize(
    ("written", "filled"),
    [
        ("test ${{ matrix.db.name }}${{ matrix.missing }}", "test pg"),
        ("test ${{ matrix.slow && '--slow' || '--quick' }}", "test --quick"),
        ("${{ format('--db={0} {1}', matrix.db.name, 'it''s') }}", "--db=pg it's"),
        ("test ${{ secrets.KEY }} ${{ github.sha }}", "test ${{ secrets.KEY }} ${{ github.sha }}"),
    ],
)
def test_known_values_are_filled_in(written, filled):
    assert expressions.fill(written, CONTEXTS) == filled


@given(
    st.lists(st.sampled_from([*"()[],!'", "&&", "||", "==", "matrix.os", "format", "contains", "fromJSON", "'{9}'"]))
)
def test_no_expression_raises_an_error(tokens):
    assert expressions.may_hold(" ".join(tokens), CONTEXTS) in (True, False)


@pytest.mark.parametrize(
    ("written", "combinations"),
    [
        ("{a: [x, y], b: [p, q], exclude: [{a: x}, {a: y, b: q}]}", [{"a": "y", "b": "p"}]),
        ("{a: [x, y], include: [{a: y, c: z}, {a: w}]}", [{"a": "x"}, {"a": "y", "c": "z"}, {"a": "w"}]),
        ("{a: [x, y], include: [{c: z}]}", [{"a": "x", "c": "z"}, {"a": "y", "c": "z"}]),
        ("{include: [{a: x}, {a: y}]}", [{"a": "x"}, {"a": "y"}]),
        ("{a: '${{ fromJSON(needs.plan.outputs.list) }}'}", [{"a": UNKNOWN}]),
        ("'${{ fromJSON(needs.plan.outputs.matrix) }}'", [UNKNOWN]),
    ],
)
def test_a_matrix_is_expanded(written, combinations):
    assert matrix.combinations(yaml.load(f"strategy: {{matrix: {written}}}", "a"), {}) == combinations
