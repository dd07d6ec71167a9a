"""Finds the file of a model, and opens it with any base that it lies on."""

import copy
from pathlib import Path
from typing import Any

from foreword.prediction.errors import CorruptModelError, MissingModelError, ModelError
from foreword.prediction.model import model_file
from foreword.prediction.model.migration import from_version_1
from foreword.prediction.model.model_checks import check_model, check_overlay, damage_reported
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.overlay import Overlay, is_overlay
from foreword.prediction.text.languages import base_code
from foreword.storage.folders import languages_folder, topics_folder
from foreword_assets import FOLDER

_MOST_OVERLAYS = 8


def shipped_models() -> dict[str, Path]:
    return _models_in(FOLDER)


def added_models() -> dict[str, Path]:
    return _models_in(languages_folder())


def installed_models() -> dict[str, Path]:
    """By language."""
    return dict(sorted((added_models() | shipped_models()).items()))


def installed_topics() -> dict[str, Path]:
    """By name."""
    return _models_in(topics_folder())


def model_path(name: str | Path) -> Path:
    return installed_models().get(name, Path(name)) if isinstance(name, str) else name


def open_model(name: str | Path) -> Model:
    """Open the installed model of a language, or a model file."""
    overlays: list[Overlay] = []
    path = model_path(name)
    header, columns = _read(path)
    while is_overlay(header):
        overlays.insert(0, Overlay(path.stem, header, columns))
        if len(overlays) > _MOST_OVERLAYS:
            raise CorruptModelError(f"{name} lies on more than {_MOST_OVERLAYS} other models")
        base = model_path(header["base"])
        try:
            header, columns = _read(base)
        except ModelError as error:
            raise type(error)(f"{path} needs its base, {header['base']}. {error}") from error
        path = base
    if any(base_code(one.language) != base_code(header["language"]) for one in overlays):
        raise CorruptModelError(f"{name} is in another language than its base, {path}")
    return Model(header, columns, overlays)


def model_files(name: str | Path) -> list[Path]:
    """Of a model that opens: its own file, then its base's, and so on."""
    header = read_header(name)
    return [model_path(name), *(model_files(header["base"]) if is_overlay(header) else ())]


def read_header(name: str | Path) -> dict[str, Any]:
    """As stored, and unchecked."""
    return model_file.read_header(_existing(model_path(name)))


def open_topic(name: str | Path) -> Overlay:
    """Open an installed topic, or the file of any model that was built on a base."""
    path = installed_topics().get(name, Path(name)) if isinstance(name, str) else name
    if not path.exists():
        known = ", ".join(installed_topics()) or "none"
        raise MissingModelError(f"There is no topic {name}. The installed topics are: {known}")
    header, columns = _read(path)
    if not is_overlay(header):
        raise ModelError(f"{path} was built without a base, so it cannot be a topic")
    return Overlay(path.stem, header, columns)


def with_overlay(model: Model, overlay: Overlay) -> Model:
    """The two share all that is unpacked."""
    both = copy.copy(model)
    both.overlays = (*model.overlays, overlay)
    return both


def _models_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.fwm"))}


def _existing(path: Path) -> Path:
    if not path.exists():
        raise MissingModelError(
            f"There is no model {path}. Give a model file or one of: "
            + ", ".join(installed_models())
        )
    return path


def _read(path: Path) -> tuple[dict[str, Any], model_file.Columns]:
    """Only a shipped model is mapped. Overwriting any other in place must not crash a reader."""
    is_shipped = _existing(path) in shipped_models().values()
    header, columns = model_file.read(path, mapped=is_shipped)
    if header["format_version"] == 1:
        with damage_reported(path):
            header, columns = from_version_1(header, columns)
    # The tests have checked the shipped ones.
    if not is_shipped:
        (check_overlay if is_overlay(header) else check_model)(path, header, columns)
    return header, columns
