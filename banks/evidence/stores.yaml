# The stores that a project may keep its data in. A key is stored as an answer, so it never changes.
# How a store shows in source code is under `stores` in each file of banks/languages/.
#
# packages    the runtime dependencies that mean it is used: a list of names, or a rule
# files       the paths that belong to it
# technology  its entry in banks/technologies.yaml, whose `images` are words for it
# words       further words for it in a container image, a database setting or a file's name
# written_by  it is used if a file with such a path writes to the disk

sql_engines:
  postgresql:
    label: PostgreSQL
    packages:
      whole:
        - 'pg|postgres(ql)?|pg-promise|@vercel/postgres|@neondatabase/serverless|psycopg2?(-binary)?|asyncpg'
        - 'postgrex|tokio-postgres|npgsql(\..*)?|r2dbc-postgresql|ext-(pdo_)?pgsql|postgres-nio'
      match: psycopg2-binary
      miss: pgp
    technology: PostgreSQL
    words: [pgsql]
  mysql:
    label: MySQL
    packages:
      whole:
        - 'mysql2?|mariadb(-java-client)?|mysqlclient|pymysql|aiomysql|mysql-connector-\w+|myxql|mysqlconnector'
        - 'trilogy|ext-(pdo_mysql|mysqli)|pomelo\.entityframeworkcore\.mysql'
      match: mysql2
      miss: mysql-mock
    technology: MySQL
    words: [mysql2]
  sqlite:
    label: SQLite
    packages:
      whole:
        - '(better-)?sqlite3?|@libsql/client|expo-sqlite|aiosqlite|rusqlite|sqlite-jdbc|ecto_sqlite3|sqflite'
        - 'grdb\.swift|sqlite\.swift|microsoft\.(data|entityframeworkcore)\.sqlite|drift'
      match: better-sqlite3
      miss: sqlite-utils
    words: [sqlite, sqlite3]
  sqlserver:
    label: SQL Server
    packages: {whole: 'mssql(-jdbc)?|microsoft\.entityframeworkcore\.sqlserver', match: mssql, miss: mssql-cli}
    words: [mssql, sqlserver]

# Each stands between the code and whichever SQL engine there is.
mappers:
  prisma:
    label: Prisma
    packages: ['@prisma/client']
    files: {path_end: '\.prisma', match: db/schema.prisma, miss: prisma.md}
  drizzle:
    label: Drizzle
    packages: [drizzle-orm]
    files: {path_end: '(db|drizzle)/schema(\.ts|/.*)', match: src/db/schema.ts, miss: src/schema.ts}
  typeorm:
    label: TypeORM
    packages: [typeorm]
    files: {path_end: '\.entity\.ts', match: book.entity.ts, miss: book.ts}
  sequelize:
    label: Sequelize
    packages: [sequelize]
    files: {path_end: 'models/.*\.[jt]s', match: models/book.js, miss: models.md}
  knex: {label: Knex, packages: [knex]}
  kysely: {label: Kysely, packages: [kysely]}
  django: {label: Django models}
  sqlmodel:
    label: SQLModel
    packages: [sqlmodel]
    files: {path_end: 'models(\.py|/.*)', match: app/models.py, miss: app/views.py}
  sqlalchemy:
    label: SQLAlchemy
    packages: {whole: '(flask-)?sqlalchemy', match: flask-sqlalchemy, miss: sqlalchemy-stubs}
    files: {path_end: '(models|database|db)(\.py|/.*\.py)', match: app/db.py, miss: app/mongodb.py}
  activerecord:
    label: Active Record
    packages: [activerecord]
    files: {path_end: 'db/schema\.rb', match: db/schema.rb, miss: lib/schema.rb}
  eloquent: {label: Eloquent}
  doctrine:
    label: Doctrine
    packages: [doctrine/orm]
    files: {path_end: 'Entity/.*\.php', match: src/Entity/Book.php, miss: src/Book.php}
  ecto:
    label: Ecto
    packages: [ecto_sql]
    files: {path_end: 'repo\.ex', match: lib/repo.ex, miss: lib/report.ex}
  efcore:
    label: Entity Framework
    packages: {whole: '.*entityframeworkcore(\..*)?', match: microsoft.entityframeworkcore, miss: dapper}
    files: {path_end: '\w*DbContext\.cs', match: ShelfDbContext.cs, miss: HttpContext.cs}
  jpa:
    label: JPA
    packages:
      whole: 'spring-boot-starter-data-jpa|hibernate-core|quarkus-hibernate-orm.*'
      match: hibernate-core
      miss: hibernate-validator
  room:
    label: Room
    files: {path_end: dao/.*, match: dao/BookDao.kt, miss: ui/Book.kt}
  drift: {label: Drift, packages: [drift]}
  gorm: {label: GORM}
  diesel:
    label: Diesel
    packages: [diesel]
    files: {path_end: 'schema\.rs', match: src/schema.rs, miss: src/main.rs}
  seaorm: {label: SeaORM, packages: [sea-orm]}
  sqlx: {label: SQLx, packages: [sqlx]}

