"""The setups of the flows that need more than the evidence. Only here does one flow meet another."""
