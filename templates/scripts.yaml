# The standard scripts in each language. They must pass their own `check`, so each is laid out as the language's usual
# formatter would. Every line goes through `sh -c`, with the script's arguments as "$@".

about:
  check: Lists leftover marks, then runs each check until one fails.
  test: Runs the tests. Arguments go to the test command.
  dev: Runs the project for development.
  prod: Runs the project as in production.
one_test: "One test: {path} {arguments}"

# It ends in awk, so it reports and never fails.
leftovers: |
  git grep --no-index --exclude-standard -nIE \
    -e '(^|[^[:alnum:]_])(TODO|FIXME|HACK|XXX)([^[:alnum:]_]|$)' \
    -e '^[[:space:]]*(debugger|byebug);?$|breakpoint\(\)|pdb\.set_trace' \
    -e 'binding\.(pry|irb)|dbg!\(|var_dump\(|IEx\.pry' \
    -e '# *(noqa|type: *ignore|pylint: *disable|rubocop:disable)|// *nolint' \
    -e '(eslint|swiftlint)[-:]disable|@ts-(ignore|nocheck)|#\[allow\(' \
    -e '(deno-lint|biome|phpstan)-ignore|@SuppressWarnings|NOLINT' \
    -- ':!scripts/check' ':!scripts/check.*' ':!*.md' ':!*.json' ':!*.lock' \
    ':!*-lock.yaml' ':!*.sum' ':!*.svg' ':!*.min.*' ':!*node_modules/*' \
    ':!*venv/*' ':!vendor/*' ':!.planning/*' ':!.groundrules/*' |
    awk 'NR <= 20 { print substr($0, 1, 160) }
      END { print "Leftover marks, debugger calls and suppressions: " NR }'

