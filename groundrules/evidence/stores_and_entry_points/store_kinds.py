"""The stores that we know, and how each one shows. A new store is one entry here."""

from typing import NamedTuple

from groundrules.evidence.stores_and_entry_points.product import Sign


class Kind(NamedTuple):
    key: str
    label: str
    packages: str = ""  # a pattern for the dependencies that mean it is used
    signs: tuple[Sign, ...] = ()
    word: str = ""  # a pattern for its name in a container image or a database setting
    files: str = ""  # a pattern for the end of the paths that belong to it


def _go(*modules: str) -> Sign:
    return Sign("go", rf'"(?:github\.com/)?(?:{"|".join(modules)})[^"\n]*"$')


_ROOM = Sign("jvm", r"import androidx\.room\.Database\b")

SQL_ENGINES = (
    Kind(
        "postgresql",
        "PostgreSQL",
        r"pg|postgres(ql)?|pg-promise|@vercel/postgres|@neondatabase/serverless|psycopg2?(-binary)?|asyncpg|postgrex"
        r"|tokio-postgres|npgsql(\..*)?|r2dbc-postgresql|ext-(pdo_)?pgsql|postgres-nio",
        (_go("jackc/pgx", "lib/pq", r"gorm\.io/driver/postgres"), Sign("node", 'from "npm:(?:pg|postgres)[@"]')),
        "postgres(ql)?|postgis|pgvector|pgsql",
    ),
    Kind(
        "mysql",
        "MySQL",
        r"mysql2?|mariadb(-java-client)?|mysqlclient|pymysql|aiomysql|mysql-connector-\w+|myxql|mysqlconnector|trilogy"
        r"|ext-(pdo_mysql|mysqli)|pomelo\.entityframeworkcore\.mysql",
        (_go("go-sql-driver/mysql", r"gorm\.io/driver/mysql"),),
        "mysql2?|mariadb",
    ),
    Kind(
        "sqlite",
        "SQLite",
        r"(better-)?sqlite3?|@libsql/client|expo-sqlite|aiosqlite|rusqlite|sqlite-jdbc|ecto_sqlite3|sqflite|grdb\.swift"
        r"|sqlite\.swift|microsoft\.(data|entityframeworkcore)\.sqlite|drift",
        (
            Sign("python", r"import sqlite3\b"),
            Sign("node", r"""from ["'](?:node|bun):sqlite"""),
            _ROOM,
            Sign("swift", r"import SQLite3\b"),
            Sign("c", r"#include [<\"]sqlite3\.h"),
            Sign("zig", r'@cInclude\("sqlite3\.h'),
            _go(r"\w+/go-sqlite3", r"modernc\.org/sqlite", r"gorm\.io/driver/sqlite"),
        ),
        "sqlite3?",
    ),
    Kind("sqlserver", "SQL Server", r"mssql(-jdbc)?|microsoft\.entityframeworkcore\.sqlserver", (), "mssql|sqlserver"),
)

# Each stands between the code and whichever SQL engine there is.
MAPPERS = (
    Kind("prisma", "Prisma", "@prisma/client", files=r"\.prisma"),
    Kind("drizzle", "Drizzle", "drizzle-orm", files=r"(db|drizzle)/schema(\.ts|/.*)"),
    Kind("typeorm", "TypeORM", "typeorm", files=r"\.entity\.ts"),
    Kind("sequelize", "Sequelize", "sequelize", files=r"models/.*\.[jt]s"),
    Kind("knex", "Knex", "knex"),
    Kind("kysely", "Kysely", "kysely"),
    Kind("django", "Django models", signs=(Sign("python", r"\(models\.Model\):"),)),
    Kind("sqlmodel", "SQLModel", "sqlmodel", files=r"models(\.py|/.*)"),
    Kind("sqlalchemy", "SQLAlchemy", "(flask-)?sqlalchemy", files=r"(models|database|db)(\.py|/.*\.py)"),
    Kind(
        "activerecord", "Active Record", "activerecord", (Sign("ruby", "< ApplicationRecord$"),), "", r"db/schema\.rb"
    ),
    Kind("eloquent", "Eloquent", signs=(Sign("php", r"use Illuminate\\Database\\Eloquent\\Model;", "/Models/"),)),
    Kind("doctrine", "Doctrine", "doctrine/orm", files=r"Entity/.*\.php"),
    Kind("ecto", "Ecto", "ecto_sql", files=r"repo\.ex"),
    Kind("efcore", "Entity Framework", r".*entityframeworkcore(\..*)?", files=r"\w*DbContext\.cs"),
    Kind("jpa", "JPA", "spring-boot-starter-data-jpa|hibernate-core|quarkus-hibernate-orm.*"),
    Kind("room", "Room", "", (_ROOM,), files=r"dao/.*"),
    Kind("drift", "Drift", "drift"),
    Kind("gorm", "GORM", signs=(_go(r"gorm\.io/gorm"),)),
    Kind("diesel", "Diesel", "diesel", files=r"schema\.rs"),
    Kind("seaorm", "SeaORM", "sea-orm"),
    Kind("sqlx", "SQLx", "sqlx"),
)

