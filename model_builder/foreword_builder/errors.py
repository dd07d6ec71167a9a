"""The error that the command line reports without a traceback."""


class BuildError(Exception):
    """The input cannot be built. The message names the cause."""
