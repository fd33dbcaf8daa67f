# Zig. README.md explains the keys.

order: 13
suffixes: [.zig]
names:
  Zig: {suffixes: [.zig]}
manifests: [build.zig]
build_output: [zig-out]

tools:
  build: [zig build]
  test: [zig build test, zig test]
  format: [zig fmt, zig build fmt]
inline_tests: 'test "'
test_programs: [zig]

runtimes:
  Zig:
    managed_as: [zig]
    pinned:
      - file: build.zig.zon
        search: 'minimum_zig_version = "{{version}}'
        match: '.minimum_zig_version = "0.14.0"'
        miss: '.version = "1.0.0"'
    is_checked: true

definitions:
  - start: '{{indented}}fn {{name}}|(?:[ \t]*+pub )?(?:const|var) {{name}}(?! = @import)'
    match: 'pub fn lend() void {'
    miss: 'const std = @import("std");'
programs:
  - file: {path_end: 'build\.zig', match: build.zig, miss: build.zig.zon}
    search: 'addExecutable\(\.\{\s*\.name = "([\w-]+)"'
    match: 'addExecutable(.{ .name = "shelf"'
    miss: 'addLibrary(.{ .name = "shelf"'

entry_points:
  start:
    code:
      - search: 'pub (?:fn|const) main\b'
        match: 'pub fn main() !void {'
        miss: 'fn mainLoop() void {'
        only_in: {search: '^(src/)?main\.zig$', match: src/main.zig, miss: tools/main.zig}

stores:
  sqlite:
    - {search: '@cInclude\("sqlite3\.h', match: '@cInclude("sqlite3.h")', miss: '@cInclude("stdio.h")'}

stacks:
  Zig:
    names: zig
    ecosystem: zig
    steps: {build: zig build, format: zig fmt --check ., test: zig build test, dev: zig build run}
