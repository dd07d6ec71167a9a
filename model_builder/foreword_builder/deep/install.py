"""Gets a network's published files, and converts them once into the data folder."""

import contextlib
import hashlib
import json
import os
import shutil
from pathlib import Path
from typing import Any

import filelock
import ml_dtypes  # noqa: F401  It teaches NumPy bfloat16, the type of the weights.
from numpy.typing import NDArray
from safetensors import safe_open

from foreword.prediction.deep import setup
from foreword.prediction.deep.network import Network, checksum
from foreword.storage.files import rename
from foreword.storage.folders import make_data_folder
from foreword.storage.scratch_folders import scratch_folder
from foreword_builder.deep.graph import Graph
from foreword_builder.deep.llama import Llama
from foreword_builder.download import fetch
from foreword_builder.errors import BuildError
from foreword_builder.outputs import same_file
from foreword_builder.progress import Progress

_HUB = "https://huggingface.co"
_LARGEST_WEIGHTS = 1_500_000_000
_CONVERTED_FILES = {setup.MANIFEST, setup.GRAPH, setup.WEIGHTS, setup.TOKENIZER}
# For the editor to close the earlier network, which Windows cannot move while it is open.
_SECONDS_TO_CLOSE = 10


def install(source: Path | None, progress: Progress) -> None:
    """From a folder, or else from the hub. The network in use stays until the new one works."""
    folder, downloads = setup.network_folder(), setup.download_folder()
    try:
        make_data_folder()
        _check_holds_only(folder, _CONVERTED_FILES)
        with (
            filelock.FileLock(folder.with_name("deep.lock"), blocking=False),
            scratch_folder(folder.parent) as scratch,
        ):
            if source is None:
                download_published(downloads, progress)
            convert(source or downloads, new := scratch / "new", progress)
            progress.stage(setup.INSTALLING)
            if folder.exists():
                rename(folder, scratch / "old", _SECONDS_TO_CLOSE)
            rename(new, folder, _SECONDS_TO_CLOSE)
            if not (source and same_file(source, downloads)):
                _clear_downloads(downloads)
    except filelock.Timeout:
        raise BuildError("Deep suggestions are being set up already") from None
    except OSError as error:
        raise BuildError(f"Cannot write {folder}: {error.strerror or error}") from error


def _check_holds_only(folder: Path, names: set[str]) -> None:
    # Hidden files are a file manager's.
    if others := [path for path in folder.glob("[!.]*") if path.name not in names]:
        raise BuildError(f"{others[0]} is no part of the network. Move it out of {folder} first")


def _clear_downloads(folder: Path) -> None:
    with contextlib.suppress(OSError):
        for name in setup.PUBLISHED.files:
            (folder / name).unlink(missing_ok=True)
        folder.rmdir()


def convert(source: Path, output: Path, progress: Progress) -> None:
    if missing := [name for name in setup.PUBLISHED.files if not (source / name).is_file()]:
        raise BuildError(f"{source} has no {', '.join(missing)}")
    if (source / "model.safetensors").stat().st_size > _LARGEST_WEIGHTS:
        raise BuildError(f"The weights in {source} pass the limit of {_LARGEST_WEIGHTS / 1e9} GB")
    output.mkdir()
    try:
        _convert(source, output, progress)
        progress.stage("Checking")
        network = Network(output)
        network.after(network.encode("A trial"))
    except OSError:
        raise
    # The libraries' errors have no other class in common.
    except Exception as error:
        cause = f"config.json lacks {error}" if isinstance(error, KeyError) else error
        raise BuildError(f"Cannot use the model in {source}: {cause}") from error


def _convert(source: Path, output: Path, progress: Progress) -> None:
    llama = Llama.from_config(json.loads((source / "config.json").read_bytes()))
    shutil.copyfile(source / setup.TOKENIZER, output / setup.TOKENIZER)
    with (
        safe_open(source / "model.safetensors", "numpy") as published,
        (output / setup.WEIGHTS).open("wb") as weights_file,
    ):
        advance = progress.stage("Converting", len(published.keys()))

        def weights(name: str) -> NDArray[Any]:
            advance(1)
            found: NDArray[Any] = published.get_tensor(f"{name}.weight")
            return found

        llama.write(graph := Graph(weights_file), weights)
    (output / setup.GRAPH).write_bytes(graph.serialised())
    manifest = {
        "version": setup.NETWORK_VERSION,
        "layers": llama.layers,
        "first_token": llama.first_token,
        "turns": llama.inv_freq.tolist(),
        "checksum": checksum(output),
    }
    (output / setup.MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")


def download_published(folder: Path, progress: Progress) -> None:
    folder.mkdir(exist_ok=True)
    hub = os.environ.get("HF_ENDPOINT", _HUB).rstrip("/")
    advance = progress.stage("Downloading", setup.PUBLISHED.size)
    for name, (size, expected) in setup.PUBLISHED.files.items():
        url, path = (
            f"{hub}/{setup.PUBLISHED.repository}/resolve/{setup.PUBLISHED.revision}/{name}",
            folder / name,
        )
        if path.exists() and path.stat().st_size >= size:
            advance(size)
        else:
            fetch(url, path, lambda _: advance)
        with path.open("rb") as file:
            is_right = hashlib.file_digest(file, "sha256").hexdigest() == expected
        if not is_right:
            path.unlink()
            raise BuildError(f"What came from {url} is not the published file. Try again")
