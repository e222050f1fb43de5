"""The trained tagger-parser, run by ONNX Runtime on one thread."""

import os
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulse.analysis.decoding import best_trees

# Importing ONNX Runtime would otherwise start a telemetry thread.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime


class Scores(NamedTuple):
    """For (sentences, words), without the root."""

    tags: NDArray[np.float32]
    lemmas: NDArray[np.float32]  # of each lemma bucket
    heads: NDArray[np.intp]
    head_probabilities: NDArray[np.float32]
    relations: NDArray[np.int64]


def _session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # nothing to gain
    options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


class Network:
    def __init__(self, folder: Path) -> None:
        self._parser, self._labeller = _session(folder / "parser.onnx"), _session(folder / "relations.onnx")
        self.relations: list[str] = self._labeller.get_modelmeta().custom_metadata_map["relations"].split()

    def score(self, features: NDArray[np.int32], styles: NDArray[np.int32]) -> Scores:
        """The sentences are all of one length: without padding, none can affect another."""
        tags, lemmas, arcs, below, above = self._parser.run(None, {"features": features, "styles": styles})
        heads = best_trees(arcs)[:, 1:]
        rows, columns = np.arange(len(heads))[:, None], np.arange(1, arcs.shape[1])
        (relations,) = self._labeller.run(None, {"pairs": below[:, 1:] + above[rows, heads]})
        return Scores(tags[:, 1:], lemmas[:, 1:], heads, arcs[rows, columns, heads], np.where(heads, relations, 0))
