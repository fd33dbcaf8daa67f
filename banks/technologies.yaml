# The technologies that groundrules knows by name. evidence/technologies.py reads this file.
#
# aliases  other names for it; case never matters
# word     the name is also an ordinary word, so it counts only where it is written as a name
# drivers  packages that show its use in a manifest, besides its names
# images   words for it in the name of a container image; these are the services that tests may need

# The members of a family do the same job, so choosing one passes over the others.
# The family `language` is made of the `names` in banks/languages/.
families:
  database:
    PostgreSQL: {aliases: [postgres], drivers: [psycopg, asyncpg, pg, pgx, npgsql], images: [postgres, postgresql, postgis, pgvector]}
    MySQL: {aliases: [mariadb], drivers: [pymysql, mysqlclient, mysql2], images: [mysql, mariadb]}
    SQLite: {aliases: [sqlite3], drivers: [rusqlite, aiosqlite]}
    MongoDB: {aliases: [mongo], drivers: [pymongo, mongoose, motor], images: [mongo, mongodb]}
    DynamoDB:
    Cassandra:
    CouchDB:
    Firestore:
    SQL Server: {aliases: [mssql]}
    Neo4j:
    DuckDB:
  cache:
    Redis: {drivers: [ioredis], images: [redis, valkey]}
    Memcached: {aliases: [memcache], drivers: [pymemcache], images: [memcached]}
  message broker:
    Kafka: {drivers: [kafkajs], images: [kafka]}
    RabbitMQ: {drivers: [pika, amqplib], images: [rabbitmq]}
    SQS:
    NATS:
    ActiveMQ:
    Pulsar: {word: true}
  search engine:
    Elasticsearch: {images: [elasticsearch, opensearch]}
    OpenSearch:
    Solr:
    Meilisearch:
    Algolia:
    Typesense:
  API style:
    REST: {word: true, aliases: [restful]}
    GraphQL:
    gRPC: {drivers: [grpcio]}
    SOAP: {word: true}
    tRPC:
  format:
    JSON:
    YAML: {aliases: [yml]}
    TOML:
    XML:
    CSV:
    INI:
    Protobuf: {aliases: [protocol buffers]}
    Avro:
    Parquet:
    MessagePack: {aliases: [msgpack]}
  markup:
    Markdown:
    reStructuredText:
    AsciiDoc:
  time zone:
    UTC:
    local time:
  sign-in:
    JWT: {aliases: [jwts]}
    session cookies: {aliases: [server-side sessions, cookie sessions]}
  password hash:
    argon2: {aliases: [argon2id]}
    bcrypt: {drivers: [bcryptjs]}
    scrypt:
    PBKDF2:
  letter case:
    snake_case: {aliases: [snake case]}
    camelCase: {aliases: [camel case]}
    PascalCase: {aliases: [pascal case]}
    kebab-case: {aliases: [kebab case]}
  cloud:
    AWS:
    Azure:
    GCP: {aliases: [google cloud]}
    Heroku:
    Vercel:
    Netlify:
  CI service:
    GitHub Actions:
    CircleCI:
    Jenkins:
    GitLab CI:
    Travis:
  provisioning tool:
    Terraform:
    Pulumi:
    CloudFormation:
  payment service:
    Stripe: {word: true}
    PayPal:
    Braintree:
    Adyen:
  JavaScript package manager:
    npm:
    pnpm:
    Yarn:
    Bun: {word: true}
  Python package manager:
    pip:
    uv:
    Poetry: {word: true}
    Pipenv:
    PDM:
    conda:
  JVM build tool:
    Maven: {aliases: [mvn]}
    Gradle: {aliases: [gradlew]}
    sbt:
  JavaScript test framework:
    Jest:
    Vitest:
    Mocha:
    Jasmine:
    AVA: {word: true}
  Python test framework:
    pytest:
    unittest:
    nose2: {aliases: [nosetests]}
  Ruby test framework:
    RSpec:
    Minitest:
  JVM test framework:
    JUnit:
    TestNG:
    Spock: {word: true}
  .NET test framework:
    xUnit:
    NUnit:
    MSTest:
  PHP test framework:
    PHPUnit:
    Pest: {word: true}
  browser test framework:
    Playwright:
    Cypress:
    Selenium:
    Puppeteer:
  bundler:
    webpack:
    Vite:
    Parcel: {word: true}
  interface library:
    React: {word: true}
    Vue:
    Angular: {word: true}
    Svelte:
    jQuery:
    htmx:
  state library:
    Redux:
    Zustand:
    MobX:
    Recoil: {word: true}
    Jotai:
  styling library:
    Tailwind: {aliases: [tailwindcss]}
    Bootstrap: {word: true}
    styled-components:
    Sass: {aliases: [scss]}
  Python web library:
    Django:
    Flask:
    FastAPI:
  JavaScript web library:
    Express: {word: true}
    Fastify:
    Koa:
    NestJS:
    Hono:
  Python HTTP library:
    Requests: {word: true}
    httpx:
    aiohttp:
  JavaScript HTTP library:
    axios:
    Fetch: {word: true}
    superagent:
  Python database library:
    SQLAlchemy:
    Peewee:
  JavaScript database library:
    Prisma:
    TypeORM:
    Sequelize:
    Drizzle: {word: true}
    Knex:
  command-line library:
    argparse:
    Click: {word: true}
    Typer:
    docopt:
  date library:
    Moment: {word: true, aliases: [moment.js, momentjs]}
    date-fns:
    Day.js: {aliases: [dayjs]}
    Luxon:
  data frame library:
    pandas:
    Polars:
  validation library:
    Zod:
    Yup: {word: true}
    Joi:
    Valibot:
  task queue library:
    Celery:
    Dramatiq:
    RQ: {word: true}

