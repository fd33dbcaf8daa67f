# PHP. README.md explains the keys.

order: 8
suffixes: [.php]
names:
  PHP: {suffixes: [.php]}
manifests: [composer.json]
applications: [artisan, bin/console]
task_words: [php]

tools:
  install: [composer install]
  serve: [artisan serve]
  test: [phpunit, simple-phpunit, pest, paratest, artisan test, codecept run, phpspec run]
  e2e: [artisan dusk, behat]
  side_check: [composer validate, composer audit, rector --dry-run, deptrac, phpmd, twig-cs-fixer, 'console lint:twig',
    'console lint:yaml', 'console lint:container']
  lint: [phpcs, parallel-lint, ecs, mago lint]
  format: [php-cs-fixer fix, pint, phpcbf, mago format, mago fmt]
  format_check: [php-cs-fixer check]
  typecheck: [phpstan, psalm, phan]
launchers: {php: [-d]}

task_runners:
  composer:
    runner: composer
    verbs: run run-script
    folder_option: -d --working-dir
    valued: --timeout
    flags: -n -q
    reads_on: true

test_files: ['*Test.php']
test_programs: [phpunit, pest, artisan, composer]
tests_selected_by: [.php]
one_test:
  phpunit: '--filter <name>'
  pest: '--filter <name>'
  artisan test: '--filter <name>'

runtimes:
  PHP:
    oldest:
      - file: composer.json
        search: '"require":\s*\{[^{}]*?"php":\s*"(?:>=|\^|~) *{{version}}'
        match: '"require": {"php": "^8.2"}'
        miss: '"platform": {"php": "8.2"}'
    states_oldest: true
    is_checked: true

definitions:
  - start: '{{indented}}(?:function|class|interface|trait|enum|const(?: \w+(?= \w))?) +&?{{name}}'
    match: '  public function lend() {'
    miss: '  $this->lend();'

runtime_dependencies:
  - {file: composer.json, table: require}
listed_dependencies:
  - {file: composer.json, table: require}
  - {file: composer.json, table: require-dev, development: true}

entry_points:
  http:
    code:
      - {search: '#\[Route\(', match: "#[Route('/books')]", miss: '#[Required]'}
    settings:
      - file: {path_end: 'routes/(?:api|web)[\w.]*\.php', match: routes/web.php, miss: routes/console.php}
        search: 'Route::'
        match: Route::get('/')
        miss: '<?php'
  message:
    code:
      - {search: '#\[AsMessageHandler', match: '#[AsMessageHandler]', miss: '#[AsEventListener]'}
  console:
    code:
      - {search: '#\[AsCommand\(', match: "#[AsCommand(name: 'lend')]", miss: '#[AsController]'}
    files:
      - {path_end: 'app/Console/Commands/.*\.php', match: app/Console/Commands/Lend.php, miss: app/Console/Kernel.php}
  job:
    files:
      - {path_end: 'app/Jobs/.*\.php', match: app/Jobs/Remind.php, miss: app/Models/Job.php}
  schedule:
    settings:
      - file: {path_end: 'routes/console\.php|Console/Kernel\.php', match: routes/console.php, miss: routes/web.php}
        search: '^[ \t]*(Schedule::|\$schedule->)'
        match: Schedule::command('remind')
        miss: Artisan::command('remind')

stores:
  eloquent:
    - search: 'use Illuminate\\Database\\Eloquent\\Model;'
      match: 'use Illuminate\Database\Eloquent\Model;'
      miss: 'use Illuminate\Support\Str;'
      only_in: {search: /Models/, match: app/Models/Book.php, miss: app/Casts/Money.php}
writes_file: {search: 'file_put_contents\(', match: 'file_put_contents($path, $text)', miss: 'file_get_contents($path)'}
database_settings:
  - file: {path_end: 'config/database\.php', match: config/database.php, miss: config/cache.php}
    search: '''default'' => env\(''DB_CONNECTION'', '''
    match: "'default' => env('DB_CONNECTION', '"
    miss: "'driver' => '"

stacks:
  PHP:
    names: php
    implied_by: laravel|symfony
    ecosystem: php
    native: PHP
    steps: {test: vendor/bin/phpunit}
    variants:
      laravel: {format: vendor/bin/pint --test, test: php artisan test, dev: php artisan serve}
      symfony: {test: php bin/phpunit}
      phpstan: {types: vendor/bin/phpstan analyse}
      pest: {test: vendor/bin/pest}
