"""Writes the student as ONNX graphs with 8-bit weights whose answers do not depend on the batch.

ONNX Runtime's integer LSTM scales its input by the range of values in the whole batch. So the input of every layer,
and the state of every direction, gets two extra units that always hold the largest and the smallest possible value.
"""

import gzip
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from rulse.analysis.dictionary import Dictionary
from rulse.analysis.features import SLOTS

from .conventions import RELATIONS
from .scorer import FARTHEST
from .student import HIDDEN, Student

Array = NDArray[Any]
WEIGHT_LIMIT = 63  # seven bits: eight overflow in the 16-bit sums of processors without VNNI
UNITS = HIDDEN + 2
SATURATED = 30.0


def array(tensor: Tensor) -> Array:
    return tensor.detach().float().numpy()


def quantise(weights: Array, axis: int, limit: int = WEIGHT_LIMIT) -> tuple[Array, Array]:
    scales = np.maximum(np.abs(weights).max(axis, keepdims=True), 1e-8) / limit
    return np.round(weights / scales).astype(np.int8), scales.squeeze(axis).astype(np.float32)


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def __call__(self, operator: str, *inputs: str | Array | list[int], name: str = "", **attributes: Any) -> str:
        names = []
        for value in inputs:
            if not isinstance(value, str):
                self.constants.append(numpy_helper.from_array(np.asarray(value), f"constant{len(self.constants)}"))
                value = self.constants[-1].name
            names.append(value)
        name = name or f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [name], **attributes))
        return name

    def columns(self, value: str, start: int, end: int) -> str:
        return self("Slice", value, [start], [end], [-1])

    def look_up(self, table: Array, ids: str) -> str:
        rows, scales = quantise(table, 1, 127)
        values = self("Cast", self("Gather", rows, ids), to=TensorProto.FLOAT)
        return self("Mul", values, self("Gather", scales[:, None], ids))

    def linear(self, codes: str, weights: Array, bias: Array, name: str = "") -> str:
        """`codes` stand for values from -1 to 1, on a fixed scale."""
        matrix, scales = quantise(weights.T, 0)
        scale, zero = np.array(1 / 127, np.float32), np.array(128, np.uint8)
        inputs = (codes, matrix, scale, scales, zero, np.zeros(len(scales), np.int8), bias)
        return self("MatMulIntegerToFloat", *inputs, name=name, domain="com.microsoft")

    def save(self, path: Path, inputs: Mapping[str, int], outputs: Mapping[str, int], **metadata: str) -> None:
        ends = [
            [helper.make_tensor_value_info(name, kind, None) for name, kind in end.items()] for end in (inputs, outputs)
        ]
        graph = helper.make_graph(self.nodes, path.stem, ends[0], ends[1], self.constants)
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
        helper.set_model_props(model, metadata)
        onnx.save(model, path)


def widen(weights: Array, parts: int) -> Array:
    """Zero weights for the two extra units that follow each part of the input."""
    return np.pad(weights.reshape(len(weights), parts, -1), ((0, 0), (0, 0), (0, 2))).reshape(len(weights), -1)


def gates(weights: Array) -> Array:
    """From PyTorch's order of gates to ONNX's (input, output, forget, cell), with room for the extra units."""
    rows = weights.reshape(4, HIDDEN, -1)[[0, 3, 1, 2]]
    return np.pad(rows, ((0, 0), (0, 2), (0, 0))).reshape(4 * UNITS, -1)


def lstm(graph: Graph, states: str, layer: nn.Module, input_parts: int) -> str:
    weights = {name: array(weight) for name, weight in layer.named_parameters()}
    ends = ("l0", "l0_reverse")
    inputs = quantise(np.stack([gates(widen(weights[f"weight_ih_{end}"], input_parts)).T for end in ends]), 1)
    recurrent = quantise(np.stack([gates(widen(weights[f"weight_hh_{end}"], 1)).T for end in ends]), 1)
    biases = np.stack([gates(weights[f"bias_ih_{end}"] + weights[f"bias_hh_{end}"]) for end in ends]).reshape(2, 4, -1)
    biases[:, :, HIDDEN:] = SATURATED
    biases[:, 3, -1] = -SATURATED
    biases = np.pad(biases.reshape(2, -1), ((0, 0), (0, 4 * UNITS)))
    zeros = np.zeros((2, 4 * UNITS), np.int8)
    arguments = (states, inputs[0], recurrent[0], biases, "", "", "", "", inputs[1], zeros, recurrent[1], zeros)
    both = graph(
        "DynamicQuantizeLSTM", *arguments, hidden_size=UNITS, direction="bidirectional", domain="com.microsoft"
    )
    return graph("Reshape", graph("Transpose", both, perm=[0, 2, 1, 3]), [0, 0, -1])


