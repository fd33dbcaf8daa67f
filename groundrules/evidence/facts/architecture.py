"""What kind of program this is, and its key tools, from the dependencies that its manifests declare."""

import re
from collections.abc import Iterator

from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import table, texts
from groundrules.model.evidence import Citation, Fact, Field

# The first that matches describes the project. Only what it runs on counts, not what it is tested against.
_ARCHITECTURES = {
    "next": "Next.js app",
    "nuxt": "Nuxt app",
    "@sveltejs/kit": "SvelteKit app",
    "astro": "Astro site",
    "@nestjs/core": "NestJS API",
    "@angular/core": "Angular app",
    "react-native": "React Native app",
    "express": "Express API",
    "fastify": "Fastify API",
    "hono": "Hono API",
    "react-dom": "React app",
    "vue": "Vue app",
    "django": "Django app",
    "fastapi": "FastAPI service",
    "flask": "Flask app",
    "textual": "Textual terminal app",
    "rails": "Rails app",
    "sinatra": "Sinatra app",
    "laravel/framework": "Laravel app",
    "symfony/framework-bundle": "Symfony app",
    "phoenix": "Phoenix app",
    "spring-boot-starter-web": "Spring Boot service",
    "flutter": "Flutter project",
    "axum": "Axum service",
    "actix-web": "Actix service",
    "github.com/gin-gonic/gin": "Gin API",
    **dict.fromkeys(("click", "typer", "commander", "yargs", "clap", "github.com/spf13/cobra"), "Command-line tool"),
}
_KEY_TOOLS = {
    "tests": {
        "jest": "Jest",
        "vitest": "Vitest",
        "mocha": "Mocha",
        "pytest": "pytest",
        "rspec": "RSpec",
        "rspec-rails": "RSpec",
        "pestphp/pest": "Pest",
        "phpunit/phpunit": "PHPUnit",
        "junit-jupiter": "JUnit",
        "github.com/stretchr/testify": "testify",
    },
    "browser tests": {"@playwright/test": "Playwright", "cypress": "Cypress"},
    "styling": {"tailwindcss": "Tailwind", "styled-components": "styled-components", "sass": "Sass"},
    "the database": {
        "prisma": "Prisma",
        "drizzle-orm": "Drizzle",
        "mongoose": "Mongoose",
        "sqlalchemy": "SQLAlchemy",
        "ecto_sql": "Ecto",
        "sqlx": "SQLx",
        "diesel": "Diesel",
        "gorm.io/gorm": "GORM",
    },
    "validation": {"zod": "Zod", "pydantic": "Pydantic"},
    "bundling": {"vite": "Vite", "webpack": "webpack"},
    "linting": {"eslint": "ESLint", "@biomejs/biome": "Biome", "ruff": "Ruff", "rubocop": "RuboCop"},
}
# For manifests that we do not parse: where a dependency's name stands.
_DECLARATIONS = {
    "requirements.txt": r"^([\w.-]+)",
    "go.mod": r"^(?:require)?[ \t]+(\S+) v\S+$",
    "Gemfile": r"""^[ \t]*gem ["']([\w-]+)""",
    "mix.exs": r"\{:(\w+),(?![^{}]*optional)",
    "pom.xml": r"<artifactId>([\w-]+)",
    "build.gradle": r"""\w:([\w-]+)[:"']""",
    "build.gradle.kts": r"""\w:([\w-]+)[:"']""",
}


def detect(repository: Repository) -> Iterator[Fact]:
    runtime, development = _dependencies(repository)

    def cite(name: str, file: str) -> tuple[Citation, ...]:
        return (repository.cite(file, rf"(?i)(?<![\w/-]){re.escape(name)}(?![\w/-])"),)

    if name := next((name for name in _ARCHITECTURES if name in runtime), ""):
        yield Fact(Field.ARCHITECTURE, _ARCHITECTURES[name], cite(name, runtime[name]))
    declared = development | runtime
    for job, tools in _KEY_TOOLS.items():
        yield from (
            Fact(Field.TOOL, f"{tool} for {job}", cite(n, declared[n])) for n, tool in tools.items() if n in declared
        )


def _dependencies(repository: Repository) -> tuple[dict[str, str], dict[str, str]]:
    """Name → manifest, for what the project runs on and for what it is developed with."""
    package, pyproject = repository.json("package.json"), repository.toml("pyproject.toml")
    groups = table(pyproject, "dependency-groups") | table(pyproject, "project", "optional-dependencies")
    runtime = {
        "package.json": [*table(package, "dependencies")],
        "pyproject.toml": _names(
            [*texts(pyproject, "project", "dependencies"), *table(pyproject, "tool", "poetry", "dependencies")]
        ),
        "Cargo.toml": [*table(repository.toml("Cargo.toml"), "dependencies")],
        "composer.json": [*table(repository.json("composer.json"), "require")],
        "pubspec.yaml": [*table(repository.yaml("pubspec.yaml"), "dependencies")],
        **{file: re.findall(pattern, repository.text(file), re.MULTILINE) for file, pattern in _DECLARATIONS.items()},
    }
    if any(name.endswith(".gemspec") for name in repository.children(".")):
        runtime["Gemfile"], gems = [], runtime["Gemfile"]  # a gem's Gemfile holds only what it is developed with
    else:
        gems = []
    development = {
        "package.json": [*table(package, "devDependencies")],
        "pyproject.toml": _names([entry for group in groups for entry in texts(groups, group)]),
        "composer.json": [*table(repository.json("composer.json"), "require-dev")],
        "Gemfile": gems,
    }
    return _by_name(runtime), _by_name(development)


def _names(requirements: list[str]) -> list[str]:
    return [re.split(r"[^\w.-]", requirement)[0] for requirement in requirements]


def _by_name(by_file: dict[str, list[str]]) -> dict[str, str]:
    return {name.lower(): file for file, names in by_file.items() for name in names}
