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
    look_up, *_, last_rows = (node for node in graph.node if node.op_type == "Gather")
    # The runtime would warn of a constant that nothing uses.
    [last_row] = (tensor for tensor in graph.initializer if tensor.name == last_rows.input[1])
    graph.initializer.remove(last_row)
    last_rows.input[1] = "wanted"

    # The caller reads each token's row from the file. Mapped, the whole table would stay in memory.
    [table] = (tensor for tensor in graph.initializer if tensor.name == look_up.input[0])
    place = {entry.key: entry.value for entry in table.external_data}
    helper.set_model_props(model, {"embeddings": place["offset"]})
    shape: list[int | str] = [1, "count", table.dims[1]]
    graph.input[[given.name for given in graph.input].index("tokens")].CopyFrom(
        helper.make_tensor_value_info("embedded", table.data_type, shape)
    )
    look_up.CopyFrom(helper.make_node("Identity", ["embedded"], look_up.output))
    graph.initializer.remove(table)
    return model


if __name__ == "__main__":
    changed = with_branches(onnx.load(sys.argv[1], load_external_data=False))
    sys.stdout.buffer.write(changed.SerializeToString())
