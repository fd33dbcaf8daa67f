"""Technologies that do the same job, so that choosing one passes over the others."""

import functools
import re
from typing import NamedTuple

from groundrules.text.patterns import lazy

# `Name/alias/alias`. A name with `?` is also an ordinary word. What follows `=` gives it away in a manifest.
# `_` stands for a space, and `+` for an underscore.
_FAMILIES = {
    "database": (
        "PostgreSQL/postgres=psycopg,asyncpg,pg,pgx,npgsql MySQL/mariadb=pymysql,mysqlclient,mysql2"
        " SQLite/sqlite3=rusqlite,aiosqlite MongoDB/mongo=pymongo,mongoose,motor DynamoDB Cassandra CouchDB Firestore"
        " SQL_Server/mssql Neo4j DuckDB"
    ),
    "cache": "Redis=ioredis Memcached/memcache=pymemcache",
    "message broker": "Kafka=kafkajs RabbitMQ=pika,amqplib SQS NATS ActiveMQ Pulsar?",
    "search engine": "Elasticsearch OpenSearch Solr Meilisearch Algolia Typesense",
    "API style": "REST?/restful GraphQL gRPC=grpcio SOAP? tRPC",
    "format": "JSON YAML/yml TOML XML CSV INI Protobuf/protocol_buffers Avro Parquet MessagePack/msgpack",
    "markup": "Markdown reStructuredText AsciiDoc",
    "time zone": "UTC local_time",
    "sign-in": "JWT/jwts session_cookies/server-side_sessions/cookie_sessions",
    "password hash": "argon2/argon2id bcrypt=bcryptjs scrypt PBKDF2",
    "letter case": "snake+case/snake_case camelCase/camel_case PascalCase/pascal_case kebab-case/kebab_case",
    "cloud": "AWS Azure GCP/google_cloud Heroku Vercel Netlify",
    "CI service": "GitHub_Actions CircleCI Jenkins GitLab_CI Travis",
    "provisioning tool": "Terraform Pulumi CloudFormation",
    "payment service": "Stripe? PayPal Braintree Adyen",
    "language": "Python TypeScript JavaScript Go?/golang Rust? Java Kotlin Ruby? PHP C# Swift? Elixir Scala Perl",
    "JavaScript package manager": "npm pnpm Yarn Bun?",
    "Python package manager": "pip uv Poetry? Pipenv PDM conda",
    "JVM build tool": "Maven/mvn Gradle/gradlew sbt",
    "JavaScript test framework": "Jest Vitest Mocha Jasmine AVA?",
    "Python test framework": "pytest unittest nose2/nosetests",
    "Ruby test framework": "RSpec Minitest",
    "JVM test framework": "JUnit TestNG Spock?",
    ".NET test framework": "xUnit NUnit MSTest",
    "PHP test framework": "PHPUnit Pest?",
    "browser test framework": "Playwright Cypress Selenium Puppeteer",
    "bundler": "webpack Vite Parcel?",
    "interface library": "React? Vue Angular? Svelte jQuery htmx",
    "state library": "Redux Zustand MobX Recoil? Jotai",
    "styling library": "Tailwind/tailwindcss Bootstrap? styled-components Sass/scss",
    "Python web library": "Django Flask FastAPI",
    "JavaScript web library": "Express? Fastify Koa NestJS Hono",
    "Python HTTP library": "Requests? httpx aiohttp",
    "JavaScript HTTP library": "axios Fetch? superagent",
    "Python database library": "SQLAlchemy Peewee",
    "JavaScript database library": "Prisma TypeORM Sequelize Drizzle? Knex",
    "command-line library": "argparse Click? Typer docopt",
    "date library": "Moment?/moment.js/momentjs date-fns Day.js/dayjs Luxon",
    "data frame library": "pandas Polars",
    "validation library": "Zod Yup? Joi Valibot",
    "task queue library": "Celery Dramatiq RQ?",
}
# One project uses several of these side by side, so a choice holds only for the thing that it was made for.
SIDE_BY_SIDE = frozenset({"format", "markup", "language", "time zone", "letter case"})


class Technology(NamedTuple):
    name: str
    family: str
    traces: tuple[str, ...]  # in lower case


class Mention(NamedTuple):
    technology: Technology
    start: int
    end: int


def _read() -> dict[str, tuple[Technology, bool]]:
    found = {}
    for family, entries in _FAMILIES.items():
        for entry in entries.split():
            written, _, drivers = entry.replace("_", " ").replace("+", "_").partition("=")
            names = written.replace("?", "").split("/")
            traces = (*(name.lower() for name in names), *filter(None, drivers.split(",")))
            for name in written.split("/"):
                found[name.rstrip("?").lower()] = Technology(names[0], family, traces), name.endswith("?")
    return found


_BY_NAME = _read()
_NAME = lazy(
    rf"(?i)(?<![\w./@-])(?:{'|'.join(map(re.escape, sorted(_BY_NAME, key=len, reverse=True)))})"
    r"(?![\w#+]|\.\w|/\w+[./]|-(?!based|backed)\w)"
)
_AS_A_NAME = lazy(r"(?i)\b(use|using|not|over|instead of|rather than) $")
_AFTER_A_NAME = lazy(r"(?i)[.,;]|$| (for|to|instead|as|in|over|rather)\b")
_A_PRODUCT = lazy(r" (library|package|module|framework|add|install)\b")


def named(name: str) -> Technology | None:
    return _BY_NAME[name.lower()][0] if name.lower() in _BY_NAME else None


@functools.lru_cache(maxsize=4096)
def mentions(text: str) -> tuple[Mention, ...]:
    found = []
    for match in _NAME.finditer(text):
        technology, is_word = _BY_NAME.get(match[0].lower(), (None, False))
        is_folder = text.endswith("`", 0, match.start()) and text.startswith("/", match.end())
        if technology and not is_folder and (not is_word or _is_a_name(match, technology)):
            found.append(Mention(technology, *match.span()))
    return tuple(found)


def _is_a_name(match: re.Match[str], technology: Technology) -> bool:
    before, after = match.string[: match.start()], match.string[match.end() :]
    is_capitalised = match[0] == technology.name and (bool(before) or not after.strip(". ") or match[0].isupper())
    is_used = _AS_A_NAME.search(before[-12:]) and _AFTER_A_NAME.match(after)
    return bool(is_capitalised or is_used or before.endswith("`") or _A_PRODUCT.match(after))
