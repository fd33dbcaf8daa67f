# C and C++, under CMake, Meson or Bazel. README.md explains the keys.

order: 14
suffixes: [.c, .cc, .cpp, .cxx, .hpp, .h]
other_suffixes: [.hh, .hxx, .m, .mm]
manifests: [CMakeLists.txt, meson.build, MODULE.bazel, WORKSPACE, WORKSPACE.bazel]
embedded: true
task_words: [cpp]

tools:
  install: [cmake, meson setup]
  build: [cmake --build, meson compile, ninja]
  test: [ctest, meson test]
  lint: [clang-tidy, run-clang-tidy, cppcheck, cpplint]
  format_check: [clang-format]
  other: [cmake --install, cmake -E, cmake -P, ninja install]
test_programs: [ctest, meson]

definitions:
  - start:
      - '# *define +{{name}}|\} *{{name}};|typedef [^\n;(]*[ *]{{name}};'
      - '[ \t]*+(?:typedef )?(?:struct|class|enum(?: class)?|union) +{{name}}\s*+(?:final )?[{:]'
      - '[ \t]{0,4}+{{typed_function}}(?=[^;{]{0,400}+\{)|(?:\w++::)*+{{name}} ?\((?=[^;{]{0,400}+\{)'
    match: 'static int lend(Book *book) {'
    miss: 'int lend(Book *book);'

entry_points:
  start:
    code:
      - search: 'int main\('
        match: 'int main(void) {'
        miss: 'int domain(void) {'
        only_in: {search: '^(src/([^/]+/)?)?(\w+_)?main\.\w+$', match: src/main.c, miss: tools/main.c}

stores:
  sqlite:
    - {search: '#include [<\"]sqlite3\.h', match: '#include <sqlite3.h>', miss: '#include <stdio.h>'}

stacks:
  C++:
    names: c\+\+|cpp
    implied_by: cmake
    ecosystem: c
    steps: {build: cmake -B build && cmake --build build, test: ctest --test-dir build}
