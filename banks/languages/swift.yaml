# Swift. README.md explains the keys.

order: 10
suffixes: [.swift]
names:
  Swift: {suffixes: [.swift], word: true}
manifests: [Package.swift]

tools:
  build: [swift build, xcodebuild build]
  test: [swift test, xcodebuild test]
  lint: [swiftlint, swift format lint, swift-format lint]
  format: [swiftformat]
  format_check: [swift format, swift-format]
launchers: {xcrun: [], mint run: []}

test_files: ['*Tests.swift']
test_programs: [swift, xcodebuild]

runtimes:
  Swift:
    oldest:
      - file: Package.swift
        search: 'swift-tools-version: ?{{version}}'
        match: '// swift-tools-version: 5.9'
        miss: // Swift 5.9

definitions:
  - start:
      - '{{indented}}(?:(?:class )?func|class|struct|enum|protocol|actor|typealias) +{{name}}'
      - '(?:    |\t)?{{modifiers}}(?:let|var) {{name}}'
    match: 'public func lend() {'
    miss: lend()

runtime_dependencies:
  - file: Package.swift
    search: '^[ \t]*\.package\(.*?url: "[^"]*/([\w.-]+?)(?:\.git)?"'
    match: '.package(url: "https://example.com/GRDB.swift.git")'
    miss: '.package(path: "../Core")'
library:
  manifest: {path_end: 'Package\.swift', match: Package.swift, miss: Package.resolved}
  published: {search: '\.library\(', match: '.library(name: "Shelf")', miss: '.executable(name: "shelf")'}
  code: [Sources]
programs:
  - file: {path_end: 'Package\.swift', match: Package.swift, miss: Package.resolved}
    search: '\.executable\(\s*name:\s*"([\w-]+)"'
    match: '.executable(name: "shelf")'
    miss: '.library(name: "Shelf")'
  - file: {path_end: 'Package\.swift', match: Package.swift, miss: Package.resolved}
    search: '(?s)\A(?!.*\.executable\().*?\.executableTarget\(\s*name:\s*"([\w-]+)"'
    match: '.executableTarget(name: "shelf")'
    miss: '.executable(name: "a"), .executableTarget(name: "b")'

entry_points:
  screen:
    code:
      - {search: ': View \{$', match: 'struct Shelf: View {', miss: 'struct Shelf: Codable {'}

stores:
  sqlite:
    - {search: 'import SQLite3\b', match: import SQLite3, miss: import SwiftUI}
  core-data:
    - {search: 'import CoreData\b', match: import CoreData, miss: import CoreDataKit}
  swiftdata:
    - {search: 'import SwiftData\b', match: import SwiftData, miss: import SwiftUI}
  preferences:
    - search: 'UserDefaults\.standard\.set\(|@AppStorage\('
      match: '@AppStorage("theme")'
      miss: 'UserDefaults.standard.string(forKey: "theme")'
writes_file: {search: '\.write\(to:', match: 'data.write(to: url)', miss: 'Data(contentsOf: url)'}

stacks:
  Swift:
    names: swift
    implied_by: vapor
    ecosystem: swift
    steps: {build: swift build, test: swift test, dev: swift run, prod: swift run -c release}
