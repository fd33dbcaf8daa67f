# Python. README.md explains the keys.

order: 1
suffixes: [.py]
other_suffixes: [.pyi, .pyx]
names:
  Python: {suffixes: [.py]}
manifests: [pyproject.toml, setup.py, setup.cfg, Pipfile, pixi.toml, requirements.txt, 'requirements[-_.]*.txt',
  '*[-_.]requirements.txt', '*[-_.]requirements[-_.]*.txt']
lockfiles:
  uv: [uv.lock]
  poetry: [poetry.lock]
  pdm: [pdm.lock]
  pipenv: [Pipfile]
  pixi: [pixi.lock]
applications: [manage.py]
toolchain: [uv, python, python3, nox, tox]
task_words: [py, python]

tools:
  install: [uv sync, uv pip install, pip install, poetry install, poetry sync, pdm install, pdm sync, pipenv install,
    pipenv sync, pixi install, rye sync, hatch env create, maturin develop]
  build: [uv build, build, poetry build, pdm build, hatch build, flit build, maturin build]
  serve: [uvicorn, flask run, fastapi dev, manage.py runserver, streamlit run]
  test: [pytest, unittest, nose2, stestr run, manage.py test, django test, hatch test, trial]
  lint: [ruff check, ruff, flake8, pylint, pycodestyle, pyflakes, hatch fmt]
  side_check: [bandit, deptry, vulture, lint-imports, djlint, manage.py check, manage.py --check]
  format: [ruff format, black, isort, ufmt format]
  format_check: [yapf, autopep8]
  typecheck: [mypy, pyright, basedpyright, ty check, pyrefly check, pyre, pytype, dmypy]
  publish: [twine, uv publish, poetry publish, pdm publish, hatch publish, flit publish]
  other: [mkdocs, sphinx-build, sphinx-autobuild, sphinx, pdoc, zensical, asv, uv tool, pipx, ruff clean]
aliases: {py.test: pytest, pip3: pip, inv: invoke}
launchers:
  uv run: [--group, --only-group, --no-group, --extra, --with, --with-requirements, --python, -p, --package,
    --project, --directory, --env-file, --resolution]
  uv tool run: [--from, --with, --python, -p]
  uvx: [--from, --with, --python, -p]
  pipx run: [--spec, --python]
  poetry run: []
  pipenv run: []
  rye run: []
  coverage run: [--source, --rcfile]

task_runners:
  tox:
    runner: tox
    verbs: run r run-parallel p
    name_option: -e
    file_option: -c --conf
    flags: -r --recreate -q -v -vv -p --parallel
    reads_on: true
    default: '(default)'
  nox:
    runner: nox
    name_option: -s -e --session --sessions
    file_option: -f --noxfile
    valued: -p --python
    flags: -r -R -x -v
    reads_on: true
  invoke: {runner: invoke, folder_option: -r --search-root, flags: -e --echo -p --pty}
  poe: {runner: poe, folder_option: -C --directory --root, flags: -q -v}
  pdm: {runner: pdm, verbs: run, folder_option: -p --project, flags: -q -v}
  pixi: {runner: pixi, verbs: run r, needs_verb: true, valued: -e --environment, flags: --frozen --locked}
  hatch: {runner: hatch, verbs: run, needs_verb: true, valued: -e --env}

test_files: [test_*.py, '*_test.py']
test_helpers: [conftest.py, __init__.py]
test_programs: [python, python3, uv, poetry, pdm, pytest, unittest, manage.py, tox, nox, hatch, '<file>::<name>']
tests_selected_by: [.py]
tests_run_from_root: true
one_test:
  pytest: '<file>::<name>'
  hatch test: '<file>::<name>'
  manage.py test: '<module>.<class>.<name>'
one_test_by_name: {pytest: '-k <name>'}

runtimes:
  Python:
    managed_as: [python]
    pinned:
      - {file: .python-version, search: '^{{version}}', match: 3.12, miss: pypy}
    oldest:
      - file: pyproject.toml
        search: '^(?:requires-python|python)[ \t]*=[ \t]*["''](?:>=|\^|~=) *{{version}}'
        match: 'requires-python = ">=3.11"'
        miss: 'requires-python = "<4"'
      - file: setup.py
        search: 'python_requires[ \t]*=[ \t]*["'']>= *{{version}}'
        match: 'python_requires=">=3.9"'
        miss: 'version="3.9"'
    states_oldest: true
    is_checked: true

