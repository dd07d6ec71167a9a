"""The Llama architecture as a graph that reads some tokens and scores the next one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto

from foreword.prediction.deep.setup import WINDOW
from foreword_builder.deep.graph import RUNTIME, Graph

Weights = Callable[[str], NDArray[Any]]
# What the graph takes for granted, which is also what a configuration means by silence.
_ASSUMED = {
    "hidden_act": "silu",
    "attention_bias": False,
    "mlp_bias": False,
    "rope_scaling": None,
    "rope_interleaved": False,
}


@dataclass(frozen=True)
class Llama:
    """The shape of a Llama-style network."""

    layers: int
    heads: int
    cached_heads: int
    head_size: int
    rope_theta: float
    epsilon: float
    first_token: int
    shares_embeddings: bool

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> Llama:
        if config["model_type"] != "llama":
            raise ValueError(f"it is a {config['model_type']} model, not a Llama-style one")
        for name, value in _ASSUMED.items():
            if config.get(name, value) != value:
                raise ValueError(f"its {name} is {config[name]}")
        return cls(
            config["num_hidden_layers"],
            config["num_attention_heads"],
            config["num_key_value_heads"],
            config["hidden_size"] // config["num_attention_heads"],
            float(config.get("rope_parameters", config)["rope_theta"]),
            float(config["rms_norm_eps"]),
            config["bos_token_id"],
            config["tie_word_embeddings"],
        )

    @property
    def inv_freq(self) -> NDArray[np.float64]:
        """The angle by which each pair of a head's dimensions turns from one token to the next."""
        return self.rope_theta ** (-np.arange(0, self.head_size, 2) / self.head_size)

    def write(self, graph: Graph, weights: Weights) -> None:
        def scale(name: str) -> str:
            return graph.constant(weights(f"model.{name}").astype(np.float32))

        def add_and_normalise(total: str, change: str, name: str) -> tuple[str, str]:
            outputs = [graph.name(), "", "", f"{graph.name()}.sum"]
            inputs = [total, change, scale(name)]
            operator = "SkipSimplifiedLayerNormalization"
            graph.node(operator, inputs, outputs, domain=RUNTIME, epsilon=self.epsilon)
            return outputs[-1], outputs[0]

        angles = np.outer(np.arange(WINDOW), self.inv_freq)
        places = [
            graph.given("last", TensorProto.INT32, [1]),
            graph.given("length", TensorProto.INT32, []),
            *(graph.constant(wave(angles).astype(np.float32)) for wave in (np.cos, np.sin)),
        ]
        embeddings = weights("model.embed_tokens")
        tokens = graph.given("tokens", TensorProto.INT64, [1, "count"])
        total = graph.node("Gather", [graph.constant(embeddings.astype(np.float16)), tokens])
        total = graph.node("Cast", [total], to=TensorProto.FLOAT)
        norms = [*(f"layers.{layer}.input_layernorm" for layer in range(self.layers)), "norm"]
        state = graph.node(
            "SimplifiedLayerNormalization", [total, scale(norms[0])], epsilon=self.epsilon
        )
        for layer in range(self.layers):
            change = self._attention(graph, weights, layer, state, places)
            total, state = add_and_normalise(
                total, change, f"layers.{layer}.post_attention_layernorm"
            )
            change = _feed_forward(graph, weights, layer, state)
            total, state = add_and_normalise(total, change, norms[layer + 1])
        state = graph.node("Gather", [state, graph.constant(np.array([-1]))], axis=1)
        head = embeddings if self.shares_embeddings else weights("lm_head")
        graph.times(state, head, graph.result("logits"))

    def _attention(
        self, graph: Graph, weights: Weights, layer: int, state: str, places: list[str]
    ) -> str:
        *projections, output = (weights(f"model.layers.{layer}.self_attn.{p}_proj") for p in "qkvo")
        caches = f"keys{layer}", f"values{layer}"
        shape: list[int | str] = [1, self.cached_heads, WINDOW, self.head_size]
        packed = graph.times(state, np.concatenate(projections))
        attended = graph.node(
            "GroupQueryAttention",
            [packed, "", "", *(graph.given(c, TensorProto.FLOAT, shape) for c in caches), *places],
            [graph.name(), *(graph.result(f"new_{cache}") for cache in caches)],
            domain=RUNTIME,
            num_heads=self.heads,
            kv_num_heads=self.cached_heads,
            do_rotary=1,
        )
        return graph.times(attended, output)


def _feed_forward(graph: Graph, weights: Weights, layer: int, state: str) -> str:
    gate, up, down = (weights(f"model.layers.{layer}.mlp.{p}_proj") for p in ("gate", "up", "down"))
    # With this factor, QuickGelu is SiLU.
    gated = graph.node("QuickGelu", [graph.times(state, gate)], domain=RUNTIME, alpha=1.0)
    return graph.times(graph.node("Mul", [gated, graph.times(state, up)]), down)
