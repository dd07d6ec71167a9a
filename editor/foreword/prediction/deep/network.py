"""A converted network, with an attention cache that outlasts words and edits."""

import json
import math
import os
import pathlib
import subprocess
import sys
import weakref
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import xxhash
from numpy.typing import NDArray
from tokenizers import Tokenizer

from foreword.prediction.deep.setup import (
    GRAPH,
    MANIFEST,
    NETWORK_VERSION,
    TOKENIZER,
    WEIGHTS,
    WINDOW,
)
from foreword.prediction.errors import CorruptModelError
from foreword.prediction.model.columns import Floats
from foreword.storage.versioned import DAMAGE, check_version

# ONNX Runtime reports to its makers unless this is set before it loads. See its Privacy.md.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

Tokens = NDArray[np.int64]
Path = tuple[int, ...]  # from the root of a tree of tokens
_HIDDEN = -1e9
# More would take cores from the window, and gain little: a step is bound by the memory's speed.
_MOST_THREADS = 2
_TOKENS_AT_ONCE = 64
_REMEMBERED = 8


def checksum(folder: pathlib.Path) -> str:
    digest = xxhash.xxh3_64()
    for name in (GRAPH, TOKENIZER, WEIGHTS):
        with (folder / name).open("rb") as file:
            while piece := file.read(2**20):
                digest.update(piece)
    return digest.hexdigest()


def _checked_manifest(folder: pathlib.Path) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        check_version(folder, manifest["version"], NETWORK_VERSION)
        if manifest["checksum"] == checksum(folder):
            return manifest
    except (FileNotFoundError, *DAMAGE):
        pass
    raise CorruptModelError(f"the network in {folder} is damaged. Get it again in Preferences")


