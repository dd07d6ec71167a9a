"""What deep suggestions need, and whether this computer has it. Quick to import."""

import tomllib
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from foreword.storage.folders import data_folder
from foreword_assets import FOLDER


class Published(NamedTuple):
    """A network on the hub: all that is particular to it."""

    repository: str
    revision: str
    licence: str
    languages: list[str]
    files: dict[str, tuple[int, str]]  # each one's size and SHA-256

    @property
    def size(self) -> int:
        return sum(size for size, _ in self.files.values())


PUBLISHED = Published(**tomllib.loads((FOLDER / "network.toml").read_text(encoding="utf-8")))
# The stage of the set-up at which the earlier network must be closed.
INSTALLING = "Installing"

# The files of a converted network. docs/format.md describes them.
NETWORK_VERSION = 1
MANIFEST, GRAPH, WEIGHTS, TOKENIZER = "network.json", "graph.onnx", "weights.bin", "tokenizer.json"
# The most tokens that the network attends to.
WINDOW = 1024

_LIBRARIES = ("ml_dtypes", "onnx", "onnxruntime", "safetensors", "tokenizers")
NEEDS_EXTRA = (
    "Deep suggestions need libraries that are not installed. Install Foreword with its deep "
    "extra, as in: uv tool install --python 3.14 '.[deep]'. They do not exist for Intel Macs, "
    "macOS before 14 or Python 3.15"
)


def has_libraries() -> bool:
    return all(map(find_spec, _LIBRARIES))


def network_folder() -> Path:
    return data_folder() / "deep"


def download_folder() -> Path:
    return data_folder() / "deep-download"


def has_network() -> bool:
    return (network_folder() / MANIFEST).is_file()