# One project uses several members of these side by side, so a choice holds only for the thing that it was made for.
side_by_side: [format, markup, language, time zone, letter case]

# Nobody lists members of these when asked for a project's stack.
outside_the_stack: [format, markup, time zone, API style, sign-in]

# Parts of a stack that compete with nothing above. Here a `word` counts only with its capital.
others:
  Node.js: {aliases: [nodejs]}
  Next.js: {aliases: [nextjs]}
  Nuxt: {aliases: [nuxt.js]}
  Vue.js:
  React.js:
  Express.js:
  Nest.js:
  Three.js:
  D3.js:
  Chart.js:
  SvelteKit:
  Deno:
  React Native:
  Ruby on Rails:
  Laravel:
  Symfony:
  Spring Boot:
  ASP.NET: {aliases: [asp.net core]}
  .NET:
  C++:
  SwiftUI:
  Jetpack Compose:
  Tauri:
  Docker: {aliases: [docker compose]}
  Kubernetes:
  Supabase:
  Firebase:
  Cloudflare: {aliases: [cloudflare workers, cloudflare pages]}
  Tailwind CSS:
  shadcn: {aliases: [shadcn/ui]}
  PyTorch:
  TensorFlow:
  NumPy:
  LangChain:
  Streamlit:
  Pydantic:
  HTML: {aliases: [html5]}
  CSS: {aliases: [css3]}
  WebAssembly:
  Haskell:
  Clojure:
  Lua:
  Godot:
  nginx:
  FFmpeg:
  Auth0:
  WordPress:
  Axum:
  Tokio:
  Jupyter:
  Node: {word: true}
  Rails: {word: true}
  Flutter: {word: true}
  Dart: {word: true}
  Electron: {word: true}
  Expo: {word: true}
  Astro: {word: true}
  Remix: {word: true}
  Phoenix: {word: true}
  Unity: {word: true}
  Textual: {word: true}
  Gin: {word: true}
  Bash: {word: true}
  ClickHouse: {images: [clickhouse]}
  MinIO: {images: [minio]}

# What a runtime dependency makes of a project. The first that the project has describes it.
architectures:
  next: Next.js app
  nuxt: Nuxt app
  "@sveltejs/kit": SvelteKit app
  astro: Astro site
  "@nestjs/core": NestJS API
  "@angular/core": Angular app
  react-native: React Native app
  express: Express API
  fastify: Fastify API
  hono: Hono API
  react-dom: React app
  vue: Vue app
  django: Django app
  fastapi: FastAPI service
  flask: Flask app
  textual: Textual terminal app
  rails: Rails app
  sinatra: Sinatra app
  laravel/framework: Laravel app
  symfony/framework-bundle: Symfony app
  phoenix: Phoenix app
  spring-boot-starter-web: Spring Boot service
  flutter: Flutter project
  axum: Axum service
  actix-web: Actix service
  github.com/gin-gonic/gin: Gin API
  click: Command-line tool
  typer: Command-line tool
  commander: Command-line tool
  yargs: Command-line tool
  clap: Command-line tool
  github.com/spf13/cobra: Command-line tool

# The dependencies that `scan` lists as key tools, by the job that they do.
key_tools:
  tests:
    jest: Jest
    vitest: Vitest
    mocha: Mocha
    pytest: pytest
    rspec: RSpec
    rspec-rails: RSpec
    pestphp/pest: Pest
    phpunit/phpunit: PHPUnit
    junit-jupiter: JUnit
    github.com/stretchr/testify: testify
  browser tests:
    "@playwright/test": Playwright
    cypress: Cypress
  styling:
    tailwindcss: Tailwind
    styled-components: styled-components
    sass: Sass
  the database:
    prisma: Prisma
    drizzle-orm: Drizzle
    mongoose: Mongoose
    sqlalchemy: SQLAlchemy
    ecto_sql: Ecto
    sqlx: SQLx
    diesel: Diesel
    gorm.io/gorm: GORM
  validation:
    zod: Zod
    pydantic: Pydantic
  bundling:
    vite: Vite
    webpack: webpack
  linting:
    eslint: ESLint
    "@biomejs/biome": Biome
    ruff: Ruff
    rubocop: RuboCop
