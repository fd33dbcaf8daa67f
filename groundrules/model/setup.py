"""Names the kinds of step from a clone to a project that runs."""

from enum import StrEnum


class SetupStep(StrEnum):
    """The detail of a set-up fact, in the order in which the steps are taken."""

    ENV_FILE = "env file"
    SERVICES = "services"
    INSTALL = "install"
    SCRIPT = "set-up script"
    DATABASE = "database"
    SEED = "sample data"
    IN_SCRIPT = "the script runs it"
