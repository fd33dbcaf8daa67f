# The Agent Skill that `init` offers. tests/test_agents.py runs the commands in it.

text: |
  ---
  name: groundrules
  description: Runs a groundrules interview with the user. Use when they want AGENTS.md written or updated, a project kicked off, a ticket checked for readiness or cut into a plan, or the next slice of a plan built.
  ---

  # groundrules

  groundrules reads the repository and knows what to ask. You carry its questions to the user, and the answers back.

  - Never answer for the user, even where an option is recommended.
  - Never add `--assume` or `--force` unless the user asks for it.
  - Keep `--no-input` where it is shown: your shell may pass for a terminal.

  | The user wants | FLOW |
  |---|---|
  | AGENTS.md | `init` |
  | A new project's roadmap | `start`, or `start --from FILE` |
  | A plan | `plan FILE`, `plan --brief TEXT` or `plan --phase N` |
  | To know whether a request or plan is ready | `gate FILE` |

  ## Draft first

  You can read meaning, and groundrules cannot. It checks your draft against the repository, and the user decides.

  1. Get your task: `groundrules task FLOW`
     On exit code 2 there is nothing to draft, so go on to the interview. For `start` without a file, first save the
     user's idea, in their own words, to a file outside the repository, and use `--from`.
  2. Read the code, and write the reply that the task asks for to a new file, DRAFT, outside the repository.
  3. Have it checked: `groundrules FLOW --draft DRAFT --no-input --dry-run --json`
     Mend what `draft` lists under `rejected` and `uncovered`, once. Exit code 1 only means that the gate has questions.
  4. Add `--draft DRAFT` to every command of the interview. If an answer to the gate changes the work, get the task again
     with `--answers ANSWERS`, and bring the slices in DRAFT up to date.

  ## Interview

  1. Make a new file, ANSWERS, outside the repository, holding `{"answers": {}}`. Each interview has its own.
  2. Get a round. TOOL is `claude` if you have AskUserQuestion, `gemini` for Gemini CLI's ask_user, `codex` for
     request_user_input: `groundrules questions FLOW --for TOOL --answers ANSWERS --no-input`
     Pass its `questions` to your tool unchanged. `ids` names them, in the same order.
  3. If you cannot use one of those tools, get it so: `groundrules questions FLOW --answers ANSWERS --no-input`
     Show each question's `prompt`, `options` and any `known` and `quotes` as plain text, and wait for the user.
  4. Add each reply to `answers` under its id (from `ids`, with a tool), exactly as it came, and keep the earlier ones.
     To correct one field of a slice's card, answer `keep`, and add `slice-N/scope.1` (files) or `slice-N/donewhen.1` (criteria).
     A question that the user passes over gets `null`. If they dismiss the whole round, stop.
  5. Repeat from 2 until `questions` or `stages` is empty. If exit code 2 names an answer, take that one out, tell the
     user why, and ask again.
  6. Show the user the diff and the notes: `groundrules FLOW --answers ANSWERS --no-input --dry-run`
     On exit code 1, show them what stands in the way and stop, keeping ANSWERS for another try. If they want something
     that is "Offered", add the answer that it names and repeat this step.
  7. Only after the user says yes to that diff: `groundrules FLOW --answers ANSWERS --no-input --yes`
     Run it after `gate` even if there is no diff, since it keeps the answers.

  ## Building a plan

  1. Get the brief of the next slice, N: `groundrules next`
     If it prints none, tell the user why. Where it names a plan to answer for, hold the interview with `gate`.
  2. Build that slice and no other, as the brief says.
  3. Run the tests and show the user the diff: `groundrules done N --prove --no-input --dry-run`
     On exit code 1, mend what it names, or tell the user.
  4. Only after the user says yes: `groundrules done N --prove --no-input --yes`

  If there are several plans, ask which, and add `--plan FILE` to `next` and `done`.
