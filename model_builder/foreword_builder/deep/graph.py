"""An ONNX graph under construction, whose weights go straight to their file."""

from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper

from foreword.prediction.deep.setup import WEIGHTS

# The operators that ONNX Runtime adds to the standard's.
RUNTIME = "com.microsoft"
# So many weights share a scale. One scale to a row, or 4 bits to a weight, predicts far worse.
BLOCK = 32
_PAGE = 4096
_ROWS_AT_ONCE = 4096
_INT8_ARITHMETIC = 4


class Graph:
    """An ONNX graph under construction, with its weights in a file."""

    def __init__(self, weights_file: BinaryIO) -> None:
        self._file = weights_file
        self._graph = onnx.GraphProto(name="next token")

    def given(self, name: str, kind: int, shape: list[int | str]) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def result(self, name: str) -> str:
        self._graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))
        return name

    def name(self) -> str:
        """For a value that the next node makes."""
        return f"value{len(self._graph.node)}"

    def node(
        self, operator: str, inputs: list[str], outputs: list[str] | None = None, **attributes: Any
    ) -> str:
        """Returns the first output."""
        outputs = outputs or [self.name()]
        self._graph.node.append(helper.make_node(operator, inputs, outputs, **attributes))
        return outputs[0]

    def constant(self, values: NDArray[Any]) -> str:
        # On a page of its own, so that the runtime can map it.
        self._file.write(bytes(-self._file.tell() % _PAGE))
        tensor = self._graph.initializer.add(
            name=f"constant{len(self._graph.initializer)}",
            dims=values.shape,
            data_type=helper.np_dtype_to_tensor_dtype(values.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        place = {"location": WEIGHTS, "offset": self._file.tell(), "length": values.nbytes}
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._file.write(values.data)
        return str(tensor.name)

    def times(self, value: str, matrix: NDArray[Any], output: str | None = None) -> str:
        """`value` times the transpose of `matrix`, which is stored in 8 bits."""
        rows, columns = matrix.shape
        codes = np.empty((rows, columns // BLOCK, BLOCK), np.uint8)
        scales = np.empty(codes.shape[:2], np.float32)
        for start in range(0, rows, _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            blocks = matrix[part].astype(np.float32).reshape(codes[part].shape)
            scales[part] = np.abs(blocks).max(axis=2) / 127 + 1e-12
            if not np.isfinite(scales[part]).all():
                raise ValueError("some of its weights are not numbers")
            codes[part] = np.rint(blocks / scales[part, :, np.newaxis]) + 128
        return self.node(
            "MatMulNBits",
            [value, self.constant(codes), self.constant(scales)],
            [output or self.name()],
            domain=RUNTIME,
            K=columns,
            N=rows,
            bits=8,
            block_size=BLOCK,
            accuracy_level=_INT8_ARITHMETIC,
        )

    def serialised(self) -> bytes:
        operators = [helper.make_opsetid("", 21), helper.make_opsetid(RUNTIME, 1)]
        model = helper.make_model(self._graph, ir_version=10, opset_imports=operators)
        return bytes(model.SerializeToString())
