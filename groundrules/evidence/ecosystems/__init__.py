"""One detector for each language's toolchain. A new ecosystem is a module here and an entry in this list."""

from groundrules.evidence.ecosystems import go, node, python, rust

ECOSYSTEMS = (python.ECOSYSTEM, node.ECOSYSTEM, go.ECOSYSTEM, rust.ECOSYSTEM)