definitions:
  - start: '[ \t]*+(?:def|class|async def) +{{name}}|{{name}}(?: ?=[^=]|: [^\n=]+=)'
    match: 'def lend(book):'
    miss: '    lend(book)'

runtime_dependencies:
  - {file: pyproject.toml}
  - {file: requirements.txt, search: '^([A-Za-z][\w.-]*)', match: flask>=3, miss: '-r base.txt'}
  - {file: setup.py}
  - {file: setup.cfg}
  - {file: Pipfile, table: packages}
listed_dependencies:
  - {file: requirements.txt, search: '^([\w.-]+)', match: flask>=3, miss: '# flask'}
programs:
  - file: {path_end: 'setup\.(?:py|cfg)', match: setup.cfg, miss: setup.md}
    search: 'console_scripts["'']?\s*[:=][\s\["'']*([\w.-]+)\s*='
    match: console_scripts = shelf = shelf:main
    miss: gui_scripts = shelf = shelf:main

entry_points:
  start:
    code:
      - search: '__name__ == ["'']__main__'
        match: 'if __name__ == "__main__":'
        miss: print(__name__)
        only_in: {search: '^((src/)?\w+/__main__|main|app|cli)\.py$', match: shelf/__main__.py, miss: shelf/util.py}
  http:
    code:
      - search: '@\w+\.(?:(?:get|post|put|patch|delete)|route)\(\s*["'']/'
        match: '@app.get("/books")'
        miss: '@cache.get("books")'
    settings:
      - file: {path_end: 'urls\.py', match: shelf/urls.py, miss: shelf/curls.py}
        search: '^urlpatterns'
        match: 'urlpatterns = ['
        miss: '# urlpatterns'
  screen:
    code:
      - {search: '\((?:Modal)?Screen(?:\[.*\])?\):$', match: 'class Shelf(Screen):', miss: 'class Shelf(Widget):'}
  job:
    code:
      - search: '@(?:shared_task|(?:app|celery\w*)\.task|dramatiq\.actor)\b'
        match: '@shared_task'
        miss: '@app.tasks'
  schedule:
    code:
      - search: 'beat_schedule\s*=|CELERY_BEAT_SCHEDULE\s*='
        match: 'app.conf.beat_schedule = {'
        miss: print(beat_schedule)
  console:
    files:
      - path_end: 'management/commands/[a-z]\w*\.py'
        match: shelf/management/commands/lend.py
        miss: shelf/management/commands/__init__.py
  plugin:
    settings:
      - file: {path_end: 'pyproject\.toml', match: pyproject.toml, miss: project.toml}
        search: '^\[(project\.entry-points|tool\.poetry\.plugins)\.(?!.?console_)'
        match: '[project.entry-points.pytest11]'
        miss: '[project.entry-points.console_scripts]'

stores:
  sqlite:
    - {search: 'import sqlite3\b', match: import sqlite3, miss: import sqlite3x}
  django:
    - {search: '\(models\.Model\):', match: 'class Book(models.Model):', miss: 'class Books(models.Manager):'}
  object-store:
    - {search: 'boto3\.\w+\(\s*["'']s3', match: 'boto3.client("s3")', miss: 'boto3.client("sqs")'}
writes_file: {search: '\.dump\(|\.write_text\(.*dumps\(', match: 'json.dump(state, file)', miss: json.load(file)}
database_settings:
  - file: {path_end: 'settings(?:/\w+)?\.py', match: shelf/settings/base.py, miss: shelf/urls.py}
    search: '^[^#\n]*django\.db\.backends\.'
    match: django.db.backends.
    miss: '# django.db.backends.'

stacks:
  Python:
    names: python|cpython
    implied_by: django|fastapi|flask|streamlit|pytest|typer|uv|poetry|pandas|pytorch
    ecosystem: python
    native: Python
    steps:
      run: "uv run "
      format: "{run}ruff format --check ."
      lint: "{run}ruff check ."
      test: "{run}pytest"
    variants:
      pip|venv: {run: "python3 -m "}
      poetry: {run: "poetry run "}
      pdm: {run: "pdm run "}
      black: {format: "{run}black --check ."}
      flake8: {lint: "{run}flake8"}
      mypy|strict typing: {types: "{run}mypy ."}
      pyright: {types: "{run}pyright"}
      flask: {dev: "{run}flask run --debug"}
      fastapi: {dev: "{run}fastapi dev", prod: "{run}fastapi run"}
      django: {test: "{run}python manage.py test", dev: "{run}python manage.py runserver"}
