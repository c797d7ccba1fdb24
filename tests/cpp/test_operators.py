"""Whole operators, from a tiling context to the vendor's bytes, through the generated glue."""

import pytest

from cpp.build import IN_FULL
from cpp.launch import Context, Tensor, launched
from tilerules import InputError
from vendor import replay
from vendor.replay import rules

GE_DTYPES = {"float16": 1, "int8": 2, "int32": 3, "int4": 29}


def maybe(shape, dtype):
    return None if shape is None else Tensor(shape, dtype)


# Each gives the parts of a Context as the operator's definition orders them, with that definition's defaults.
def op_abs(shape, dtype):
    return {"inputs": [Tensor(shape, dtype)]}


def op_add(shape, dtype, other_shape, other_dtype=None):
    return {"inputs": [Tensor(shape, dtype), Tensor(other_shape, other_dtype or dtype)]}


def op_add_rms_norm(shape, gamma_shape, dtype, epsilon=1e-6, mode="full"):
    x, empty = Tensor(shape, dtype), Tensor([0], dtype)
    outputs = [x, Tensor([1], "float32") if mode == "full" else empty, empty if mode == "post" else x]
    return {"inputs": [x, x, Tensor(gamma_shape, dtype)], "outputs": outputs, "attrs": [float(epsilon)]}


def op_moe_gating_top_k_softmax(shape, dtype, k, finished_shape=None):
    return {"inputs": [Tensor(shape, dtype), maybe(finished_shape, "bool")], "attrs": [k]}


def op_select(condition_shape, shape, dtype):
    return {"inputs": [Tensor(condition_shape, "bool"), Tensor(shape, dtype), Tensor(shape, dtype)]}


def op_softmax_v2(shape, dtype, axis=-1, half_to_float=False, batch_invariant=False):
    level = 3 if batch_invariant else 1
    return {"inputs": [Tensor(shape, dtype)], "attrs": [[axis], half_to_float], "deterministic_level": level}


def op_swi_glu(shape, dtype, dim=-1):
    return {"inputs": [Tensor([1], dtype, origin=shape)], "attrs": [dim]}


def op_swi_glu_quant(shape, dtype, activate_left=False, quant_mode="dynamic", group_list_type=0, **more):
    optional = [maybe(more.get(f"{name}_shape"), "float32") for name in ("smooth_scales", "offsets", "group_index")]
    attrs = [activate_left, quant_mode, group_list_type, GE_DTYPES[more.get("dst_type", "int8")]]
    return {"inputs": [Tensor(shape, dtype), *optional], "attrs": attrs}


def context_of(table, chip, given):
    return Context(table, chip, **globals()[table.replace(".", "_")](**given))


@pytest.mark.parametrize("as_vendor", [True, False])
def test_the_vectors_of_the_shipped_operators(tmp_path, as_vendor):
    """The safe reading gives the vendor's bytes too, unless it refuses."""
    files = sorted((replay.HERE / "operators").glob("*.jsonl.gz" if IN_FULL else "swi_glu_quant.*"))
    vectors = [*replay.vectors(*files)]
    contexts = [context_of(each["table"], each["arch"], each["given"]) for each in vectors]
    assert not IN_FULL or {each.table for each in contexts} == {t for t in rules().tables() if t.startswith("op.")}
    answers = launched(rules(), tmp_path, contexts, as_vendor=as_vendor)
    for vector, found in zip(vectors, answers, strict=True):
        wanted = replay.expectation(vector)
        wanted = wanted._replace(outputs={name: x for name, x in wanted.outputs.items() if name != "data"})
        if found.refusal and not as_vendor:
            with pytest.raises(InputError):
                rules().evaluate(vector["table"], arch=vector["arch"], **vector["given"])
        else:
            assert wanted.fault(found) is None, vector
