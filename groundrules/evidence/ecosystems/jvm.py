"""Detects Java and Kotlin projects, under Maven or Gradle. Plugins bring the lint and format goals."""

import html
import re
from collections.abc import Iterator

from groundrules.evidence.place import Finding, Place, identity, stack
from groundrules.model.evidence import Citation, Role

MAX_BUILD_FILES = 40

# A plugin, the goal that checks, and the goal that rewrites.
_MAVEN_PLUGINS = (
    ("spotless-maven-plugin", "spotless:check", "spotless:apply"),
    ("spring-javaformat-maven-plugin", "spring-javaformat:validate", "spring-javaformat:apply"),
    ("fmt-maven-plugin", "fmt:check", "fmt:format"),
    ("formatter-maven-plugin", "formatter:validate", "formatter:format"),
    ("ktlint-maven-plugin", "ktlint:check", "ktlint:format"),
    ("maven-checkstyle-plugin", "checkstyle:check", ""),
)
_GRADLE_PLUGINS = (
    (r"diffplug\.(gradle\.)?spotless|plugins\.spotless|^[ \t]*spotless \{", "spotlessCheck", "spotlessApply"),
    (r"jlleitschuh\.gradle\.ktlint|plugins\.ktlint", "ktlintCheck", "ktlintFormat"),
    (r"jmailen\.kotlinter|plugins\.kotlinter", "lintKotlin", "formatKotlin"),
    (r"ktfmt\.gradle|plugins\.ktfmt", "ktfmtCheck", "ktfmtFormat"),
    (r"io\.spring\.javaformat", "checkFormat", "format"),
    (r"arturbosch\.detekt|dev\.detekt|plugins\.detekt", "detekt", ""),
    (r"""(id|plugin:)[ (]*["']checkstyle|^[ \t]*checkstyle$""", "checkstyleMain", ""),
)


def detect(place: Place) -> Iterator[Finding]:
    if place.has("pom.xml"):
        yield from _maven(place)
    if build := place.first("build.gradle.kts", "build.gradle", "settings.gradle.kts", "settings.gradle"):
        yield from _gradle(place, build)
    for language, suffix in (("java", r"\.java"), ("kotlin", r"\.kt")):
        if example := place.example(suffix):
            yield stack(language, example)


def _maven(place: Place) -> Iterator[Finding]:
    own = re.sub(
        r"(?s)<(parent|licenses|developers|organization)>.*?(?:</\1>|\Z)|<(dependencies|build)>.*",
        "",
        place.text("pom.xml"),
    )
    name, description = (re.search(rf"<{tag}>([^<$]*)</", own) for tag in ("artifactId", "description"))
    yield from identity(place, "pom.xml", name[1] if name else "", html.unescape(description[1]) if description else "")
    mvn, citation = _program(place, "mvnw", "mvn", "pom.xml")
    modules = place.mention("pom.xml", "<modules>")
    yield stack("maven", place.cite("pom.xml"))
    # Modules resolve each other from the local repository, so building one on its own needs them installed.
    yield place.offer(Role.BUILD, f"{mvn} clean {'install' if modules else 'package'} -DskipTests", citation)
    yield place.offer(Role.TEST, f"{mvn} test", citation)
    yield place.offer(Role.TEST_ONE, f"{mvn} test{' -pl <module>' if modules else ''} -Dtest=<name>", citation)
    if place.mention("pom.xml", "maven-failsafe-plugin"):
        yield place.offer(Role.CHECK, f"{mvn} verify", citation, weight=-6)
    if plugin := place.mention("pom.xml", "spring-boot-maven-plugin"):
        yield place.offer(Role.DEV, f"{mvn} spring-boot:run", citation, plugin, weight=-20 if modules else 0)
    for rank, (artifact, checks, rewrites) in enumerate(_MAVEN_PLUGINS):
        if plugin := place.mention("pom.xml", f"<artifactId>{artifact}<"):
            yield from _plugin(place, mvn, checks, rewrites, (plugin, citation), rank)


def _gradle(place: Place, build: str) -> Iterator[Finding]:
    settings = place.first("settings.gradle.kts", "settings.gradle")
    if name := re.search(r"""rootProject\.name\s*=\s*["']([^"'$]+)""", place.text(settings) if settings else ""):
        yield from identity(place, settings, name[1], "")
    gradle, citation = _program(place, "gradlew", "gradle", build)
    module = ":<module>:" if settings and place.mention(settings, r"^[ \t]*include\b") else ""
    files = [build, *place.below(r"(gradle|buildSrc|build-logic|app)/.*\.gradle(\.kts)?")[:MAX_BUILD_FILES]]
    is_android = place.example(r"src/main/AndroidManifest\.xml") and place.holds("app")
    is_multiplatform = place.example(r"src/commonTest/.*")
    test = "testDebugUnitTest" if is_android else "jvmTest" if is_multiplatform else "test"
    yield stack("gradle", place.cite(build))
    yield place.offer(Role.BUILD, f"{gradle} {'assembleDebug' if is_android else 'build'}", citation)
    # A module with flavours has no task of that name, so its tests would be passed over without a word.
    has_flavours = is_android and any(
        "productFlavors" in place.text(file)
        for file in [*files, *place.below(r"(buildSrc|build-logic)/.*\.kt")[:MAX_BUILD_FILES]]
    )
    yield place.offer(Role.TEST, f"{gradle} {_variants_of_ci(place) or 'test' if has_flavours else test}", citation)
    test = "test<Variant>UnitTest" if has_flavours else test
    yield place.offer(Role.TEST_ONE, f'{gradle} {module}{test} --tests "<name>"', citation)
    yield place.offer(Role.CHECK, f"{gradle} check", citation, weight=-8)
    for rank, (pattern, checks, rewrites) in enumerate(_GRADLE_PLUGINS):
        if plugin := next(filter(None, (place.mention(file, pattern) for file in files)), None):
            yield from _plugin(place, gradle, checks, rewrites, (plugin, citation), rank)


def _variants_of_ci(place: Place) -> str:
    """Return the goals with which CI tests an app. `test` builds every flavour, and some may not pass."""
    for seen in (seen for seen in place.seen_commands if seen.gates):
        goals = [word for word in seen.call.words if re.fullmatch(r"(:[\w:-]+:)?test(\w*Debug(UnitTest)?)?", word)]
        if any(goal.startswith("test") and "Debug" in goal for goal in goals):
            return " ".join(goals)
    return ""


def _plugin(
    place: Place, program: str, checks: str, rewrites: str, citations: tuple[Citation, ...], rank: int
) -> Iterator[Finding]:
    yield place.offer(Role.LINT, f"{program} {checks}", *citations, weight=-rank)
    if rewrites:
        yield place.offer(Role.FORMAT, f"{program} {rewrites}", *citations, weight=-rank)


def _program(place: Place, wrapper: str, installed: str, manifest: str) -> tuple[str, Citation]:
    """Prefer the project's wrapper script, here or above, since it pins the build tool's version."""
    for depth, folder in enumerate(place.upwards()):
        if folder.has(wrapper):
            return f"{'../' * depth or './'}{wrapper}", folder.cite(wrapper)
    return installed, place.cite(manifest)
