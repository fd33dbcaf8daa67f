# What the map of a repository is made from.

# Folders that are no part of the product, and those that only test it.
aside:
  whole:
    - '(?i)[._].*|node_modules|public|static|patches|migrations|locales?|scripts?|(.*[-_])?docs?|website|www'
    - '(.*[-_.])?(examples?|samples?|demos?|playgrounds?|bench\w*|fuzz|fixtures?|testdata|vendor(ed)?|third.?party)([-_].*)?'
  match: examples
  miss: exams
tests: {search: '(?i)(^|[-_./])(tests?|testing|spec|e2e)($|[-_./])', match: app-tests, miss: contests}

# A README's or guide's section that may list folders, and the column of a table that says what each is.
layout_heading:
  search: '(?i)structure|layout|architecture|director(y|ies)|folders|organi[sz]|packages|crates|modules|code ?(base|map)|what.s (here|inside)'
  match: Project structure
  miss: Usage
describing_column: {search: '(?i)descri|purpose|responsib|what|role|content|summary|about', match: Purpose, miss: Version}

# A description with no words but these and the folder's own name says nothing.
empty_words: [a, all, an, and, code, contains, core, directory, file, files, folder, for, here, implementation, is, its,
  library, main, module, of, package, part, project, source, sources, the, this]

# An opening that is about the README itself, or that a project generator left.
no_description:
  search: '(?i)^this (document|file|guide|page|readme)\b|\b(generated|created|scaffolded) (with|using)\b|^this website is built\b'
  match: This project was generated with Angular CLI
  miss: This package holds the generated client

# A manifest's description as a project generator left it.
placeholder:
  start: '(?i)add your desc|todo|a new .* project|a short desc|the skeleton app|the \S+ (project|package)\.?$'
  match: Add your description here
  miss: A project planner

# The top folders that are one half of an application.
halves: [frontend, backend, client, server, web]