class Network:
    """A language model under ONNX Runtime, with its attention cache."""

    def __init__(self, folder: pathlib.Path) -> None:
        manifest = _checked_manifest(folder)
        self._first_token: int = manifest["first_token"]
        self._inv_freq = np.array(manifest["turns"])
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(_MOST_THREADS, os.cpu_count() or 1)
        # Otherwise its threads spin on for a while after each step.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        weights_folder = "session.model_external_initializers_file_folder_path"
        options.add_session_config_entry(weights_folder, str(folder))
        command = [
            sys.executable,
            "-P",
            "-m",
            "foreword.prediction.deep.branching",
            f"{folder / GRAPH}",
        ]
        graph = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, check=True
        ).stdout
        self._session = onnxruntime.InferenceSession(
            graph, options, providers=["CPUExecutionProvider"]
        )
        shapes = {given.name: given.shape for given in self._session.get_inputs()}
        self._weights = (folder / WEIGHTS).open("rb", buffering=0)
        weakref.finalize(self, self._weights.close)
        self._embeddings_at = int(self._session.get_modelmeta().custom_metadata_map["embeddings"])
        self._row_bytes: int = shapes["embedded"][-1] * np.dtype(np.float16).itemsize
        self._keys, self._values = np.zeros((2, manifest["layers"], *shapes["keys0"]), np.float32)
        # Each cache is both input and output, so that a step writes to it in place.
        self._binding = self._session.io_binding()
        for kind, caches in (("keys", self._keys), ("values", self._values)):
            for layer, cache in enumerate(caches):
                value = onnxruntime.OrtValue.ortvalue_from_numpy(cache)
                self._binding.bind_ortvalue_input(f"{kind}{layer}", value)
                self._binding.bind_ortvalue_output(f"new_{kind}{layer}", value)
        # What the cache holds after the first token, and what follows each of its last beginnings.
        self.cached: Tokens = np.zeros(0, np.int64)
        self._following: dict[int, Floats] = {}
        self.size = len(self._step(np.array([self._first_token]), 0))

    def encode(self, text: str) -> list[int]:
        """A typed `<|endoftext|>` is text like any other, and a broken character is `?`."""
        text = text.encode(errors="replace").decode()
        return self._tokenizer.encode(
            text, add_special_tokens=False, encode_special_tokens=True
        ).ids

    def decode(self, tokens: list[int]) -> str:
        return self._tokenizer.decode(tokens)

    def token_texts(self) -> list[str]:
        return [self.decode([token]) for token in range(self.size)]

    def after(self, tokens: Tokens | list[int]) -> Floats:
        """The probability of each token to follow `tokens`: at least one, fewer than WINDOW."""
        tokens = np.asarray(tokens, np.int64)
        kept = shared_length(tokens, self.cached)
        if kept == len(tokens) and kept in self._following:
            return self._following[kept]
        kept = min(kept, len(tokens) - 1)
        for start in range(kept, len(tokens), _TOKENS_AT_ONCE):
            probabilities = self._step(tokens[start : start + _TOKENS_AT_ONCE], 1 + start)
        self.cached = tokens
        self._following = {
            length: following
            for length, following in self._following.items()
            if len(tokens) - _REMEMBERED < length <= kept
        } | {len(tokens): probabilities}
        return probabilities

    def branches(self, context: Tokens, paths: Sequence[Path]) -> dict[Path, Floats]:
        """What follows each beginning of each path after `context`, in one step.

        The first path stays in the cache, since the writer may well take it.
        """
        if shared_length(context, self.cached) < len(context):
            self.after(context)
        following = self._tree(paths, 1 + len(context), 1 + len(context), 1)
        self.cached = np.append(context, paths[0])
        self._following = {at: p for at, p in self._following.items() if at <= len(context)}
        for at in range(1, len(paths[0]) + 1):
            self._following[len(context) + at] = following[paths[0][:at]]
        return following

    def aside(self, paths: Sequence[Path], shortest: int) -> dict[Path, Floats]:
        """The same for texts that stand alone, from a length on. The cached text stays."""
        self.cached = self.cached[: WINDOW - 1 - tree_size(paths)]
        self._following = {at: p for at, p in self._following.items() if at <= len(self.cached)}
        return self._tree(paths, 1 + len(self.cached), 1, shortest)

    def drop_earliest(self, count: int) -> None:
        """Moves the later tokens up, which is far quicker than reading them again.

        The first token stays, as attention needs it (Xiao and others, 2023).
        """
        self.cached = self.cached[count:]
        self._following = {at - count: p for at, p in self._following.items() if at > count}
        old = np.s_[..., 1 + count : 1 + count + len(self.cached), :]
        new = np.s_[..., 1 : 1 + len(self.cached), :]
        # A key holds its place as a rotation.
        cos, sin = (np.diag(wave(-count * self._inv_freq)) for wave in (np.cos, np.sin))
        back = np.block([[cos, sin], [-sin, cos]]).astype(np.float32)
        for keys, values in zip(self._keys, self._values, strict=True):
            keys[new], values[new] = keys[old] @ back, values[old]

    def _step(self, tokens: Tokens, start: int) -> Floats:
        places = start + np.arange(len(tokens))
        mask = np.zeros((len(tokens), start + len(tokens)), np.float32)
        following: Floats = self._run(tokens, places, mask, [len(tokens) - 1])[0]
        return following

    def _tree(
        self, paths: Sequence[Path], start: int, seen: int, shortest: int
    ) -> dict[Path, Floats]:
        """Writes the tokens into the cache from `start`. They follow its first `seen` tokens."""
        nodes = {node: row for row, node in enumerate(_nodes(paths))}
        mask = np.full((len(nodes), start + len(nodes)), _HIDDEN, np.float32)
        mask[:, :seen] = 0
        for node, row in nodes.items():
            mask[row] = mask[nodes.get(node[:-1], row)]
            mask[row, start + row] = 0
        tokens, depths = np.array([(node[-1], len(node)) for node in nodes]).T
        wanted = {node: row for node, row in nodes.items() if len(node) >= shortest}
        rows = self._run(tokens, seen - 1 + depths, mask, list(wanted.values()))
        return dict(zip(wanted, rows, strict=True))

    def _embedding(self, token: int) -> NDArray[np.float16]:
        self._weights.seek(self._embeddings_at + token * self._row_bytes)
        return np.frombuffer(self._weights.read(self._row_bytes), np.float16)

    def _run(self, tokens: Tokens, places: Tokens, mask: Floats, wanted: list[int]) -> Floats:
        if (length := mask.shape[1]) > WINDOW:
            raise ValueError(f"the network reads {WINDOW} tokens at most")
        inputs = {
            "embedded": np.array([list(map(self._embedding, tokens.tolist()))]),
            "places": np.array([places], np.int64),
            "mask": mask[np.newaxis, np.newaxis],
            "wanted": np.array(wanted, np.int64),
            "last": np.array([length - 1], np.int32),
            "length": np.array(length, np.int32),
        }
        for name, value in inputs.items():
            self._binding.bind_cpu_input(name, value)
        self._binding.bind_output("logits")  # Anew, since its shape changes.
        self._session.run_with_iobinding(self._binding)
        odds: Floats = self._binding.get_outputs()[-1].numpy()[0]
        odds -= odds.max(axis=1, keepdims=True)
        np.exp(odds, out=odds)
        odds /= odds.sum(axis=1, keepdims=True)
        return odds.copy()  # The runtime owns that memory.


def _nodes(paths: Iterable[Path]) -> dict[Path, None]:
    return dict.fromkeys(path[:at] for path in paths for at in range(1, len(path) + 1))


def log_probability(following: Mapping[Path, Floats], path: Path, start: int) -> float:
    """Of the path's tokens from `start` on."""
    return sum(math.log(following[path[:at]][path[at]] + 1e-30) for at in range(start, len(path)))


def tree_size(paths: Iterable[Path]) -> int:
    return len(_nodes(paths))


def shared_start(paths: Sequence[Path]) -> int:
    """How many tokens they all start with, short of the whole of any."""
    return min(shared_length(np.array(path[:-1]), np.array(paths[0])) for path in paths)


def shared_length(one: Tokens, other: Tokens) -> int:
    length = min(len(one), len(other))
    return int(np.append(one[:length] != other[:length], True).argmax())
