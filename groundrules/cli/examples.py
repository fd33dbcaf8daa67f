"""What each command's `--help` ends with: a command line, and what it is for."""

EXAMPLES = {
    "": (
        ("groundrules", "open the app"),
        ("groundrules plan ticket.md", "turn a ticket into a slice plan"),
        ("groundrules next", "the brief of the next slice, for an agent"),
    ),
    "init": (
        ("groundrules init", "interview, diff, write"),
        ("groundrules init --plain", "the same, line by line"),
        ("groundrules init --no-input --dry-run", "only print the diff"),
        ("groundrules init --host gemini --yes", "also connect Gemini CLI"),
    ),
    "start": (
        ("groundrules start", "from an idea"),
        ("groundrules start --from prd.md --web", "from a document, in a browser"),
    ),
    "plan": (
        ("groundrules plan ticket.md", "plan a ticket"),
        ("groundrules plan --brief 'Export the list as CSV'", "plan your own words"),
        ("groundrules plan --phase 2", "plan a phase of the roadmap"),
        ("groundrules plan --amend plan.yaml --slice 3", "interview one slice again"),
    ),
    "gate": (
        ("groundrules gate ticket.md", "is it ready to be planned?"),
        ("groundrules gate --each backlog/*.md", "sort a backlog"),
        ("groundrules gate ticket.md --assist 'claude -p'", "take a second opinion"),
    ),
    "status": (
        ("groundrules status", "every unfinished plan"),
        ("groundrules status --plan plan.yaml --json", "one plan, for a script"),
    ),
    "next": (
        ("groundrules next | claude -p", "hand the next slice to an agent"),
        ("groundrules next --slice 2", "the brief of slice 2"),
    ),
    "done": (
        ("groundrules done 1", "check it against git, and confirm"),
        ("groundrules done 1 --prove --yes", "run the tests too, and write"),
    ),
    "scan": (
        ("groundrules scan", "what the repository says"),
        ("groundrules scan --about 'sessions expire early'", "the files that this bears on"),
        ("groundrules scan --prove test", "run the test command"),
    ),
    "check": (
        ("groundrules check", "exits 1 on a finding"),
        ("groundrules check --layout split", "also what three files lack"),
    ),
    "validate": (("groundrules validate .wipnote/plans/*.yaml", "exits 1 on an invalid plan"),),
    "questions": (
        ("groundrules questions init", "the first round"),
        ("groundrules questions plan ticket.md --answers a.json", "the round after those"),
        ("groundrules questions init --for claude", "shaped for an ask tool"),
    ),
    "ask": (
        ("groundrules ask --questions set.json > answers.json", "ask in the app"),
        ("groundrules questions init | groundrules ask --questions -", "ask one round"),
    ),
    "undo": (
        ("groundrules undo", "show the diff, and confirm"),
        ("groundrules undo --yes", "restore at once"),
    ),
    "completion": (
        ('eval "$(groundrules completion bash)"', "in ~/.bashrc"),
        ('eval "$(groundrules completion zsh)"', "in ~/.zshrc, after compinit"),
        ("groundrules completion fish | source", "in config.fish"),
    ),
}


def epilog(command: str) -> str:
    width = max(len(line) for line, _ in EXAMPLES[command])
    return "\n".join(["examples:", *(f"  {line:{width}}  # {what}" for line, what in EXAMPLES[command])])