# run      how the manifest starts it          step   one command; `wrapped` is for one that is wider than `width`
# either   the choice that `test` makes        scan   runs `leftovers`
languages:
  shell:
    suffix: ""
    run: ./{path}
    comment: "# "
    indent: "  "
    step: run {{line}} "$@"
    scan: "{{leftovers}}\n"
    either: |-
      if [ "$#" -gt 0 ]; then
        {{some}}
      else
        {{all}}
      fi
    file: |
      #!/bin/sh
      {{about}}
      set -eu
      CDPATH='' cd -- "$(dirname -- "$0")/.."

      run() {
        line=$1
        shift
        printf '+ %s\n' "$line" >&2
        sh -c "$line" sh "$@"
      }

      {{steps}}

  Python:
    suffix: .py
    run: python3 {path}
    comment: "# "
    indent: "    "
    width: 88
    step: run({{line}})
    wrapped: "run(\n    {{line}},\n)"
    scan: subprocess.call(["sh", "-c", LEFTOVERS], cwd=ROOT)
    constants: "LEFTOVERS = r\"\"\"\n{{leftovers}}\n\"\"\"\n"
    either: |-
      if sys.argv[1:]:
          {{some}}
      else:
          {{all}}
    file: |
      #!/usr/bin/env python3
      {{about}}

      import subprocess
      import sys
      from pathlib import Path

      ROOT = Path(__file__).resolve().parent.parent
      {{constants}}

      def run(line: str) -> None:
          sys.stderr.write(f"+ {line}\n")
          sys.stderr.flush()
          try:
              code = subprocess.call(["sh", "-c", line, "sh", *sys.argv[1:]], cwd=ROOT)
          except KeyboardInterrupt:
              code = 130
          if code:
              sys.exit(code if code > 0 else 128 - code)


      if __name__ == "__main__":
          {{steps}}

  Node:
    suffix: .mjs
    run: node {path}
    comment: "// "
    indent: "  "
    width: 80
    step: run({{line}});
    wrapped: "run(\n  {{line}},\n);"
    scan: 'spawnSync("sh", ["-c", leftovers], options);'
    constants: "const leftovers = String.raw`\n{{leftovers}}\n`;\n"
    either: |-
      if (args.length > 0) {
        {{some}}
      } else {
        {{all}}
      }
    # `node --test` takes a file named test.mjs for a test, and would start it without end.
    guard: "// `node --test` takes this file for a test.\nif (process.env.NODE_TEST_CONTEXT) process.exit(0);\n"
    file: |
      #!/usr/bin/env node
      {{about}}
      import { spawnSync } from "node:child_process";
      import process from "node:process";
      import { URL } from "node:url";

      const args = process.argv.slice(2);
      const options = { cwd: new URL("..", import.meta.url), stdio: "inherit" };
      {{constants}}
      function run(line) {
        process.stderr.write(`+ ${line}\n`);
        const { status } = spawnSync("sh", ["-c", line, "sh", ...args], options);
        if (status !== 0) process.exit(status ?? 1);
      }

      {{steps}}

  Deno:
    suffix: .ts
    run: deno run --allow-run {path}
    comment: "// "
    indent: "  "
    width: 80
    step: await run({{line}});
    wrapped: "await run(\n  {{line}},\n);"
    scan: await shell(leftovers);
    constants: "const leftovers = String.raw`\n{{leftovers}}\n`;\n"
    either: |-
      if (Deno.args.length > 0) {
        {{some}}
      } else {
        {{all}}
      }
    file: |
      #!/usr/bin/env -S deno run --allow-run
      {{about}}

      const cwd = new URL("..", import.meta.url);
      {{constants}}
      function shell(line: string): Promise<Deno.CommandStatus> {
        const args = ["-c", line, "sh", ...Deno.args];
        return new Deno.Command("sh", { args, cwd }).spawn().status;
      }

      async function run(line: string): Promise<void> {
        console.error(`+ ${line}`);
        const { code } = await shell(line);
        if (code !== 0) Deno.exit(code);
      }

      if (import.meta.main) {
        {{steps}}
      }

  Ruby:
    suffix: .rb
    run: ruby {path}
    comment: "# "
    indent: "  "
    step: run {{line}}
    scan: "system('sh', '-c', LEFTOVERS, chdir: ROOT)"
    constants: "LEFTOVERS = <<'SH'\n{{leftovers}}\nSH\n"
    either: |-
      if ARGV.any?
        {{some}}
      else
        {{all}}
      end
    file: |
      #!/usr/bin/env ruby
      # frozen_string_literal: true

      {{about}}

      require 'English'

      ROOT = File.expand_path('..', __dir__)
      {{constants}}
      def run(line)
        warn "+ #{line}"
        return if system('sh', '-c', line, 'sh', *ARGV, chdir: ROOT)

        exit($CHILD_STATUS.exitstatus || 1)
      rescue Interrupt
        exit 130
      end

      {{steps}}

  PHP:
    suffix: .php
    run: php {path}
    comment: "// "
    indent: "    "
    step: run({{line}}, $arguments);
    scan: shell($leftovers, []);
    constants: "$leftovers = <<<'SH'\n{{leftovers}}\nSH;\n"
    either: |-
      if ($arguments !== []) {
          {{some}}
      } else {
          {{all}}
      }
    file: |
      #!/usr/bin/env php
      <?php

      {{about}}

      declare(strict_types=1);

      $arguments = array_slice($argv, 1);
      {{constants}}
      function shell(string $line, array $arguments): int
      {
          $process = proc_open(['sh', '-c', $line, 'sh', ...$arguments], [], $pipes, dirname(__DIR__));

          return $process === false ? 1 : proc_close($process);
      }

      function run(string $line, array $arguments): void
      {
          fwrite(STDERR, "+ {$line}\n");
          $code = shell($line, $arguments);
          if ($code !== 0) {
              exit($code);
          }
      }

      {{steps}}

  Go:
    suffix: .go
    run: sh {path}
    comment: "// "
    indent: "\t"
    step: run({{line}})
    scan: shell(leftovers)
    constants: "const leftovers = `\n{{leftovers}}\n`\n\n"
    either: |-
      if len(os.Args) > 1 {
      	{{some}}
      } else {
      	{{all}}
      }
    # Go allows no #! line, and `go run` turns every exit code into 1.
    file: |
      //usr/bin/env true; d=$(mktemp -d); trap 'rm -r "$d"' EXIT; go build -o "$d/run" "$0" && SCRIPT=$0 "$d/run" "$@"; exit

      //go:build ignore

      {{about}}
      // The first line lets a shell start it.
      package main

      import (
      	"fmt"
      	"os"
      	"os/exec"
      	"path/filepath"
      )

      {{constants}}func shell(line string) int {
      	command := exec.Command("sh", append([]string{"-c", line, "sh"}, os.Args[1:]...)...)
      	if script := os.Getenv("SCRIPT"); script != "" {
      		command.Dir = filepath.Join(filepath.Dir(script), "..")
      	}
      	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
      	if err := command.Run(); command.ProcessState == nil {
      		fmt.Fprintln(os.Stderr, err)
      	}
      	return command.ProcessState.ExitCode()
      }

      func run(line string) {
      	fmt.Fprintln(os.Stderr, "+", line)
      	if code := shell(line); code != 0 {
      		os.Exit(code)
      	}
      }

      func main() {
      	{{steps}}
      }
