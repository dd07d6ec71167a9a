"""Why a model or a profile could not be used. Each message names the cause."""


class ModelError(Exception):
    """The model cannot be used."""


class MissingModelError(ModelError):
    """There is no such file or language, or the file cannot be read."""


class ForeignModelError(ModelError):
    """The file is not a Foreword model."""


class TruncatedModelError(ModelError):
    """The file ends too early."""


class CorruptModelError(ModelError):
    """The file's bytes are not those that were written."""


class NewerModelError(ModelError):
    """A later release of Foreword wrote the file."""


class DeepError(ModelError):
    """Deep suggestions are not set up, or have failed."""


class ProfileError(Exception):
    """A profile cannot be read, or cannot take what was asked of it."""
