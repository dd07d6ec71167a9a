"""A converted network, with an attention cache that outlasts words and edits."""

import json
import os
from pathlib import Path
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
# More would take cores from the window, and gain little: a step is bound by the memory's speed.
_MOST_THREADS = 2
_TOKENS_AT_ONCE = 64
_REMEMBERED = 8


def checksum(folder: Path) -> str:
    digest = xxhash.xxh3_64()
    for name in (GRAPH, TOKENIZER, WEIGHTS):
        with (folder / name).open("rb") as file:
            while piece := file.read(2**20):
                digest.update(piece)
    return digest.hexdigest()


def _checked_manifest(folder: Path) -> dict[str, Any]:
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

    def __init__(self, folder: Path) -> None:
        manifest = _checked_manifest(folder)
        self._first_token: int = manifest["first_token"]
        self._inv_freq = np.array(manifest["turns"])
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(_MOST_THREADS, os.cpu_count() or 1)
        # Otherwise its threads spin on for a while after each step.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._session = onnxruntime.InferenceSession(
            folder / GRAPH, options, providers=["CPUExecutionProvider"]
        )
        shapes = {given.name: given.shape for given in self._session.get_inputs()}
        self._keys, self._values = np.zeros((2, manifest["layers"], *shapes["keys0"]), np.float32)
        # Each cache is both input and output, so that a step writes to it in place.
        self._binding = self._session.io_binding()
        self._binding.bind_output("logits")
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
        """A typed `<|endoftext|>` is text like any other."""
        return self._tokenizer.encode(
            text, add_special_tokens=False, encode_special_tokens=True
        ).ids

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
        length = start + len(tokens)
        if length > WINDOW:
            raise ValueError(f"the network reads {WINDOW} tokens at most")
        self._binding.bind_cpu_input("tokens", tokens[np.newaxis])
        self._binding.bind_cpu_input("last", np.array([length - 1], np.int32))
        self._binding.bind_cpu_input("length", np.array(length, np.int32))
        self._session.run_with_iobinding(self._binding)
        logits = self._binding.get_outputs()[0].numpy().ravel()
        odds: Floats = np.exp(logits - logits.max())
        odds /= odds.sum()
        return odds


def shared_length(one: Tokens, other: Tokens) -> int:
    length = min(len(one), len(other))
    return int(np.append(one[:length] != other[:length], True).argmax())
