# Ruby. README.md explains the keys.

order: 7
suffixes: [.rb]
other_suffixes: [.rake]
names:
  Ruby: {suffixes: [.rb], word: true}
manifests: [Gemfile, '*.gemspec']
applications: [config/application.rb]
toolchain: [bundle]
task_words: [ruby]

tools:
  install: [bundle install]
  serve: [rails server, rails s]
  test: [rspec, minitest, rails test, 'rails test:all', 'rails test:db', rails spec, parallel_rspec, cucumber]
  e2e: ['rails test:system']
  side_check: [brakeman, bundler-audit, bundle audit, erb_lint, haml-lint, slim-lint, importmap audit, reek, packwerk check,
    i18n-tasks health, i18n-tasks missing, i18n-tasks unused, i18n-tasks check-normalized, 'rails zeitwerk:check']
  lint: [rubocop, standardrb]
  typecheck: [srb tc, steep check]
  publish: [gem push]
  other: [yard, jekyll]
aliases: {erblint: erb_lint, bundle-audit: bundler-audit}
launchers: {bundle exec: []}

task_runners:
  rake: {runner: rake, many: true, default: '(default)'}

test_files: ['*_spec.rb', '*_test.rb']
test_helpers: [test_helper.rb, spec_helper.rb]
test_programs: [rspec, rake, rails, ruby]
tests_selected_by: [.rb]
one_test: {rspec: '<file>:<line>'}

runtimes:
  Ruby:
    managed_as: [ruby]
    pinned:
      - {file: .ruby-version, search: '^(?:ruby-)?{{version}}', match: ruby-3.3.0, miss: jruby-9.4}
    oldest:
      - file: '*.gemspec'
        search: 'required_ruby_version\W+(?:Gem::Requirement\.new\W+)?{{version}}'
        match: 'required_ruby_version = ">= 3.1"'
        miss: 'version = "3.1"'
    states_oldest: true
    is_checked: true

definitions:
  - start: '[ \t]*+(?:(?:def (?:self\.)?|(?:class|module) (?:\w+::)*){{name}}|([A-Z]\w*+) += )'
    match: '  def self.lend'
    miss: '  lend(book)'

runtime_dependencies:
  - {file: Gemfile}
  - file: '*.gemspec'
    search: '^[^#\n]*add_(?:runtime_)?dependency[ (]+["'']([\w-]+)'
    match: 's.add_dependency "pg"'
    miss: 's.add_development_dependency "pg"'
listed_dependencies:
  - {file: Gemfile, search: '^[ \t]*gem ["'']([\w-]+)', match: 'gem "rails"', miss: '# gem "rails"'}
library:
  manifest: {path_end: '\.gemspec', match: shelf.gemspec, miss: Gemfile}
  published: {search: 'Specification\.new', match: 'Gem::Specification.new', miss: gemspec}
  code: ['lib/{name}.rb', lib]

entry_points:
  http:
    code:
      - {search: '^[ \t]*(?:get|post|put|patch|delete) ["'']/.* do$', match: 'get "/books" do', miss: 'get "/books"'}
    settings:
      - file: {path_end: 'config/routes\.rb', match: config/routes.rb, miss: lib/routes.rb}
        search: 'routes\.draw'
        match: Rails.application.routes.draw do
        miss: '# no routes'
  screen:
    files:
      - path_end: 'app/views/.*\.(?:erb|haml|slim)'
        match: app/views/books/index.html.erb
        miss: config/database.yml.erb
  job:
    files:
      - {path_end: 'app/(?:jobs|workers|sidekiq)/.*\.rb', match: app/jobs/remind_job.rb, miss: app/models/job.rb}
  schedule:
    settings:
      - file:
          path_end: 'config/(?:schedule|recurring|sidekiq)\.(?:ya?ml|rb)'
          match: config/schedule.rb
          miss: config/queue.yml
        search: '^[ \t]*(:?cron|:?schedule|every)\b'
        match: every 1.day do
        miss: ':concurrency: 5'

stores:
  activerecord:
    - search: '< ApplicationRecord$'
      match: class Book < ApplicationRecord
      miss: class Books < ApplicationController
writes_file: {search: 'File\.write\(', match: 'File.write(path, text)', miss: File.read(path)}
database_settings:
  - file: {path_end: 'config/database\.yml', match: config/database.yml, miss: config/cable.yml}
    search: '^[ \t]*adapter:\s*'
    match: '  adapter: '
    miss: '  # adapter: '

stacks:
  Ruby:
    names: ruby
    implied_by: rails|sinatra
    ecosystem: ruby
    native: Ruby
    steps: {lint: bundle exec rubocop, test: bundle exec rspec}
    variants:
      minitest: {test: bundle exec rake test}
      rails: {test: bin/rails test, dev: bin/rails server, prod: bin/rails server -e production}
      rspec: {test: bundle exec rspec}
