"""The table of commands. It imports none of them, so that `--help` is quick and each command loads only its own code.

To add a command, write `groundrules/cli/NAME.py` with `add_arguments(parser)` and `run(root, arguments)`, which returns
the exit code, and add a row to `COMMANDS`.
"""

from typing import NamedTuple


class Command(NamedTuple):
    summary: str
    examples: dict[str, str]  # a command line, and what it is for
    asks_questions: bool = False


HOME = Command(
    "Reads a repository, asks what it cannot answer, and writes what coding agents need: AGENTS.md, a roadmap and "
    "slice plans. Without a command it opens the app.",
    {
        "groundrules": "open the app",
        "groundrules plan ticket.md": "turn a ticket into a slice plan",
        "groundrules next": "the brief of the next slice, for an agent",
    },
    asks_questions=True,
)

COMMANDS = {
    "init": Command(
        "Write or update AGENTS.md.",
        {
            "groundrules init": "answer questions, review the diff, write",
            "groundrules init --plain": "the same, line by line",
            "groundrules init --no-input --dry-run": "only print the diff",
            "groundrules init --host gemini --yes": "also connect Gemini CLI",
        },
        asks_questions=True,
    ),
    "start": Command(
        "Start a project: vision, requirements, roadmap and scaffolding.",
        {
            "groundrules start": "from an idea",
            "groundrules start --from prd.md --web": "from a document, in a browser",
        },
        asks_questions=True,
    ),
    "plan": Command(
        "Turn a request into a slice plan, or revise one.",
        {
            "groundrules plan ticket.md": "plan a ticket",
            "groundrules plan --brief 'Export the list as CSV'": "plan your own words",
            "groundrules plan ticket.md --assist codex": "let your agent draft it",
            "groundrules plan --phase 2": "plan a phase of the roadmap",
            "groundrules plan --amend plan.yaml --slice 3": "interview one slice again",
        },
        asks_questions=True,
    ),
    "gate": Command(
        "Check whether a request is ready to plan, or a plan is ready to build.",
        {
            "groundrules gate ticket.md": "is it ready to be planned?",
            "groundrules gate --each backlog/*.md": "sort a backlog",
            "groundrules gate ticket.md --assist claude": "have your agent read it too",
        },
        asks_questions=True,
    ),
    "status": Command(
        "Show each plan's progress, who has which slice and what is out of date. Read-only.",
        {
            "groundrules status": "every unfinished plan",
            "groundrules status --plan plan.yaml --json": "one plan, for a script",
        },
    ),
    "next": Command(
        "Print the brief of the next ready slice, for an agent. Writes nothing in the repository.",
        {
            "groundrules next | claude -p": "hand the next slice to an agent",
            "groundrules next --slice 2": "the brief of slice 2",
        },
    ),
    "done": Command(
        "Check a slice's work in git and, with --prove, run its packages' checks; then mark it done.",
        {
            "groundrules done 1": "check what changed, and confirm",
            "groundrules done 1 --prove --yes": "run the checks too, and write",
            "groundrules done 1 --tick 2 --markdown": "for a pull request",
        },
    ),
    "release": Command(
        "Give back a slice that a worktree has taken. Writes nothing in the repository.",
        {
            "groundrules release 2": "let `next` hand out slice 2 again",
        },
    ),
    "scan": Command(
        "Print what the repository says about itself. Read-only, unless told to run a command.",
        {
            "groundrules scan": "what the repository says",
            "groundrules scan --about 'sessions expire early'": "the files that are relevant to this",
            "groundrules scan --prove test": "run the test command",
        },
    ),
    "check": Command(
        "Find what is out of date, never loaded or repeated in the files that agents load. Read-only.",
        {
            "groundrules check": "exits 1 on a finding",
            "groundrules check --layout split": "also check the three-file layout",
            "groundrules check --changes main --format github": "in a pull request",
        },
    ),
    "validate": Command(
        "Check that slice plans follow the plan format. Read-only.",
        {
            "groundrules validate .wipnote/plans/*.yaml": "exits 1 on an invalid plan",
        },
    ),
    "questions": Command(
        "Print the next round of questions as JSON.",
        {
            "groundrules questions init": "the first round",
            "groundrules questions plan ticket.md --answers a.json": "the round after those",
            "groundrules questions init --for claude": "shaped for an ask tool",
        },
    ),
    "task": Command(
        "Print the prompt that a drafter would get, for an agent that is already running. Read-only.",
        {
            "groundrules task plan ticket.md": "the reply goes to plan --draft",
            "groundrules task init --json": "with the reply's schema",
        },
    ),
    "ask": Command(
        "Ask the user any set of questions, and print the answers as JSON.",
        {
            "groundrules ask --questions set.json > answers.json": "ask in the app",
            "groundrules questions init | groundrules ask --questions -": "ask one round",
        },
        asks_questions=True,
    ),
    "undo": Command(
        "Restore what the last confirmed write changed.",
        {
            "groundrules undo": "show the diff, and confirm",
            "groundrules undo --yes": "restore at once",
        },
    ),
    "completion": Command(
        "Print a script that completes commands and flags in your shell.",
        {
            'eval "$(groundrules completion bash)"': "in ~/.bashrc",
            'eval "$(groundrules completion zsh)"': "in ~/.zshrc, after compinit",
            "groundrules completion fish | source": "in config.fish",
        },
    ),
}