# What a package is, by the first rule that fits. One of the package's `files` must exist, and match any `search`.
roles:
  - {files: [src/main/AndroidManifest.xml], search: 'hardware\.type\.watch"(?![^>]*"false")', says: Wear OS app, match: 'android.hardware.type.watch" />', miss: 'hardware.type.watch" android:required="false"'}
  - {files: [src/main/AndroidManifest.xml], search: 'hardware\.type\.automotive"(?![^>]*"false")', says: Android Automotive app, match: 'android.hardware.type.automotive" />', miss: hardware.camera}
  - {files: &gradle [build.gradle.kts, build.gradle], search: '^(?!.*apply false).*android\.application\b|^\s*applicationId\b', says: Android app, match: 'id("com.android.application")', miss: 'id("com.android.application") apply false'}
  - {files: *gradle, search: '^(?!.*apply false).*android\.(library|feature)\b', says: Android library, match: 'id("com.android.library")', miss: 'id("java-library")'}
  - {files: *gradle, search: '`kotlin-dsl`|java-gradle-plugin', says: Gradle plugins, match: '`kotlin-dsl`', miss: 'kotlin("jvm")'}
  - {files: *gradle, search: 'lint[.-]api', says: Custom Android Lint rules, match: libs.lint.api, miss: ktlint}
  - {files: [pom.xml, build.gradle.kts, build.gradle], search: 'spring-boot-maven-plugin|(id\W+org\.springframework\.boot["'']|plugins\.spring\.?[bB]oot\))(?!.*apply false)', says: Spring Boot application, match: 'id("org.springframework.boot")', miss: spring-boot-starter}
  - {files: ['*.csproj'], search: 'Sdk="Microsoft\.NET\.Sdk\.Web"', says: ASP.NET Core service, match: 'Sdk="Microsoft.NET.Sdk.Web"', miss: 'Sdk="Microsoft.NET.Sdk"'}
  - {files: ['*.csproj'], search: 'Sdk\.Worker"', says: .NET worker service, match: 'Microsoft.NET.Sdk.Worker"', miss: Worker.cs}
  - {files: ['*.csproj'], search: 'Sdk\.BlazorWebAssembly"', says: Blazor app, match: 'Microsoft.NET.Sdk.BlazorWebAssembly"', miss: Blazor.cs}
  - {files: ['*.csproj'], search: '<UseMaui>true', says: .NET MAUI app, match: <UseMaui>true, miss: <UseMaui>false}
  - {files: ['*.csproj'], search: 'Include="[\w.]*EntityFrameworkCore\.(SqlServer|Sqlite|PostgreSQL|MySql)"', says: Data access with Entity Framework Core, match: 'Include="Microsoft.EntityFrameworkCore.Sqlite"', miss: 'Include="Dapper"'}
  - {files: ['docusaurus.config.*'], says: Docusaurus site}
  - {files: ['next.config.*'], says: Next.js app}
  - {files: ['nuxt.config.*'], says: Nuxt app}
  - {files: ['astro.config.*'], says: Astro site}
  - {files: ['react-router.config.*'], says: React Router app}
  - {files: [src/app.html], says: SvelteKit app}
  - {files: [angular.json], says: Angular app}
  - {files: [nest-cli.json], says: NestJS server}
  - {files: ['stencil.config.*'], says: Stencil web components}
  - {files: [eas.json, 'metro.config.*'], says: React Native app}
  - {files: [tauri.conf.json, src-tauri/tauri.conf.json], says: Tauri desktop app}
  - {files: ['electron-builder.*', 'electron.vite.config.*'], says: Electron desktop app}
  - {files: [manifest.json, src/manifest.json], search: '"manifest_version"', says: WebExtension, match: '"manifest_version": 3', miss: '"start_url": "/"'}
  - {files: [lib/main.dart], search: '\brunApp\(', says: Flutter app, match: runApp(App()), miss: main()}
  - {files: [manage.py], says: Django project}
  - {files: [config/application.rb], says: Rails app}
  - {files: [artisan], says: Laravel app}
  - {files: [pyproject.toml, requirements.txt], search: '^(dependencies = \[([^\]]|\]["<>=~])*?")?fastapi\b', says: FastAPI service, match: 'dependencies = ["fastapi"]', miss: 'dev = ["fastapi"]'}
  - {files: [package.json], search: '"dependencies":[^}]*"hono"', says: HTTP API on Hono, match: '"dependencies": {"hono"', miss: '"dependencies": {}, "hono"'}
  - {files: [package.json], search: '"dependencies":[^}]*"express"', says: HTTP server on Express, match: '"dependencies": {"express"', miss: '"devDependencies": {"express"'}
  - {files: [package.json], search: '"dependencies":[^}]*"fastify"', says: HTTP server on Fastify, match: '"dependencies": {"fastify"', miss: '"devDependencies": {"fastify"'}
  - {files: [Cargo.toml], search: '^(axum|actix-web)\b', says: HTTP server in Rust, match: 'axum = "0.8"', miss: '# axum'}
  - {files: [go.mod], search: '^(require |\t)github\.com/(labstack/echo|gin-gonic/gin|go-chi/chi|gofiber/fiber)(/v\d+)? \S+$', says: HTTP server in Go, match: require github.com/go-chi/chi/v5 v5.0.0, miss: require github.com/go-chi/chi/v5 v5.0.0 // indirect}
  - {files: [mix.exs], search: '\{:phoenix,', says: Elixir code on Phoenix, match: '{:phoenix, "~> 1.7"}', miss: '{:phoenix_pubsub, "~> 2"}'}
  - {files: [src/main.rs], says: Rust program}
  - {files: [main.go], says: Go program}
  - {files: ['drizzle.config.*'], says: Database schema and migrations (Drizzle)}
  - {files: [schema.prisma, prisma/schema.prisma, 'prisma.config.*'], says: Database schema and migrations (Prisma)}
  - {files: [src/main.tsx, src/main.jsx, src/index.tsx, src/index.jsx], search: 'createRoot\(|ReactDOM\.render\(', says: React app, match: createRoot(root), miss: export default}
  - {files: [src/main.ts, src/main.js], search: 'createApp\(', says: Vue app, match: createApp(App), miss: create()}
  - {files: [package.json], search: '"dependencies":[^}]*"vue"', says: Front-end code on Vue, match: '"dependencies": {"vue"', miss: '"devDependencies": {"vue"'}
  - {files: [pubspec.yaml], search: '^ +sdk: flutter', says: Flutter package, match: '    sdk: flutter', miss: '  sdk: ^3.0.0'}
  - {files: [pubspec.yaml], says: Dart package}
# A package named as tests is one of these, whatever else it depends on.
test_roles:
  - {files: ['playwright.config.*'], says: End-to-end tests (Playwright)}
  - {files: ['cypress.config.*'], says: End-to-end tests (Cypress)}
  - {files: *gradle, search: '^\s*(api|implementation)\b.*junit', says: Shared helpers for tests, match: api(libs.junit), miss: testImplementation(libs.junit)}

# Folders and files that a framework gives a role, by how their path ends: words that one of the files there must
# hold, then the role. Those that every project of the framework has, such as controllers, tell an agent nothing.
conventions:
  app/models: {ApplicationRecord: Active Record models}
  app/components: {'ViewComponent::': ViewComponents, 'Phlex::': Phlex components}
  app/javascript: {'@hotwired/stimulus': Stimulus controllers and other browser code, 'from "react"': React code, "from 'react'": React code}
  app/services: {'def call': Service objects}
  controllers/api: {'Api::': API controllers, 'module Api': API controllers, 'Web, :controller': API controllers}
  Controllers/Api: {'namespace App\Http': API controllers}
  src/API: &symfony_api {'Route(': API controllers}
  src/Api: *symfony_api
  Controllers: {'Microsoft.AspNetCore.Mvc': ASP.NET Core controllers}
  Endpoints: {'IEndpointRouteBuilder': ASP.NET Core endpoints}
  app/api: {'next/server': API route handlers (Next.js), APIRouter: FastAPI routes}
  pages/api: {NextApiRe: API routes (Next.js)}
  src/routes: {'$app/': SvelteKit routes, createFileRoute: Routes (TanStack Router), APIRouter: FastAPI routes, 'express.Router': Express routes, axum: HTTP routes (axum)}
  actions: {'"use server"': Server actions, "'use server'": Server actions}
  components/ui: {'@radix-ui': Base UI components (Radix), bits-ui: Base UI components (Bits UI), reka-ui: Base UI components (Reka UI)}
  stores: &stores {pinia: Pinia stores, zustand: Zustand stores, svelte/store: Svelte stores, mobx: MobX stores}
  providers: &riverpod {riverpod: Riverpod providers}
  lib/pages: &screens {'package:flutter/': Flutter screens}
  lib/screens: *screens
  lib/widgets: {'package:flutter/': Flutter widgets}
  queues: &jobs {bullmq: Job queues (BullMQ), Oban.Worker: Oban workers, celery: Celery tasks, dramatiq: Dramatiq tasks, 'from rq': RQ jobs, BackgroundJob: Background jobs}
  workers: *jobs
  worker: *jobs
  jobs: *jobs
  tasks: *jobs
  endpoints: {APIRouter: FastAPI routes}
  handlers: &go_handlers {http.ResponseWriter: HTTP handlers, gin.Context: HTTP handlers (Gin), echo.Context: HTTP handlers (Echo), fiber.Ctx: HTTP handlers (Fiber)}
  handler: *go_handlers
  internal/services: &go_services {'Service struct': Service types}
  internal/service: *go_services
  email/templates: {'{% extends': Email templates}
  app/jobs: {ApplicationJob: Active Job jobs}
  app/workers: {'Sidekiq::': Sidekiq workers}
  app/policies: {ApplicationPolicy: Authorization policies}
  app/serializers: {Serializer: API serializers}
  app/graphql: {'GraphQL::': The GraphQL schema}
  app/Models: {Eloquent: Eloquent models}
  app/Actions: {'namespace App\Actions': Action classes}
  app/Services: {'namespace App\Services': Service classes}
  app/Livewire: {'Livewire\Component': Livewire components}
  app/Filament: {'use Filament\': Filament panels}
  app/Jobs: {ShouldQueue: Queued jobs}
  app/Policies: {'namespace App\Policies': Authorization policies}
  resources/js: {'@inertiajs': The Inertia front end}
  src/Entity: {'Doctrine\ORM': Doctrine entities}
  helpers: {"<?php": PHP helpers}
  live: {':live_view': Phoenix LiveViews}
  templates: {'{% extends': Page templates}
  routes: {APIRouter: FastAPI routes, Blueprint: Flask blueprints, 'express.Router': Express routes}
  routers: {APIRouter: FastAPI routes, '@trpc/server': tRPC routers}
  models: {sqlalchemy: SQLAlchemy models, sequelize: Sequelize models, mongoose: Mongoose models, sqlmodel: SQLModel models, django.db: Django models, 'gorm:"': GORM models, 'xorm:"': XORM models}
  schema: {pydantic: Pydantic schemas}
  schemas: {pydantic: Pydantic schemas}
  server: &go_http {labstack/echo: HTTP server (Echo), gin-gonic/gin: HTTP server (Gin), go-chi/chi: HTTP server (chi), gofiber/fiber: HTTP server (Fiber)}
  api: {<<: *go_http, APIRouter: FastAPI routes, rest_framework: REST API (Django REST framework), http.ResponseWriter: HTTP handlers of the API}
  ui: {http.ResponseWriter: HTTP handlers of the web interface}
  template: {'"html/template"': Page templates}
  store: &go_sql {'"database/sql"': Database access, gorm.io/gorm: Database access (GORM), jackc/pgx: Database access (pgx)}
  repository: *go_sql
  storage: *go_sql
  persistence: *go_sql
  cmd: {spf13/cobra: The command line (Cobra), urfave/cli: The command line (urfave/cli)}
  cli: {'"flag"': The command line}
  alembic: {'from alembic': Alembic migrations}
  proto: {'syntax = "proto': Protocol Buffers definitions}
  factories: {'import factory': Test factories (factory_boy), 'from factory': Test factories (factory_boy), FactoryBot: Test factories (FactoryBot)}
  Browser: {DuskTestCase: Browser tests (Dusk), ' visit(': Browser tests (Pest)}
  tests_e2e: &browser {playwright: End-to-end tests (Playwright)}
  e2e: *browser
  tests/cases.py: {'TestCase': Base classes for tests}
  tests/base.py: {'webdriver': Base classes for browser tests, 'TestCase': Base classes for tests}

# A folder holds one folder for each feature, if several in it have one of the `files`. The last rule that fits counts.
features:
  - {files: [router.py, routes.py, endpoints.py], says: 'A package for each feature, with its own routes'}
  - {files: [apps.py, migrations/0001_initial.py], says: The Django apps}

# A bundler's config, which names the folder that it builds from.
bundler: {whole: '(webpack|vite|rspack|rollup)\.config\.\w+', match: vite.config.ts, miss: vitest.config.ts}
bundled_folders: [assets, frontend, client]
