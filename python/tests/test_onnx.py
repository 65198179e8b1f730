"""ONNX models, against the standard's own test cases and onnxruntime."""

import functools
import os
import re
import warnings
from pathlib import Path

import numpy as np
import onnx
import pytest
from conftest import ROOT
from onnx.backend.test.case.node import collect_testcases
from onnx_models import Builder, random_network, run_plainly

import tutti
from tutti._compile import _original, _trace
from tutti._onnx.operators import ONLY_SHAPES, OPERATORS

# The limits that the manual states, by the names of the cases that lie beyond them.
BEYOND = re.compile(
    r"(?<!global)(max|average)pool_3d|training|with_argmax|mask|empty|zero_size|allowzero"
    r"|start_out_of_bounds|^test_pow(_example|_bcast_array|_types.*)?$|^test_cast.*_to_(?!DOUBLE|FLOAT$)"
)


def as_array(x):
    return onnx.numpy_helper.to_array(x) if isinstance(x, onnx.TensorProto) else x


@functools.cache
def cases_by_operator():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        cases = collect_testcases()
    found = {}
    for case in cases:
        case.data_sets = [[list(map(as_array, each)) for each in case.data_sets[0]]]
        inputs, nodes = case.data_sets[0][0], case.model.graph.node
        is_real = inputs and getattr(inputs[0], "dtype", None) in (np.float32, np.float64)
        if len(nodes) == 1 and is_real and not BEYOND.search(case.name):
            found.setdefault(nodes[0].op_type, []).append(case)
    return found


def with_constants(case, encrypted):
    """Its inputs but the first few become weights."""
    model, values = onnx.ModelProto(), case.data_sets[0][0]
    model.CopyFrom(case.model)
    for declared, x in list(zip(model.graph.input, values, strict=True))[encrypted:]:
        model.graph.initializer.append(onnx.numpy_helper.from_array(np.asarray(x), declared.name))
    return model, values[:encrypted]


SEVERAL_ENCRYPTED = {"Add", "Sub", "Mul", "Div", "Sum", "Mean", "Max", "Min", "MatMul", "Concat"}


@pytest.mark.parametrize("operator", [x for x in OPERATORS if x not in ONLY_SHAPES])
def test_an_operator_passes_the_cases_of_the_standard(operator):
    for case in cases_by_operator()[operator]:
        inputs, outputs = case.data_sets[0]
        for encrypted in {1, len(inputs) if operator in SEVERAL_ENCRYPTED else 1}:
            model, values = with_constants(case, encrypted)
            values = [np.where(np.isfinite(x), x, 0) for x in values]  # as Cast has NaN
            rows = tuple(np.reshape(x, (1, -1)) for x in values)
            original = _original(model, tuple(np.stack([np.atleast_1d(x)] * 2) for x in values))
            found = _trace(original)._evaluate(np.hstack(rows).astype(float))[0]
            expected = np.concatenate([np.where(np.isfinite(y), y, 0).ravel() for y in outputs])
            np.testing.assert_allclose(found, expected, case.rtol, 1e-5, err_msg=case.name)
            if shapes := original.notes.shapes:
                assert [np.squeeze(y).shape for y in outputs] == [
                    tuple(n for n in shape if n > 1) for shape in shapes
                ], case.name


def test_the_manual_lists_the_operators():
    page = (ROOT / "docs" / "networks.md").read_text()
    section = page.partition("### Operators")[2].partition("\n\n")[2].partition("\n\n")[0]
    assert set(re.findall(r"`([A-Z]\w+)`", section)) == set(OPERATORS)


@pytest.mark.parametrize("seed", range(200 if os.environ.get("TUTTI_FULL") else 4))
def test_a_random_network_is_within_its_stated_error(seed):
    model, images = random_network(seed)
    program = tutti.compile(model, images, bits=6)
    expected = run_plainly(model, images[:2])
    assert np.allclose(program(images[:2]), expected, atol=1e-4)
    client = tutti.Client(program.description())
    found = client.decrypt(tutti.Server(client.make_keys()).run(program, client.encrypt(images[0])))
    assert (np.abs(found - expected[0]) <= program.errors).all()


