"""Detects a .NET solution, or a single project."""

import shlex
from collections.abc import Iterator

from groundrules.evidence.place import Finding, Place, identity
from groundrules.model.evidence import Role
from groundrules.text.patterns import lazy

_SOLUTION, _PROJECT = r".*\.slnx?", r".*\.[cf]sproj"
_LAUNCH = "Properties/launchSettings.json"
_SERVER = lazy(r"(?i)^(?!.*(test|sample|example|demo)).*\b(api|web|webapi|server)/$")


def detect(place: Place) -> Iterator[Finding]:
    found = sorted(place.named(_SOLUTION), key=len) + place.named(_PROJECT)
    name = found[0]
    yield from identity(place, name, name.rpartition(".")[0], "")
    # CI's choice, such as a filter, leaves out the projects that need another system or workload.
    used = (word.removeprefix("./") for seen in place.runs("dotnet") if seen.gates for word in seen.call.arguments)
    name = next((word for word in used if word.endswith((".sln", ".slnx", ".slnf")) and place.has(word)), name)
    citation = place.cite(name)
    # `dotnet` refuses to choose among several by itself.
    target = f" {shlex.quote(name)}" if found + place.named(r".*\.(slnf|proj)") != [name] else ""
    yield place.offer(Role.INSTALL, f"dotnet restore{target}", citation, weight=-12)
    yield place.offer(Role.BUILD, f"dotnet build{target}", citation)
    if tests := place.example(r"(?i:tests?|specs?)[^/]*\.[cf]sproj"):
        # The Testing Platform takes its target by an option, and each framework has its own filter there.
        if any(folder.mention("global.json", r"Microsoft\.Testing\.Platform") for folder in place.upwards()):
            option = " --project" if name.endswith("proj") else " --solution"
            yield place.offer(Role.TEST, f"dotnet test{target and option}{target}", citation, tests)
            yield place.offer(Role.TEST_PACKAGE, "dotnet test --project <project>", tests)
        else:
            yield place.offer(Role.TEST, f"dotnet test{target}", citation, tests)
            yield place.offer(Role.TEST_ONE, 'dotnet test <project> --filter "FullyQualifiedName~<name>"', tests)
    projects = (
        f"{parent}{child}" for parent in ("", "src/") for child in place.repository.children(place.path(parent))
    )
    servers = [folder for folder in projects if _SERVER.search(folder) and place.has(f"{folder}{_LAUNCH}")]
    if len(servers) == 1:
        run = f"dotnet run --project {shlex.quote(servers[0].rstrip('/'))}"
        yield place.offer(Role.DEV, run, place.cite(servers[0] + _LAUNCH))
    if csharpier := place.mention(".config/dotnet-tools.json", '"csharpier"'):
        yield place.offer(Role.FORMAT, "dotnet csharpier format .", csharpier, weight=1)
        yield place.offer(Role.LINT, "dotnet csharpier check .", csharpier)
    if any(folder.has(".editorconfig") for folder in place.upwards()):
        yield place.offer(Role.FORMAT, f"dotnet format{target}", citation, weight=-6)
