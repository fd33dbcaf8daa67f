"""Detects Go modules."""

import re
import shlex
from collections.abc import Iterator

from groundrules.evidence.place import Finding, Place, identity, stack
from groundrules.model.evidence import Citation, Role

MAX_FILES = 30


def detect(place: Place) -> Iterator[Finding]:
    module = re.search(r'^module\s+"?([^\s"]+)', place.text("go.mod"), re.MULTILINE)
    if not module:
        if place.has("go.mod"):
            place.repository.report(place.path("go.mod"), 1, "no module line")
        return
    above, _, name = re.sub(r"/v\d+$", "", module[1]).rpartition("/")
    if above or "." not in name:  # or it is only a host's name
        yield from identity(place, "go.mod", name, "")
    for package in (".", f"./cmd/{name}", "./cmd/server"):
        if main := place.mention(f"{package}/main.go", r"^func main\("):
            yield place.offer(Role.DEV, f"go run {shlex.quote(package)}", main, weight=-8)
    citation = place.cite("go.mod", r"^module\b")
    yield place.offer(Role.BUILD, "go build ./...", citation)
    yield place.offer(Role.FORMAT, "gofmt -w .", place.cite("go.mod"), weight=-2)
    yield place.offer(Role.LINT, "go vet ./...", citation, weight=-8)
    if example := place.example(r"_test\.go"):
        yield place.offer(Role.TEST, "go test ./...", citation, example)
        yield place.offer(Role.TEST_ONE, "go test -run <name> ./<package>", citation, example)
    if directive := _generate_directive(place):
        yield place.offer(Role.GENERATE, "go generate ./...", directive, weight=-4)
    configs = [(up, file) for up in place.upwards() for file in up.named(r"\.golangci\.(ya?ml|toml|json)")]
    for folder, config in configs[:1]:
        yield stack("golangci-lint", folder.cite(config))
        yield place.offer(Role.LINT, "golangci-lint run", folder.cite(config), weight=2)
        if formatters := folder.mention(config, "^formatters:"):
            yield place.offer(Role.FORMAT, "golangci-lint fmt", formatters, weight=-3)


def _generate_directive(place: Place) -> Citation | None:
    files = place.below(r"(?!vendor/)(.*/)?(gen|generate|doc|main|tools)\.go")[:MAX_FILES]
    return next(filter(None, (place.mention(file, "^//go:generate ") for file in files)), None)
