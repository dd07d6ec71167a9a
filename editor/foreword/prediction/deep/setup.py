"""What deep suggestions need, and whether this computer has it. Quick to import."""

from importlib.util import find_spec
from pathlib import Path

from foreword.storage.folders import data_folder

REPOSITORY = "HuggingFaceTB/SmolLM2-135M"
REVISION = "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"
# Each file's size and SHA-256.
PUBLISHED_FILES = {
    "config.json": (704, "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843"),
    "tokenizer.json": (
        2_104_556,
        "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
    ),
    "model.safetensors": (
        269_060_552,
        "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
    ),
}
DOWNLOAD_BYTES = sum(size for size, _ in PUBLISHED_FILES.values())
LANGUAGES = ("en",)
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
    "extra, as in: uv tool install '.[deep]'. They do not exist for Intel Macs, macOS before 14 "
    "or Python 3.15"
)


def has_libraries() -> bool:
    return all(map(find_spec, _LIBRARIES))


def network_folder() -> Path:
    return data_folder() / "deep"


def download_folder() -> Path:
    return data_folder() / "deep-download"


def has_network() -> bool:
    return (network_folder() / MANIFEST).is_file()
