"""Prints the stored graph, changed so that it reads a tree of tokens in one step.

A token then has a place of its own and sees only those that a mask allows. The stored network stays
as it is. This is a process of its own, since ONNX's library would keep its memory.
"""

import sys

import onnx
from onnx import TensorProto, helper

# Inputs of ONNX Runtime's GroupQueryAttention, after the nine that the stored graph gives it.
_MORE_INPUTS = ("places", "mask")


def with_branches(model: onnx.ModelProto) -> onnx.ModelProto:
    graph = model.graph
    graph.input.extend(
        [
            helper.make_tensor_value_info("places", TensorProto.INT64, [1, "count"]),
            helper.make_tensor_value_info("mask", TensorProto.FLOAT, [1, 1, "count", "seen"]),
            helper.make_tensor_value_info("wanted", TensorProto.INT64, ["rows"]),
        ]
    )
    for node in graph.node:
        if node.op_type == "GroupQueryAttention":
            node.input.extend(_MORE_INPUTS)
    # The last Gather picks the rows whose next token is scored.
    [*_, last_rows] = (node for node in graph.node if node.op_type == "Gather")
    last_rows.input[1] = "wanted"
    return model


if __name__ == "__main__":
    changed = with_branches(onnx.load(sys.argv[1], load_external_data=False))
    sys.stdout.buffer.write(changed.SerializeToString())
