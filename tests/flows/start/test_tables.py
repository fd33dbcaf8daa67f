import pytest

from groundrules.flows.start import tables
from groundrules.system.resources import packaged


@pytest.mark.parametrize("bank", ["domains", "headings", "pitch"])
def test_each_rule_fits_its_examples(bank):
    for table in packaged("banks", f"start_{bank}.yaml"):
        for name, rule in tables.rules(bank, table).items():
            pattern = tables.patterns(bank, table)[name]
            assert pattern.search(rule["match"]), (table, name)
            assert not pattern.search(rule["no_match"]), (table, name)