# Everything else.
others:
  mongodb:
    label: MongoDB
    packages:
      whole:
        - 'mongo(db|ose|id|engine)|pymongo|motor|beanie|mongodb[./-](driver.*|mongodb)'
        - spring-boot-starter-data-mongodb
      match: mongoose
      miss: mongomock
    technology: MongoDB
  redis:
    label: Redis
    packages:
      whole:
        - '(io|aio|django-|@upstash/)?redis|valkey|redix|jedis|lettuce-core|predis/predis|stackexchange\.redis'
        - spring-boot-starter-data-redis
      match: ioredis
      miss: fakeredis
    technology: Redis
  dynamodb:
    label: DynamoDB
    packages:
      whole: '@aws-sdk/(client|lib)-dynamodb|(aws-sdk-|awssdk\.)?dynamodb(v2)?|pynamodb'
      match: '@aws-sdk/client-dynamodb'
      miss: '@aws-sdk/client-sqs'
  firestore:
    label: Firestore
    packages:
      whole: '(@google-cloud/|google-cloud-|cloud_|firebase-)firestore'
      match: cloud_firestore
      miss: firebase
  elasticsearch:
    label: Elasticsearch
    packages: {whole: '(@elastic/|elasticsearch/)?elasticsearch', match: '@elastic/elasticsearch', miss: elastic-apm}
    words: [elasticsearch]
  clickhouse:
    label: ClickHouse
    packages: {whole: '@clickhouse/client|clickhouse(-connect|-driver)?', match: clickhouse-connect, miss: click}
    technology: ClickHouse
  memcached: {label: Memcached, packages: [pymemcache, pylibmc, dalli, memjs], technology: Memcached}
  deno-kv: {label: Deno KV}
  bolt: {label: A Bolt database}
  rocksdb:
    label: RocksDB
    packages: {whole: 'rocksdb(jni)?', match: rocksdbjni, miss: luarocks}
  core-data: {label: Core Data}
  swiftdata: {label: SwiftData}
  object-store:
    label: An object store
    packages:
      whole:
        - '@aws-sdk/client-s3|aws-sdk-s3|awssdk\.s3|minio|@google-cloud/storage|google-cloud-storage'
        - '@vercel/blob|@?azure[/.-]storage[.-]blobs?|ex_aws_s3|league/flysystem-aws-s3-v3'
      match: '@aws-sdk/client-s3'
      miss: '@aws-sdk/client-sqs'
    technology: MinIO
  redux:
    label: The Redux store
    packages: [redux, '@reduxjs/toolkit']
    files: {path_end: '(store|redux|slices|reducers)(\.[jt]s|/.*)', match: src/slices/books.ts, miss: src/restore.ts}
  zustand:
    label: The Zustand store
    packages: [zustand]
    files: {path_end: 'stores?(\.[jt]s|/.*)', match: src/store.ts, miss: src/restore.ts}
  pinia:
    label: The Pinia stores
    packages: [pinia]
    files: {path_end: stores/.*, match: src/stores/books.ts, miss: src/books.ts}
  vuex:
    label: The Vuex store
    packages: [vuex]
    files: {path_end: store/.*, match: src/store/books.js, miss: src/books.js}
  jotai:
    label: Jotai atoms
    packages: [jotai]
    files: {path_end: 'atoms(\.[jt]s|/.*)', match: src/atoms.ts, miss: src/atom.ts}
  indexeddb: {label: The browser's IndexedDB, packages: [idb, idb-keyval, dexie]}
  localstorage: {label: The browser's localStorage}
  preferences:
    label: The app's saved preferences
    packages:
      whole:
        - 'shared_preferences|@react-native-async-storage/async-storage|electron-store'
        - '(androidx\.)?datastore([.-](preferences|core))?'
      match: shared_preferences
      miss: electron
  settings:
    label: A settings file
    packages: [conf, configstore, confy]
    written_by:
      search: '(?i)(^|/)_?(config(uration)?|settings|preferences)(/[^/]+|\.\w+)$'
      match: src/config.rs
      miss: src/configure.rs
  files:
    label: Files on disk
    written_by:
      search: '(?i)(^|/)_?(state|store|storage|cache|caches|persistence)(/[^/]+|\.\w+)$'
      match: src/cache/disk.py
      miss: src/restore.py

# A numbered migration, and what one says when it changes a table.
migration:
  path_end: '(?:[mM]igrations?|migrate|alembic/versions)/(?:V|Version)?\d[^/\n]*(?:/\w+\.sql)?'
  match: db/migrate/001_books.rb
  miss: docs/migrations/guide.md
schema: # a migration, or a file that migrations or other code are made from
  search: '(^|/)([mM]igrations?|db/migrate|alembic/versions)/|\.(prisma|proto|graphqls?|avsc)$|(^|/)(schema\.(sql|rb)|structure\.sql|(openapi|swagger)\.(ya?ml|json))$'
  match: db/migrate/001_books.rb
  miss: src/migrate.py
changes_tables:
  search: '(?i)(create|alter)[ _]?table|Schema::|CreateModel'
  match: CREATE TABLE books
  miss: renameImports()
