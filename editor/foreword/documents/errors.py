"""Why a file could not be opened or saved. Each message is fit to show to the user."""


class DocumentError(Exception):
    """A file cannot be opened, saved or searched."""

    pass


class DoesNotFitError(DocumentError):
    """The text has a character that the file's encoding lacks."""


class NotTextError(DocumentError):
    """The file's bytes are not text in the encoding that was tried. Another may fit."""
