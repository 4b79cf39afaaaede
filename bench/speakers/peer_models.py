"""Ieum's two models, as the ONNX files that sherpa-onnx wants. The weights stay as they are."""

import collections
import pickle
import zipfile
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper


def segmentation(source: Path, target: Path) -> Path:
    model = onnx.load(source)
    sizes = {"sample_rate": 16_000, "window_size": 160_000, "num_speakers": 3, "num_classes": 7}
    sizes |= {"receptive_field_size": 991, "receptive_field_shift": 270, "powerset_max_classes": 2}
    helper.set_model_props(model, {name: str(size) for name, size in sizes.items()})
    onnx.save(model, target)
    return target


def voiceprints(checkpoint: Path, target: Path) -> Path:
    graph = Graph(read_checkpoint(checkpoint))
    graph.add("Identity", graph.whole("features"), output="embedding")
    features = helper.make_tensor_value_info("features", TensorProto.FLOAT, ["N", "T", 80])
    embedding = helper.make_tensor_value_info("embedding", TensorProto.FLOAT, ["N", 192])
    model = helper.make_model(
        helper.make_graph(graph.nodes, "CAM++", [features], [embedding], graph.constants),
        opset_imports=[helper.make_opsetid("", 13)],
        ir_version=8,
    )
    facts = {"framework": "3d-speaker", "language": "Chinese-English", "output_dim": "192"}
    facts |= {"sample_rate": "16000", "normalize_samples": "1", "feature_normalize_type": "global-mean"}
    helper.set_model_props(model, facts)
    onnx.save(model, target)
    return target


def read_checkpoint(path: Path) -> dict[str, np.ndarray]:
    """Knows only tensors and dictionaries, so that the file can run no code."""
    archive = zipfile.ZipFile(path)

    def tensor(storage: np.ndarray, offset: int, shape: tuple, *_: object) -> np.ndarray:
        return storage[offset : offset + int(np.prod(shape))].reshape(shape)

    known = {"OrderedDict": collections.OrderedDict, "_rebuild_tensor_v2": tensor}
    known |= {"FloatStorage": "<f4", "LongStorage": "<i8"}

    class Reader(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> object:
            return known[name]

        def persistent_load(self, storage: tuple) -> np.ndarray:
            return np.frombuffer(archive.read(f"archive/data/{storage[2]}"), storage[1])

    return Reader(archive.open("archive/data.pkl")).load()


class Graph:
    """CAM++, node by node. Each method takes and gives the names of values."""

    def __init__(self, weights: dict[str, np.ndarray]) -> None:
        self.weights, self.nodes, self.constants = weights, [], []

    def whole(self, features: str) -> str:
        x = self.add("Transpose", features, perm=[0, 2, 1])
        x = self.head(self.add("Unsqueeze", x, np.array([1])))
        x = self.add("Reshape", x, np.array([0, 320, -1]))
        x = self.active(self.conv(x, "xvector.tdnn.linear", stride=2), "xvector.tdnn.nonlinear")
        frames = self.add("Gather", self.add("Shape", x), np.array(2))
        stretch = self.add("Div", self.add("Range", np.array(0), frames, np.array(1)), np.array(100))
        for block, layers, dilation in (1, 12, 1), (2, 24, 2), (3, 16, 2):
            for layer in range(1, layers + 1):
                grown = self.dense(x, f"xvector.block{block}.tdnnd{layer}", dilation, stretch)
                x = self.add("Concat", x, grown, axis=1)
            name = f"xvector.transit{block}"
            x = self.conv(self.active(x, f"{name}.nonlinear"), f"{name}.linear")
        x = self.active(x, "xvector.out_nonlinear")

        mean = self.add("ReduceMean", x, axes=[2])
        centred, count = self.add("Sub", x, mean), self.add("Cast", frames, to=TensorProto.FLOAT)
        squares = self.add("ReduceSumSquare", centred, axes=[2])
        variance = self.add("Div", squares, self.add("Sub", count, np.array(1, np.float32)))
        x = self.conv(self.add("Concat", mean, self.add("Sqrt", variance), axis=1), "xvector.dense.linear")
        return self.add("Flatten", self.norm(x, "xvector.dense.nonlinear.batchnorm"))

    def head(self, x: str) -> str:
        def step(x: str, conv: str, norm: str, stride: int = 1) -> str:
            return self.norm(self.conv(x, f"head.{conv}", stride), f"head.{norm}")

        x = self.add("Relu", step(x, "conv1", "bn1"))
        for name, stride in ("layer1.0", 2), ("layer1.1", 1), ("layer2.0", 2), ("layer2.1", 1):
            y = self.add("Relu", step(x, f"{name}.conv1", f"{name}.bn1", stride))
            if stride > 1:
                x = step(x, f"{name}.shortcut.0", f"{name}.shortcut.1", stride)
            x = self.add("Relu", self.add("Add", step(y, f"{name}.conv2", f"{name}.bn2"), x))
        return self.add("Relu", step(x, "conv2", "bn2", 2))

    def dense(self, x: str, name: str, dilation: int, stretch: str) -> str:
        x = self.conv(self.active(x, f"{name}.nonlinear1"), f"{name}.linear1")
        x = self.active(x, f"{name}.nonlinear2")
        means = self.add("AveragePool", x, kernel_shape=[100], strides=[100], ceil_mode=1)
        context = self.add("Add", self.add("Gather", means, stretch, axis=2), self.add("ReduceMean", x, axes=[2]))
        context = self.add("Relu", self.conv(context, f"{name}.cam_layer.linear1"))
        mask = self.add("Sigmoid", self.conv(context, f"{name}.cam_layer.linear2"))
        return self.add("Mul", self.conv(x, f"{name}.cam_layer.linear_local", dilation=dilation), mask)

    def conv(self, x: str, name: str, stride: int = 1, dilation: int = 1) -> str:
        weights = [self.weights[key] for key in (f"{name}.weight", f"{name}.bias") if key in self.weights]
        kernel = weights[0].shape[2:]
        ones, pads = [1] * (len(kernel) - 1), [size // 2 * dilation for size in kernel] * 2
        return self.add("Conv", x, *weights, strides=[stride, *ones], dilations=[dilation, *ones], pads=pads)

    def active(self, x: str, name: str) -> str:
        return self.add("Relu", self.norm(x, f"{name}.batchnorm"))

    def norm(self, x: str, name: str) -> str:
        mean, variance = self.weights[f"{name}.running_mean"], self.weights[f"{name}.running_var"]
        scale = self.weights.get(f"{name}.weight", np.ones_like(mean))
        shift = self.weights.get(f"{name}.bias", np.zeros_like(mean))
        return self.add("BatchNormalization", x, scale, shift, mean, variance)

    def add(self, operator: str, *inputs: str | np.ndarray, output: str = "", **attributes: object) -> str:
        names = [it if isinstance(it, str) else self.constant(it) for it in inputs]
        output = output or f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def constant(self, values: np.ndarray) -> str:
        self.constants.append(numpy_helper.from_array(values, f"constant{len(self.constants)}"))
        return self.constants[-1].name