def parser_graph(student: Student) -> Graph:
    graph, scorer = Graph(), student.scorer
    features = graph("Transpose", "features", perm=[1, 0, 2])  # (words, batch, slots)
    words = graph("Reshape", graph.look_up(array(student.word_table()), graph.columns(features, 0, 2)), [0, 0, -1])
    hashed = graph.look_up(array(student.hashed.weight), graph.columns(features, 2, SLOTS))
    hashed = graph("Add", graph("ReduceSum", hashed, [2], keepdims=0), graph("Gather", array(student.styles), "styles"))
    root = graph("Expand", array(student.root), graph("Concat", [1], graph("Shape", "styles"), [1], axis=0))
    states = graph("Tanh", graph("Concat", root, graph("Concat", words, hashed, axis=2), axis=0))
    for extreme in (1, -1):
        states = graph("Pad", states, [0, 0, 0, 0, 0, 1], np.array(extreme * 1.001, np.float32))
    for depth, layer in enumerate(student.layers):
        states = lstm(graph, states, layer, 2 if depth else 1)
    codes = graph("QuantizeLinear", states, np.array(1 / 127, np.float32), np.array(128, np.uint8))
    codes = graph("Transpose", codes, perm=[1, 0, 2])

    weights, biases = (torch.split(part, scorer.widths) for part in (scorer.project.weight, scorer.project.bias))
    layers = zip((*weights, student.lemmas.weight), (*biases, student.lemmas.bias), strict=True)
    dependent, head, *_ = [
        graph.linear(codes, widen(array(weight), 2), array(bias), name)
        for name, (weight, bias) in zip(("", "", "below", "above", "tags", "lemmas"), layers, strict=True)
    ]
    dependent = graph("MatMul", graph("LeakyRelu", dependent, alpha=0.1), array(scorer.bilinear.weight).T)
    dependent = graph("Add", dependent, array(scorer.bilinear.bias))
    arcs = graph("FusedMatMul", dependent, graph("LeakyRelu", head, alpha=0.1), transB=1, domain="com.microsoft")

    length = graph("Squeeze", graph("Shape", arcs, start=1, end=2))
    places = graph("Range", np.array(0), length, np.array(1))
    distances = graph("Sub", places, graph("Unsqueeze", places, [1]))
    distances = graph("Add", graph("Clip", distances, np.array(-FARTHEST), np.array(FARTHEST)), [FARTHEST])
    by_distance = array(scorer.distance).copy()
    by_distance[FARTHEST] = -1e4
    bias = graph(
        "Where", graph("Greater", places, [0]), graph("Gather", by_distance, distances), np.zeros(1, np.float32)
    )
    graph("Softmax", graph("Add", arcs, bias), name="arcs", axis=-1)
    return graph


def relations_graph(student: Student) -> Graph:
    graph, layer = Graph(), student.scorer.relation
    bias = array(layer.bias).copy()
    bias[RELATIONS.index("root")] = -1e4  # the tree decides which word is the root
    scores = graph("MatMul", graph("Relu", "pairs"), array(layer.weight).T)
    graph("ArgMax", graph("Add", scores, bias), name="relations", axis=-1, keepdims=0)
    return graph


def export(student: Student, dictionary: Dictionary, vocabulary: list[str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    real, whole = TensorProto.FLOAT, TensorProto.INT32
    outputs = dict.fromkeys(("tags", "lemmas", "arcs", "below", "above"), real)
    parser_graph(student).save(folder / "parser.onnx", {"features": whole, "styles": whole}, outputs)
    relations_graph(student).save(
        folder / "relations.onnx", {"pairs": real}, {"relations": TensorProto.INT64}, relations=" ".join(RELATIONS)
    )
    dictionary.save(folder / "dictionary.json.gz")
    (folder / "vocabulary.txt.gz").write_bytes(gzip.compress("\n".join(vocabulary).encode(), mtime=0))
