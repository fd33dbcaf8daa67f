"""Detects C and C++ projects, under CMake, Meson or Bazel."""

import re
import shlex
from collections.abc import Iterator

from groundrules.evidence.place import Finding, Place, identity, stack
from groundrules.evidence.shapes import items, text
from groundrules.model.evidence import Role

_BAZEL = ("MODULE.bazel", "WORKSPACE.bazel", "WORKSPACE")


def detect(place: Place) -> Iterator[Finding]:
    if project := place.mention("CMakeLists.txt", r"(?i)^[ \t]*(project|cmake_minimum_required)\s*\("):
        yield stack("cmake", project)
        yield from _cmake(place)
    if project := place.mention("meson.build", r"^project\s*\("):
        citation = place.cite("meson.build")
        second = -9 if place.has("CMakeLists.txt") else 0  # beside CMake it is mostly kept for packagers
        yield stack("meson", project)
        yield place.offer(Role.INSTALL, "meson setup build", citation, weight=second)
        yield place.offer(Role.BUILD, "meson compile -C build", citation, weight=second)
        if place.mention("meson.build", r"\btest\(|subdir\('tests?'"):
            yield place.offer(Role.TEST, "meson test -C build", citation, weight=second)
            yield place.offer(Role.TEST_ONE, "meson test -C build <name>", citation)
    if workspace := place.first(*_BAZEL):
        citation = place.cite(workspace)
        yield stack("bazel", citation)
        yield place.offer(Role.BUILD, "bazel build //...", citation, weight=-2)
        yield place.offer(Role.TEST, "bazel test //...", citation, weight=-2)
        yield place.offer(Role.TEST_ONE, "bazel test //<package>:<target>", citation)
    if place.has(".clang-format"):
        yield place.offer(Role.FORMAT, "clang-format -i <file>", place.cite(".clang-format"), weight=-4)


def _cmake(place: Place) -> Iterator[Finding]:
    if name := re.search(r'(?im)^project\s*\(\s*"?([\w.+-]+)', place.text("CMakeLists.txt")):
        yield from identity(place, "CMakeLists.txt", name[1], "")
    citation = place.cite("CMakeLists.txt")
    configure, build, test = "cmake -B build", "cmake --build build", "ctest --test-dir build"
    if preset := _preset(place):
        citation = place.cite("CMakePresets.json")
        configure, build, test = (
            f"{run} --preset {shlex.quote(preset)}" for run in ("cmake", "cmake --build", "ctest")
        )
    yield place.offer(Role.INSTALL, configure, citation)
    yield place.offer(Role.BUILD, build, citation)
    if place.mention("CMakeLists.txt", r"(?i)enable_testing|include\s*\(\s*CTest|add_subdirectory\s*\(\s*tests?\b"):
        yield place.offer(Role.TEST, test, citation)
        yield place.offer(Role.TEST_ONE, f"{test} -R <name>", citation)


def _preset(place: Place) -> str:
    """Find a preset that configures, builds and tests under the same name, and is meant for development."""
    presets = place.json("CMakePresets.json")
    kinds = [
        [text(preset, "name") for preset in items(presets, f"{kind}Presets")] for kind in ("configure", "build", "test")
    ]
    complete = [name for name in kinds[0] if name in kinds[1] and name in kinds[2]]
    return next((name for name in complete if re.fullmatch("(?i)default|dev\\w*|debug", name)), "")
