"""Where Foreword keeps what it stores. FOREWORD_HOME moves all of it to one folder."""

import contextlib
import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    home = os.environ.get("FOREWORD_HOME")
    return (
        Path(home).absolute() if home else platformdirs.user_data_path("foreword", appauthor=False)
    )


def profile_folder() -> Path:
    return data_folder() / "profile"


def models_folder() -> Path:
    return data_folder() / "models"


def languages_folder() -> Path:
    """Of the models of added languages, each named by its code."""
    return data_folder() / "languages"


def make_data_folder() -> Path:
    """Also closes a folder that exists to other users, where its file system can."""
    folder = data_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with contextlib.suppress(OSError):
        folder.chmod(0o700)
    return folder
