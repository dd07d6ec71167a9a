"""Why a file could not be opened or saved. Each message is fit to show to the user."""


class DocumentError(Exception):
    pass


class DoesNotFitError(DocumentError):
    """The text has a character that the file's encoding lacks."""
