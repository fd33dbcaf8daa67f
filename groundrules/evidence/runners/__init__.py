"""One detector for each task runner. A new runner is a module here, and its syntax in commands/runners.py."""

from groundrules.evidence.runners import make

RUNNERS = (make.detect,)
RUNNER_FILES = r"(GNUm|[Mm])akefile"
