# Dart and Flutter. README.md explains the keys.

order: 11
suffixes: [.dart]
manifests: [pubspec.yaml]
toolchain: [dart]

tools:
  install: [dart pub get, flutter pub get, melos bootstrap, melos bs]
  build: [flutter build, dart compile]
  serve: [flutter run]
  test: [dart test, flutter test, very_good test]
  lint: [dart analyze, flutter analyze]
  fix: [dart fix]
  format: [dart format]
  generate: [build_runner build]
  publish: [dart pub publish, flutter pub publish, melos publish]
launchers:
  fvm: []
  dart run: []
  melos exec: [-c, --concurrency, --scope, --ignore, --dir-exists]

task_runners:
  melos: {runner: melos, verbs: run, flags: --no-select}

test_files: ['*_test.dart']
test_programs: [dart, flutter, melos]
tests_selected_by: [.dart]

runtimes:
  Flutter:
    pinned:
      - {file: .fvmrc, search: '"flutter":\s*"{{version}}', match: '"flutter": "3.22.0"', miss: '"flutter": "stable"'}
  Dart:
    oldest:
      - file: pubspec.yaml
        search: '^ +sdk:[ \t]*["'']?(?:>=|\^){{version}}'
        match: '  sdk: ^3.4.0'
        miss: '  sdk: flutter'

definitions:
  - {start: '{{like_java}}', match: 'Future<Loan> lend(Book book) {', miss: '  return lend(book);'}

runtime_dependencies:
  - {file: pubspec.yaml, table: dependencies}
listed_dependencies:
  - {file: pubspec.yaml, table: dependencies}
library:
  manifest: {path_end: 'pubspec\.yaml', match: pubspec.yaml, miss: pubspec.lock}
  published:
    search: '\A(?![\s\S]*^publish_to:\s*.?none)[\s\S]*?^name:'
    match: 'name: shelf'
    miss: "name: shelf\npublish_to: none"
  code: ['lib/{name}.dart']
programs:
  - file: {path_end: 'pubspec\.yaml', match: pubspec.yaml, miss: pubspec.lock}
    search: '(?m)^executables:\n\s++([\w-]+):'
    match: "executables:\n  shelf:"
    miss: "dependencies:\n  shelf:"

entry_points:
  screen:
    files:
      - {path_end: '(?:pages|screens|views)/.*\.dart', match: lib/screens/shelf.dart, miss: lib/models/book.dart}
writes_file: {search: '\.writeAsString', match: file.writeAsString(text), miss: file.readAsString()}

stacks:
  Dart:
    names: dart
    ecosystem: dart
    steps: {format: dart format --output=none --set-exit-if-changed ., lint: dart analyze, test: dart test, dev: dart run}
  Flutter:
    names: flutter
    ecosystem: flutter
    replaces: Dart
    steps:
      format: dart format --output=none --set-exit-if-changed .
      lint: flutter analyze
      test: flutter test
      dev: flutter run
      prod: flutter run --release
