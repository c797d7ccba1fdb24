"""The elementwise, normalization, quantization and padding tables follow an architecture's block and repeat."""

import pytest

import tilerules

pytestmark = pytest.mark.filterwarnings("ignore::tilerules.TilingWarning")


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    path = tmp_path_factory.mktemp("facts") / "lab.yaml"
    path.write_text(
        "architectures:\n"
        "  WIDE: {like: DAV_2201, block_bytes: 64, repeat_bytes: 512}\n"
        "  WIDE_REGISTERS: {like: DAV_3510, vector_register_bytes: 512}\n"
        "  BORROWING: {like: DAV_2201, like_for: {welford_finalize.size: DAV_3510}}\n"
    )
    return tilerules.load(path)


@pytest.mark.parametrize(
    ("table", "arch", "given", "min_bytes"),
    [
        ("acos.size", "WIDE", {"shape": (8, 1024), "dtype": "float16"}, 6 * 512),
        ("dropout.size", "WIDE", {"shape": (8, 1024), "dtype": "float16"}, 2 * 512),
        ("ascend_quant.size", "WIDE", {"shape": (8, 1024), "dtype": "float16"}, 2 * 512),
        ("ascend_dequant.size", "WIDE", {"shape": (8, 64)}, 2 * 64 * 4 + 64 + 512),
        ("rms_norm.size", "WIDE", {"shape": (1, 8, 64), "dtype": "float32"}, 64 * 4 + 64),
        ("pad.size", "WIDE", {"shape": (8, 64), "dtype": "float16"}, 2 * 16 * 64),
        ("broadcast.size", "WIDE", {"shape": (32, 1), "output_shape": (32, 64), "dtype": "float16"}, 32 * 64),
        ("welford_finalize.size", "WIDE_REGISTERS", {"shape": (1024,)}, 1024 * 4 + 2 * 512),
        ("welford_finalize.size", "BORROWING", {"shape": (1024,)}, 1024 * 4 + 2 * 256),
    ],
)
def test_sizes_follow_the_facts(rules, table, arch, given, min_bytes):
    assert rules.evaluate(table, arch=arch, **given).min_bytes == min_bytes


def test_a_warning_quotes_the_block(rules):
    (warning,) = rules.evaluate("layer_norm.size", arch="WIDE", shape=(1, 8, 48), dtype="float16").warnings
    assert "whole 64-byte blocks; pad it to 64" in warning
