# Java, Kotlin, Groovy and Scala, under Maven or Gradle. README.md explains the keys.

order: 6
suffixes: [.java, .kt, .groovy, .scala]
other_suffixes: [.kts]
names:
  Java: {suffixes: [.java]}
  Kotlin: {suffixes: [.kt]}
  Scala: {suffixes: [.scala]}
manifests: [pom.xml, build.gradle, build.gradle.kts, settings.gradle, settings.gradle.kts]
task_words: [java]

tools:
  build: [mvn package, mvn install, mvn compile, gradle build, gradle assemble*]
  serve: ['mvn spring-boot:run', 'mvn quarkus:dev', gradle bootRun]
  test: [mvn test, mvn verify, gradle test, gradle check, gradle jvmTest, gradle allTests, gradle test*UnitTest,
    gradle test*Debug]
  e2e: [gradle connected*Test, gradle connectedCheck, gradle *AndroidTest, gradle validate*ScreenshotTest,
    gradle verifyPaparazzi*, gradle verifyRoborazzi*, gradle integrationTest]
  side_check: [gradle apiCheck, gradle spotbugs*, gradle pmd*, gradle dependencyGuard, gradle buildHealth, 'mvn pmd:check',
    'mvn spotbugs:check', gradle lint*Debug, gradle lint*Release]
  other: [gradle assemble*AndroidTest, gradle detekt*Baseline, gradle detektGenerateConfig]
  lint: ['mvn spotless:check', 'mvn checkstyle:check', gradle spotless*Check, gradle ktlint*Check, gradle lintKotlin,
    gradle detekt*, gradle checkstyle*, gradle lint, gradle ktfmtCheck, gradle checkFormat, ktlint, detekt]
  format: ['mvn spotless:apply', 'mvn fmt:format', 'mvn formatter:format', 'mvn spring-javaformat:apply',
    gradle spotless*Apply, gradle ktlint*Format, gradle formatKotlin, gradle ktfmtFormat]
  publish: [mvn deploy, 'mvn release:perform', gradle publish]
aliases: {mvnw: mvn, gradlew: gradle}

test_files: ['*Test.java', '*Test.kt']
test_programs: [mvn, mvnw, gradle, gradlew]
tests_run_from_root: true

runtimes:
  Java:
    managed_as: [java]
    pinned:
      - {file: .java-version, search: '^{{version}}', match: 21, miss: temurin}
      - {file: .sdkmanrc, search: '^java={{version}}', match: java=21.0.2-tem, miss: gradle=8.5}
    oldest:
      - file: pom.xml
        search: '<(?:maven\.compiler\.(?:release|target)|java\.version)>{{version}}'
        match: '<java.version>17'
        miss: '<version>17'
    is_checked: true

definitions:
  - suffixes: [.kt, .kts, .scala]
    start: '{{indented}}(?:(?:enum |fun )?(?:class|interface)|object|trait|typealias|const val|def|fun(?: <[^\n>]*>)?) +(?:{{type}}(?<=>)\.|\w+\.)?{{name}}'
    match: 'suspend fun lend() {'
    miss: lend()
  - suffixes: [.java, .groovy]
    start: '{{like_java}}'
    match: '  public Loan lend(Book book) {'
    miss: '  return lend(book);'

runtime_dependencies:
  - {file: pom.xml}
  - file: build.gradle
    search: '^[ \t]*(?:implementation|api|runtimeOnly)[ (]+(?:["''][\w.-]+:|libs\.)([\w.-]+)'
    match: implementation 'redis.clients:jedis:5'
    miss: testImplementation 'redis.clients:jedis:5'
  - file: build.gradle.kts
    search: '^[ \t]*(?:implementation|api|runtimeOnly)[ (]+(?:["''][\w.-]+:|libs\.)([\w.-]+)'
    match: api(libs.jedis)
    miss: testImplementation(libs.jedis)
listed_dependencies:
  - {file: pom.xml, search: '<artifactId>([\w-]+)', match: '<artifactId>junit-jupiter', miss: '<groupId>org.junit'}
  - {file: build.gradle, search: '\w:([\w-]+)[:"'']', match: "'org.junit:junit-jupiter:5'", miss: id 'java'}
  - {file: build.gradle.kts, search: '\w:([\w-]+)[:"'']', match: '"org.junit:junit-jupiter"', miss: 'id("java")'}
library:
  manifest: {path_end: 'pom\.xml|build\.gradle(?:\.kts)?', match: core/pom.xml, miss: settings.gradle}
  published:
    search: 'java-library|maven.?[pP]ublish|<distributionManagement>|central-publishing|nexus-staging'
    match: id 'java-library'
    miss: id 'application'
  code: [src/main, src/commonMain]
programs:
  - file: {path_end: 'build\.gradle(?:\.kts)?', match: build.gradle.kts, miss: settings.gradle}
    search: 'applicationName\s*=\s*["'']([\w-]+)'
    match: 'applicationName = "shelf"'
    miss: 'rootProject.name = "shelf"'

entry_points:
  start:
    code:
      - search: 'static void main\(|fun main\('
        match: 'fun main() {'
        miss: 'fun mainLoop() {'
        only_in: {search: '/(Main|App|\w*Application)\.\w+$', match: src/Main.java, miss: src/Tool.java}
  http:
    code:
      - search: '@(?:RestController|GetMapping|PostMapping)\b'
        match: '@RestController'
        miss: '@RestControllerAdvice'
  screen:
    code:
      - search: '(?:: |extends )(?:AppCompat|Component)Activity\b'
        match: 'class Main : ComponentActivity()'
        miss: 'class Main : Service()'
    files:
      - {path_end: '\w+Screen\.kt', match: ui/ShelfScreen.kt, miss: ui/Shelf.kt}
  job:
    code:
      - {search: ': CoroutineWorker\(', match: 'class Sync : CoroutineWorker(', miss: 'class Sync : Service('}
  message:
    code:
      - search: '@(?:Kafka|Rabbit|Jms|Sqs)Listener\('
        match: '@KafkaListener(topics = "loans")'
        miss: '@EventListener()'
  schedule:
    code:
      - {search: '@Scheduled\(', match: '@Scheduled(fixedRate = 5000)', miss: '@EnableScheduling'}

stores:
  sqlite:
    - search: 'import androidx\.room\.Database\b'
      match: import androidx.room.Database
      miss: import androidx.room.Dao
  room:
    - search: 'import androidx\.room\.Database\b'
      match: import androidx.room.Database
      miss: import androidx.room.Dao
writes_file: {search: 'Files\.write(?:String)?\(', match: 'Files.writeString(path, text)', miss: Files.readString(path)}
database_settings:
  - file: {path_end: 'application\.(?:properties|ya?ml)', match: application.yml, miss: logback.xml}
    search: '^[^#\n]*jdbc:'
    match: 'url: jdbc:'
    miss: '# url: jdbc:'

stacks:
  Java:
    names: java|jdk
    implied_by: kotlin|spring|maven|gradle|ktor|quarkus
    ecosystem: jvm
    steps: {run: "mvn ", serve: "spring-boot:run", build: "{run}compile", test: "{run}test"}
    variants:
      gradle|kotlin|ktor: {run: "./gradlew ", serve: bootRun, build: "{run}assemble"}
      maven: {run: "mvn ", serve: "spring-boot:run", build: "{run}compile"}
      spring: {dev: "{run}{serve}"}
