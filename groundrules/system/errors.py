"""The failures that users are told about in one line."""


class GroundrulesError(Exception):
    """The command was understood, but could not be carried out."""

    exit_code = 1


class UsageError(GroundrulesError):
    """The command line is wrong, or one of its arguments cannot be read."""

    exit_code = 2


class MachineError(GroundrulesError):
    """The machine keeps the command from its work, which says nothing about the repository or the request."""

    exit_code = 2


class FileError(UsageError):
    """A file has a fault, which is shown as `path:line: cause`."""

    def __init__(self, path: str, line: int | None, cause: str) -> None:
        super().__init__(f"{path}:{line}: {cause}" if line else f"{path}: {cause}")
        self.path = path
        self.line = line
        self.cause = cause