def classifier(last="Softmax"):
    """It flattens as an exporter does for a batch of any size."""
    random, node = np.random.default_rng(0), Builder(["n", 1, 4, 4])
    x = node("Conv", "x", random.normal(size=(2, 1, 3, 3)))
    batch = node("Unsqueeze", node("Gather", node("Shape", x), 0), [0])
    x = node("Reshape", x, node("Concat", batch, node("Constant", value_ints=[-1]), axis=0))
    scores = node(last, node("MatMul", x, random.normal(size=(8, 2)) / 4))
    return node.model(scores), random.uniform(-1, 1, (50, 1, 4, 4))


def test_a_last_softmax_runs_on_the_client():
    model, images = classifier()
    onnx.save(model, "model.json", format="protobuf")
    program = tutti.compile(Path("model.json"), images, bits=12)
    client = tutti.Client(program.description())
    results = tutti.Server(client.make_keys()).run(program, client.encrypt(images[:9]))
    expected = run_plainly(model, images[:9])
    assert np.allclose(client.predict_proba(results), expected, atol=0.01)
    assert (client.predict(results) == expected.argmax(axis=1)).all()


def test_all_that_cannot_be_compiled_is_named_in_one_message():
    node = Builder(["n", 3, "height", 4])
    x = node("Floor", node("Floor", node("Softmax", node("Warp", "x", domain="my.own"))))
    with pytest.raises(tutti.InvalidError) as refusal:
        tutti.compile(node.model(node("Add", x, node("Sin", 1.0))), np.ones((2, 3, 4, 4)), bits=6)
    for part in ("my.own.Warp", "Softmax other than", "Floor, 2 times", "size 'height'"):
        assert part in str(refusal.value)
    assert "Sin" not in str(refusal.value)


@pytest.mark.parametrize("opset", [9, 11, 12])
def test_constants_are_folded_by_the_rules_of_their_opset(opset):
    random, node = np.random.default_rng(0), Builder(["n", 3, 3, 3], opset)
    x = node("Add", "x", node("Squeeze", random.normal(size=(1, 3, 1, 1)), axes=[0]))
    batch = node("Unsqueeze", node("Gather", node("Shape", x), 0), axes=[0])
    model = node.model(node("Reshape", x, node("Concat", batch, [-1], axis=0)))
    images = random.normal(size=(9, 3, 3, 3))
    assert np.allclose(
        tutti.compile(model, images, bits=8)(images), run_plainly(model, images), atol=1e-5
    )


@pytest.mark.parametrize("operator", ["Softmax", "Hardmax", "RandomNormalLike"])
def test_what_would_be_folded_wrongly_is_refused(operator):
    node = Builder(["n", 2, 3], 11)
    model = node.model(node("Mul", "x", node(operator, np.ones((1, 2, 3)))))
    with pytest.raises(tutti.InvalidError, match=f"the operator {operator}"):
        tutti.compile(model, np.ones((2, 2, 3)), bits=6)


def test_a_node_that_cannot_work_is_named():
    node = Builder(["n", 3, 4, 4])
    model = node.model(node("Conv", "x", np.ones((1, 2, 3, 3)), name="first"))
    with pytest.raises(tutti.InvalidError, match=r"Conv 'first': a kernel of the shape"):
        tutti.compile(model, np.ones((2, 3, 4, 4)), bits=6)


def test_a_damaged_file_is_refused_by_its_name():
    model, images = classifier()
    whole = model.SerializeToString()
    for content in (b"", b"not a model", whole[: len(whole) // 2], whole[:-3]):
        Path("net.onnx").write_bytes(content)
        with pytest.raises(tutti.FileError, match=r"net\.onnx is damaged"):
            tutti.compile("net.onnx", images, bits=6)
    with pytest.raises(tutti.FileError, match=r"cannot read other\.onnx"):
        tutti.compile("other.onnx", images, bits=6)


def test_samples_with_their_channels_last_are_refused():
    model, images = classifier()
    with pytest.raises(tutti.InvalidError, match=r"x has the shape \(1, 4, 4\).*\(50, 4, 4, 1\)"):
        tutti.compile(model, images.transpose(0, 2, 3, 1), bits=6)