_WRITES = {
    "python": r"\.dump\(|\.write_text\(.*dumps\(",
    "node": r"writeFile(?:Sync)?\(|writeTextFile(?:Sync)?\(",
    "go": r"os\.WriteFile\(",
    "rust": r"fs(?:_err)?::write\(|File::create\(",
    "ruby": r"File\.write\(",
    "php": r"file_put_contents\(",
    "jvm": r"Files\.write(?:String)?\(",
    "dotnet": r"File\.WriteAll",
    "swift": r"\.write\(to:",
    "dart": r"\.writeAsString",
    "elixir": r"File\.write!?\(",
}


def _written_by(names: str) -> tuple[Sign, ...]:
    """A file with one of these names, or directly in such a folder, writes to the disk."""
    return tuple(Sign(language, call, rf"(?i)(^|/)_?({names})(/[^/]+|\.\w+)$") for language, call in _WRITES.items())


OTHER_STORES = (
    Kind(
        "mongodb",
        "MongoDB",
        r"mongo(db|ose|id|engine)|pymongo|motor|beanie|mongodb[./-](driver.*|mongodb)|spring-boot-starter-data-mongodb",
        (_go(r"go\.mongodb\.org/mongo-driver"),),
        "mongo(db)?",
    ),
    Kind(
        "redis",
        "Redis",
        r"(io|aio|django-|@upstash/)?redis|valkey|redix|jedis|lettuce-core|predis/predis|stackexchange\.redis"
        r"|spring-boot-starter-data-redis",
        (
            Sign("node", 'from "(?:npm:(?:io)?redis|jsr:@db/redis)'),
            _go("redis/go-redis", "go-redis/redis", "gomodule/redigo", "redis/rueidis"),
        ),
        "redis|valkey",
    ),
    Kind("dynamodb", "DynamoDB", r"@aws-sdk/(client|lib)-dynamodb|(aws-sdk-|awssdk\.)?dynamodb(v2)?|pynamodb"),
    Kind("firestore", "Firestore", r"(@google-cloud/|google-cloud-|cloud_|firebase-)firestore"),
    Kind("elasticsearch", "Elasticsearch", r"(@elastic/|elasticsearch/)?elasticsearch", word="elasticsearch"),
    Kind("clickhouse", "ClickHouse", r"@clickhouse/client|clickhouse(-connect|-driver)?", word="clickhouse"),
    Kind("memcached", "Memcached", "pymemcache|pylibmc|dalli|memjs", (_go("bradfitz/gomemcache"),), "memcached"),
    Kind("deno-kv", "Deno KV", signs=(Sign("node", r"Deno\.openKv\("),)),
    Kind("bolt", "A Bolt database", signs=(_go(r"go\.etcd\.io/bbolt", "boltdb/bolt"),)),
    Kind("rocksdb", "RocksDB", "rocksdb(jni)?"),
    Kind("core-data", "Core Data", signs=(Sign("swift", r"import CoreData\b"),)),
    Kind("swiftdata", "SwiftData", signs=(Sign("swift", r"import SwiftData\b"),)),
    Kind(
        "object-store",
        "An object store",
        r"@aws-sdk/client-s3|aws-sdk-s3|awssdk\.s3|minio|@google-cloud/storage|google-cloud-storage|@vercel/blob"
        r"|@?azure[/.-]storage[.-]blobs?|ex_aws_s3|league/flysystem-aws-s3-v3",
        (_go("aws/aws-sdk-go(?:-v2)?/service/s3", "minio/minio-go"), Sign("python", r"""boto3\.\w+\(\s*["']s3""")),
        "minio",
    ),
    Kind("redux", "The Redux store", "redux|@reduxjs/toolkit", files=r"(store|redux|slices|reducers)(\.[jt]s|/.*)"),
    Kind("zustand", "The Zustand store", "zustand", files=r"stores?(\.[jt]s|/.*)"),
    Kind("pinia", "The Pinia stores", "pinia", files=r"stores/.*"),
    Kind("vuex", "The Vuex store", "vuex", files=r"store/.*"),
    Kind("jotai", "Jotai atoms", "jotai", files=r"atoms(\.[jt]s|/.*)"),
    Kind("indexeddb", "The browser's IndexedDB", "idb|idb-keyval|dexie", (Sign("node", r"indexedDB\.open\("),)),
    Kind("localstorage", "The browser's localStorage", signs=(Sign("node", r"localStorage\.setItem\("),)),
    Kind(
        "preferences",
        "The app's saved preferences",
        r"shared_preferences|@react-native-async-storage/async-storage|electron-store"
        r"|(androidx\.)?datastore([.-](preferences|core))?",
        (Sign("swift", r"UserDefaults\.standard\.set\(|@AppStorage\("),),
    ),
    Kind("settings", "A settings file", "conf|configstore|confy", _written_by("config(uration)?|settings|preferences")),
    Kind("files", "Files on disk", signs=_written_by("state|store|storage|cache|caches|persistence")),
)
