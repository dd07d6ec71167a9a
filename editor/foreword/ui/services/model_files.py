"""The files behind the Models dialog: listing, renaming and adding them. No Qt."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from foreword import prediction
from foreword.storage.files import rename, replace_file
from foreword.storage.folders import (
    make_data_folder,
    model_file_name,
    models_folder,
    topics_folder,
)


@dataclass(frozen=True)
class ModelFile:
    """A model on this computer, as its header describes it."""

    path: Path
    about: prediction.Description | None
    problem: str = ""  # why it has no description

    @property
    def is_topic(self) -> bool:
        return self.path.parent == topics_folder()

    @property
    def is_own(self) -> bool:
        return self.is_topic or self.path.parent == models_folder()


def list_models() -> list[ModelFile]:
    """The user's own come first."""
    own = [*sorted(models_folder().glob("*.fwm")), *prediction.installed_topics().values()]
    return list(map(_described, [*own, *prediction.installed_models().values()]))


def path_for(name: str, *, is_topic: bool) -> Path:
    folder = topics_folder() if is_topic else models_folder()
    with suppress(OSError):  # Writing there will say so.
        make_data_folder()
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder / model_file_name(name)


def free_path(name: str, *, is_topic: bool) -> Path:
    names = (f"{name:.50} {number}" if number > 1 else name for number in count(1))
    return next(p for p in (path_for(one, is_topic=is_topic) for one in names) if not p.exists())


def rename_model(model: ModelFile, name: str) -> Path:
    """Raises an OSError."""
    path = path_for(name, is_topic=model.is_topic)
    if path.exists() and not path.samefile(model.path):
        raise FileExistsError(0, f"There is a model named {path.stem}")
    rename(model.path, path)
    return path


def copy_in(path: Path, *, is_topic: bool) -> Path:
    """Raises an OSError."""
    copy = free_path(path.stem, is_topic=is_topic)
    replace_file(copy, [path.read_bytes()], private=True)
    return copy


def _described(path: Path) -> ModelFile:
    try:
        return ModelFile(path, prediction.describe_model(path))
    except prediction.ModelError as error:
        return ModelFile(path, None, f"{error}.")
