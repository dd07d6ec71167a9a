"""What is known of the installed models without opening them, and the detector made from that."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from foreword.prediction.errors import ModelError
from foreword.prediction.model import model_file
from foreword.prediction.model.fingerprinting import stored_fingerprint
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.opening import open_model, shipped_models
from foreword.prediction.text.detection import Detector
from foreword.prediction.text.fingerprint import Fingerprint
from foreword.prediction.text.languages import base_code
from foreword.storage.files import stamp
from foreword.storage.versioned import checked
from foreword_assets import FOLDER

# Of wordfreq's languages, so that one without a model is not taken for the nearest with one.
OTHER_FINGERPRINTS = FOLDER / "fingerprints.msgpack"


class ModelSummary(NamedTuple):
    """A model's language: its code, its own name and its fingerprint."""

    language: str
    name: str
    fingerprint: Fingerprint


def summary_of(model: Model) -> ModelSummary:
    """A version 1 header has no fingerprint, so that is taken from the vocabulary."""
    return _from_header(model.header) or ModelSummary(
        base_code(model.language),
        model.tokenizer.language.name,
        Fingerprint(**stored_fingerprint(model.columns)),
    )


def read_summaries(paths: Iterable[Path]) -> list[ModelSummary]:
    """A damaged model is left out. To open it says what is wrong."""
    summaries = []
    for path in paths:
        with suppress(ModelError):
            summaries.append(_read_summary(path, stamp(path)))
    return summaries


@lru_cache(maxsize=2)
def detector_for(summaries: frozenset[ModelSummary]) -> Detector:
    others = msgspec.msgpack.decode(OTHER_FINGERPRINTS.read_bytes(), type=dict[str, Fingerprint])
    own = [(summary.language, summary.fingerprint) for summary in summaries]
    return Detector([*own, *others.items()], {language for language, _ in own})


@lru_cache(maxsize=64)
def _read_summary(path: Path, _stamp: object) -> ModelSummary:
    header = model_file.read_header(path)
    if base := shipped_models().get(str(header.get("base"))):
        return _read_summary(base, stamp(base))
    return _from_header(header) or summary_of(open_model(path))


def _from_header(header: dict[str, Any]) -> ModelSummary | None:
    try:
        language, name = checked(tuple[str, str], (header["language"], header["rules"]["name"]))
        return ModelSummary(base_code(language), name, checked(Fingerprint, header["fingerprint"]))
    except KeyError, TypeError, ValueError:
        return None
