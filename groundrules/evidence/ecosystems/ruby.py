"""Detects Ruby projects, under Bundler."""

import re
from collections.abc import Iterator

from groundrules.evidence.commands.findings import Task
from groundrules.evidence.place import Finding, Place, identity, stack
from groundrules.model.evidence import Citation, Role


def detect(place: Place) -> Iterator[Finding]:
    gemspecs = place.named(r".*\.gemspec")
    for gemspec in gemspecs[:1]:
        fields = dict(
            re.findall(r"""\.(name|summary)\s*=\s*["'](.{1,500}?)["'](?:\.freeze)?$""", place.text(gemspec), re.M)
        )
        yield from identity(place, gemspec, fields.get("name", ""), fields.get("summary", ""))

    def gem(name: str) -> Citation | None:
        return next(
            filter(None, (place.mention(file, rf"""^[^#\n]*["']{name}["']""") for file in ("Gemfile", *gemspecs))), None
        )

    def run(tool: str) -> str:
        return f"bin/{tool}" if place.has(f"bin/{tool}") else f"bundle exec {tool}"

    if place.has("Gemfile"):
        yield place.offer(Role.INSTALL, "bundle install", place.cite("Gemfile"), weight=14)  # bin/setup does more
    if rspec := gem("rspec(-rails|-core)?") or (place.has(".rspec") and place.cite(".rspec")):
        yield stack("rspec", rspec)
        yield place.offer(Role.TEST, run("rspec"), rspec)
        yield place.offer(Role.TEST_ONE, f"{run('rspec')} <file>:<line>", rspec)
    elif place.has("bin/rails") and place.holds("test"):
        yield place.offer(Role.TEST, "bin/rails test", place.cite("bin/rails"))
        yield place.offer(Role.TEST_ONE, "bin/rails test <file>:<line>", place.cite("bin/rails"))
    elif example := place.example(r"test/(.*_test|(.*/)?test_.*)\.rb"):
        yield place.offer(Role.TEST_ONE, "bundle exec ruby -Itest <file>", example)
    if place.has("bin/rails") and place.has("config/application.rb"):
        yield from _rails(place)
    if standard := gem("standard(rb)?"):
        yield place.offer(Role.LINT, run("standardrb"), standard)
        yield place.offer(Role.FORMAT, f"{run('standardrb')} --fix", standard)
    is_configured = any(folder.has(".rubocop.yml") for folder in place.upwards()) or place.runs("rubocop")
    if rubocop := is_configured and (
        gem("rubocop[\\w-]*") or (place.has(".rubocop.yml") and place.cite(".rubocop.yml"))
    ):
        yield stack("rubocop", rubocop)
        yield place.offer(Role.LINT, run("rubocop"), rubocop, weight=-1)
        yield place.offer(Role.FORMAT, f"{run('rubocop')} -a", rubocop, weight=-1)
    for config, command in (("sorbet/config", "srb tc"), ("Steepfile", "steep check")):
        if place.has(config):
            yield place.offer(Role.TYPECHECK, f"bundle exec {command}", place.cite(config))


def _rails(place: Place) -> Iterator[Finding]:
    if not place.runs_in_container("rails"):
        yield place.offer(Role.DEV, "bin/rails server", place.cite("bin/rails"))
    for example in place.below(r".*_test\.rb", "test/system")[:1]:
        yield place.offer(Role.TEST_E2E, "bin/rails test:system", place.cite("bin/rails"), place.cite(example))
    steps = re.findall(r'(?m)^[ \t]*step +"[^"\n]*", *"([^"\n]*)"', place.text("config/ci.rb"))
    if steps and place.has("bin/ci"):
        yield Task("script", "bin/ci", "bin/ci", tuple(steps), place.cite("bin/ci"))
