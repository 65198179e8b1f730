"""ONNX models for tests."""

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper


class Builder:
    def __init__(self, shape, opset=17):
        self.shape, self.opset, self.nodes, self.constants = list(shape), opset, [], []

    def _name_of(self, x):
        if isinstance(x, str):
            return x
        array = np.asarray(x)
        array = array.astype(np.float32) if array.dtype.kind == "f" else array
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def __call__(self, operator, *inputs, **attributes):
        names, output = list(map(self._name_of, inputs)), f"v{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def model(self, output):
        graph = helper.make_graph(
            self.nodes,
            "test",
            [helper.make_tensor_value_info("x", TensorProto.FLOAT, self.shape)],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, ["n", "values"])],
            self.constants,
        )
        domains = {node.domain: 1 for node in self.nodes} | {"": self.opset}
        imports = [helper.make_opsetid(*each) for each in domains.items()]
        return helper.make_model(graph, opset_imports=imports, ir_version=9)


def run_plainly(model, images):
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    return np.array([session.run(None, {"x": x[None].astype(np.float32)})[0][0] for x in images])


def _activation(node, x, channels, axes, random):
    name = random.choice(["Relu"] * 3 + ["LeakyRelu", "PRelu", "Clip", "Tanh", "HardSwish", "Mul"])
    extra = {"PRelu": [random.uniform(0, 0.4, (channels, *[1] * axes))], "Clip": [0.0, 1.5]}
    return node(name, x, *(extra | {"Mul": [x]}).get(name, []))


def _convolution(node, x, channels, wanted, axes, stride, random):
    size, dilation = random.integers(1, 4, axes), random.integers(1, 3, axes)
    group = int(random.choice([1, np.gcd(channels, wanted)]))
    kernel = random.normal(size=(wanted, channels // group, *size))
    reach = (size - 1) * dilation
    x = node(
        "Conv",
        x,
        kernel / np.sqrt(kernel[0].size),
        random.normal(size=wanted) / 4,
        group=group,
        strides=[stride] * axes,
        dilations=dilation.tolist(),
        pads=[*(reach // 2).tolist(), *(reach - reach // 2).tolist()],
    )
    statistics = random.uniform(
        [[0.3], [-0.3], [-0.3], [0.5]], [[1.5], [0.3], [0.3], [2]], (4, wanted)
    )
    return node("BatchNormalization", x, *statistics) if random.random() < 0.5 else x


def random_network(seed):
    """One or two convolutions, with an activation each, and then a dense layer."""
    random = np.random.default_rng(seed)
    axes, channels = int(random.integers(1, 3)), int(random.integers(1, 4))
    space = random.integers(4, 9, axes)
    node, x = Builder(["n", channels, *space.tolist()]), "x"
    for _ in range(random.integers(1, 3)):
        wanted, stride = int(random.choice([2, 4, channels])), int(random.integers(1, 3))
        y = _convolution(node, x, channels, wanted, axes, stride, random)
        y = node("Add", x, y) if wanted == channels and stride == 1 else y
        x, channels = _activation(node, y, wanted, axes, random), wanted
        space = -(-space // stride)
        if space.min() > 1 and (pool := random.choice(["", "", "AveragePool", "MaxPool"])):
            x, space = node(pool, x, kernel_shape=[2] * axes, strides=[2] * axes), space // 2
    if random.random() < 0.3:
        x, space = node("GlobalAveragePool", x), space * 0 + 1
    weights = random.normal(size=(4, channels * space.prod()))
    scores = node("Gemm", node("Flatten", x), weights / np.sqrt(weights.shape[1]), transB=1)
    return node.model(scores), random.uniform(-1, 1, (200, *node.shape[1:]))
