"""What sets behaviour off besides a command or a call, and how each one shows. A new trigger is one entry here."""

from typing import NamedTuple

from groundrules.evidence.stores_and_entry_points.product import Sign


class Trigger(NamedTuple):
    key: str
    label: str  # {} stands for where it is
    files: str = ""  # a pattern for the end of the paths that show it by being there
    settings: tuple[tuple[str, str], ...] = ()  # the end of a path, and what that file must say
    signs: tuple[Sign, ...] = ()


_VERB = "(?:get|post|put|patch|delete)"
_HANDLER = r"(?:\b(?:req|request|ctx|c)\b.{0,80}=>|, \w+(?:Handler|Controller))"

# For a program that no manifest names.
START = Trigger(
    "start",
    "Starting the program ({})",
    signs=(
        Sign("zig", r"pub (?:fn|const) main\b", r"^(src/)?main\.zig$"),
        Sign("c", r"int main\(", r"^(src/([^/]+/)?)?(\w+_)?main\.\w+$"),
        Sign("jvm", r"static void main\(|fun main\(", r"/(Main|App|\w*Application)\.\w+$"),
        Sign("node", r"import\.meta\.main", r"^(src/)?(main|cli)\.ts$"),
        Sign("python", r"""__name__ == ["']__main__""", r"^((src/)?\w+/__main__|main|app|cli)\.py$"),
        Sign("dotnet", r" Main\(|\.Run(?:Async)?\(", r"(^|/)Program\.cs$"),
    ),
)

TRIGGERS = (
    Trigger(
        "http",
        "An HTTP request (routes in {})",
        r"app/(?:.*/)?route\.[jt]s|pages/api/.*\.[jt]s|routes/(?:.*/)?\+server\.[jt]s|server/api/.*\.ts",
        (
            (r"config/routes\.rb", r"routes\.draw"),
            (r"routes/(?:api|web)[\w.]*\.php", r"Route::"),
            (r"urls\.py", r"^urlpatterns"),
            (r"router\.ex", r"^(?:  |\t)use \w+, :router"),
        ),
        (
            Sign("python", rf"""@\w+\.(?:{_VERB}|route)\(\s*["']/"""),
            Sign("node", rf"""\.{_VERB}\(\s*["'`]/.{{0,200}}{_HANDLER}"""),
            Sign("node", r"@Controller\("),
            Sign("go", r'\.(?:HandleFunc|GET|POST)\("(?:[A-Z]+ )?/(?!callback|debug|metrics|health)'),
            Sign("go", r'\.(?:Get|Post)\("/[^"\n]*", [\w.(]+\)+$', r"(?i)api|rout|server|handler"),
            Sign("rust", rf'\.route\(\s*"/|#\[{_VERB}\("/|warp::path!\('),
            Sign("jvm", r"@(?:RestController|GetMapping|PostMapping)\b"),
            Sign("dotnet", r"\[ApiController\]|\.Map(?:Get|Post)\("),
            Sign("php", r"#\[Route\("),
            Sign("ruby", rf"""^[ \t]*{_VERB} ["']/.* do$"""),
        ),
    ),
    Trigger(
        "screen",
        "A screen or page ({})",
        r"app/(?:.*/)?page\.[jt]sx|routes/(?:.*/)?\+page\.svelte|(?:pages|screens|views)/.*\.(?:[jt]sx|vue|dart|astro)"
        r"|app/views/.*\.(?:erb|haml|slim)|\w+Screen\.kt|\w+_live\.ex|Pages/.*\.(?:razor|cshtml)"
        r"|App\.(?:[jt]sx|vue|svelte)",
        signs=(
            Sign("python", r"\((?:Modal)?Screen(?:\[.*\])?\):$"),
            Sign("swift", r": View \{$"),
            Sign("jvm", r"(?:: |extends )(?:AppCompat|Component)Activity\b"),
        ),
    ),
    Trigger(
        "job",
        "A background job ({})",
        r"app/(?:jobs|workers|sidekiq)/.*\.rb|app/Jobs/.*\.php",
        signs=(
            Sign("python", r"@(?:shared_task|(?:app|celery\w*)\.task|dramatiq\.actor)\b"),
            Sign("node", r"""import \{(?>[^{}]*\bWorker\b)[^{}]*+\} from ["']bullmq"""),
            Sign("elixir", r"use Oban\.Worker"),
            Sign("jvm", r": CoroutineWorker\("),
            Sign("dotnet", r": BackgroundService\b"),
        ),
    ),
    Trigger(
        "message",
        "A message from a queue ({})",
        signs=(Sign("jvm", r"@(?:Kafka|Rabbit|Jms|Sqs)Listener\("), Sign("php", r"#\[AsMessageHandler")),
    ),
    Trigger(
        "schedule",
        "A schedule ({})",
        settings=(
            (r"config/(?:schedule|recurring|sidekiq)\.(?:ya?ml|rb)", r"^[ \t]*(:?cron|:?schedule|every)\b"),
            (r"vercel\.json|wrangler\.(?:toml|jsonc?)", r'^[ \t]*"?crons\b'),
            (r"routes/console\.php|Console/Kernel\.php", r"^[ \t]*(Schedule::|\$schedule->)"),
        ),
        signs=(
            Sign("python", r"beat_schedule\s*=|CELERY_BEAT_SCHEDULE\s*="),
            Sign("node", r"@Cron\(|cron\.schedule\(|Deno\.cron\("),
            Sign("jvm", r"@Scheduled\("),
        ),
    ),
    Trigger(
        "console",
        "A console command ({})",
        r"app/Console/Commands/.*\.php|management/commands/[a-z]\w*\.py|lib/mix/tasks/.*\.ex",
        signs=(Sign("php", r"#\[AsCommand\("),),
    ),
    Trigger(
        "plugin",
        "A plugin hook (declared in {})",
        settings=((r"pyproject\.toml", r"^\[(project\.entry-points|tool\.poetry\.plugins)\.(?!.?console_)"),),
    ),
    Trigger("editor", "An editor command or event ({})", settings=((r"package\.json", r'^[ \t]*"contributes"\s*:'),)),
    Trigger("extension", "A browser extension event ({})", settings=((r"manifest\.json", '"manifest_version"'),)),
    Trigger("action", "A GitHub Actions step ({})", settings=((r"^action\.ya?ml", "^runs:"),)),
)
