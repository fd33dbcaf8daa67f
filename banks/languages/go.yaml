# Go. README.md explains the keys.

order: 4
suffixes: [.go]
names:
  Go: {suffixes: [.go], word: true, aliases: [golang]}
manifests: [go.mod]
toolchain: [go]
task_words: [go]

tools:
  install: [go mod download]
  build: [go build]
  test: [go test, gotestsum, ginkgo, richgo test]
  lint: [golangci-lint run, golangci-lint, go vet, staticcheck, revive]
  side_check: [govulncheck, gosec]
  format: [go fmt, golangci-lint fmt]
  format_check: [gofmt, gofumpt, goimports, golines]
  generate: [go generate, sqlc generate, mockery, controller-gen, templ generate]
  publish: [goreleaser release]
  other: [go install, go mod, go get]
launchers: {go tool: []}
task_runners:
  mage: {runner: mage, folder_option: -d, flags: -v -debug}

test_files: ['*_test.go']
test_programs: [go test, gotestsum, ginkgo]

runtimes:
  Go:
    oldest:
      - {file: go.mod, search: '^go {{version}}', match: go 1.22, miss: toolchain go1.22}
    is_checked: true

definitions:
  - start:
      - 'func (?:\([^)\n]*\) )?{{name}}|(?:type|const|var) {{name}}|\t([A-Z]\w*+)(?: +[\w.]+)? += '
      - '\t{{name}} +(?:struct|interface) \{'
    match: 'func (s *Shelf) Lend() {'
    miss: Lend()
listed_dependencies:
  - file: go.mod
    search: '^(?:require)?[ \t]+(\S+) v\S+$'
    match: require gorm.io/gorm v1.25.0
    miss: require gorm.io/gorm v1.25.0 // indirect

entry_points:
  http:
    code:
      - search: '\.(?:HandleFunc|GET|POST)\("(?:[A-Z]+ )?/(?!callback|debug|metrics|health)'
        match: 'mux.HandleFunc("GET /books", list)'
        miss: 'mux.HandleFunc("/health", ok)'
      - search: '\.(?:Get|Post)\("/[^"\n]*", [\w.(]+\)+$'
        match: 'r.Get("/books", list)'
        miss: 'client.Get("/books")'
        only_in: {search: '(?i)api|rout|server|handler', match: routes.go, miss: client.go}

stores:
  postgresql:
    - search: '"(?:github\.com/)?(?:jackc/pgx|lib/pq|gorm\.io/driver/postgres)[^"\n]*"$'
      match: '"github.com/jackc/pgx/v5"'
      miss: '"net/http"'
  mysql:
    - search: '"(?:github\.com/)?(?:go-sql-driver/mysql|gorm\.io/driver/mysql)[^"\n]*"$'
      match: '"github.com/go-sql-driver/mysql"'
      miss: '"database/sql"'
  sqlite:
    - search: '"(?:github\.com/)?(?:\w+/go-sqlite3|modernc\.org/sqlite|gorm\.io/driver/sqlite)[^"\n]*"$'
      match: '"modernc.org/sqlite"'
      miss: '"database/sql"'
  gorm:
    - {search: '"(?:github\.com/)?(?:gorm\.io/gorm)[^"\n]*"$', match: '"gorm.io/gorm"', miss: '"gorm.io/datatypes"'}
  mongodb:
    - search: '"(?:github\.com/)?(?:go\.mongodb\.org/mongo-driver)[^"\n]*"$'
      match: '"go.mongodb.org/mongo-driver/mongo"'
      miss: '"net/http"'
  redis:
    - search: '"(?:github\.com/)?(?:redis/go-redis|go-redis/redis|gomodule/redigo|redis/rueidis)[^"\n]*"$'
      match: '"github.com/redis/go-redis/v9"'
      miss: '"net/http"'
  memcached:
    - search: '"(?:github\.com/)?(?:bradfitz/gomemcache)[^"\n]*"$'
      match: '"github.com/bradfitz/gomemcache/memcache"'
      miss: '"net/http"'
  bolt:
    - search: '"(?:github\.com/)?(?:go\.etcd\.io/bbolt|boltdb/bolt)[^"\n]*"$'
      match: '"go.etcd.io/bbolt"'
      miss: '"go.etcd.io/etcd"'
  object-store:
    - search: '"(?:github\.com/)?(?:aws/aws-sdk-go(?:-v2)?/service/s3|minio/minio-go)[^"\n]*"$'
      match: '"github.com/minio/minio-go/v7"'
      miss: '"github.com/aws/aws-sdk-go/service/sqs"'
writes_file: {search: 'os\.WriteFile\(', match: 'os.WriteFile(path, data, 0o600)', miss: os.ReadFile(path)}

stacks:
  Go:
    names: go|golang
    implied_by: gin|cobra
    ecosystem: go
    native: Go
    steps:
      build: go build ./...
      format: "! gofmt -l . | grep ."
      lint: go vet ./...
      test: go test ./...
      dev: go run .
    variants:
      golangci-lint: {lint: golangci-lint run}
