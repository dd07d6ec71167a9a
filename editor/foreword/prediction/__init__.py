"""Word prediction, without Qt. See docs/python.md."""

from pathlib import Path

from foreword.prediction.errors import (
    CorruptModelError,
    DeepError,
    ForeignModelError,
    MissingModelError,
    ModelError,
    NewerModelError,
    ProfileError,
    TruncatedModelError,
)
from foreword.prediction.model.ngram_model import open_model
from foreword.prediction.predictor import Predictor, Suggestion

__all__ = [
    "CorruptModelError",
    "DeepError",
    "ForeignModelError",
    "MissingModelError",
    "ModelError",
    "NewerModelError",
    "Predictor",
    "ProfileError",
    "Suggestion",
    "TruncatedModelError",
    "open_predictor",
]


def open_predictor(
    model: str | Path = "en",
    profile: str | Path | None = None,
    *,
    style: str | None = None,
    neural: bool = False,
) -> Predictor:
    """Open a predictor for a language code or a model's path. Raises a ModelError."""
    predictor = Predictor(open_model(model), None if profile is None else Path(profile), style)
    if neural:
        predictor.deepen(waits=True)
    return predictor
