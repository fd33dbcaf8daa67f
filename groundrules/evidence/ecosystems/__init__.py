"""One detector for each language's toolchain. A new ecosystem is a module here and an entry in this list."""

from groundrules.evidence.ecosystems import (
    c,
    dart,
    deno,
    dotnet,
    elixir,
    go,
    jvm,
    node,
    php,
    python,
    ruby,
    rust,
    swift,
    zig,
)

ECOSYSTEMS = tuple(
    module.ECOSYSTEM for module in (python, node, deno, go, rust, jvm, ruby, php, dotnet, swift, dart, elixir, zig, c)
)
