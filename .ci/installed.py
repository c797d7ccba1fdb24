"""Installs the package as users do, from a wheel and from a git URL, and runs it outside the checkout."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROBE = """
import pathlib, tilerules
package = pathlib.Path(tilerules.__file__).parent
assert "site-packages" in package.parts and (package / "py.typed").exists()
assert tilerules.evaluate("softmax.size", arch="DAV_3510", shape=(8, 1024), dtype="float16").min_bytes == 34080
t = tilerules.evaluate("softmax.tiling", arch="Ascend910B1", shape=(96, 512), dtype="float32", workspace_bytes=140160)
assert (t.splitM, t.rangeM, len(bytes(t))) == (24, 4, 64)
given = {"arch": "DAV_2201", "srcShape": [8, 1024], "dataTypeSize": 2, "isReuseSource": False}
assert tilerules.cann.GetSoftMaxMaxTmpSize(**given) == 35328
"""
USE = """
#include "tiling.h"
constexpr auto size = [] {
  tilerules::softmax_size::Inputs in;
  in.shape = tilerules::Shape{8, 1024};
  in.dtype = tilerules::Dtype::float16;
  return tilerules::softmax_size::run(tilerules::chips::Ascend910B1, in);
}();
static_assert(size.min_bytes == 4416);
"""


def files(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def main(scratch: Path) -> None:
    def run(*command: str | Path) -> str:
        return subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.PIPE, text=True).stdout

    run(sys.executable, "-m", "venv", "env")
    tools = scratch / "env/bin"
    run(tools / "pip", "wheel", "-q", "--no-deps", ROOT)
    for source in (next(scratch.glob("*.whl")), f"git+{ROOT.as_uri()}"):
        run(tools / "pip", "install", "-q", source)
        run(tools / "python", "-c", PROBE)
        printed = run(
            tools / "tilerules", "calc", "softmax.size", "--arch", "Ascend910B1", "shape=8x1024", "dtype=fp16"
        )
        shipped = next(scratch.glob("env/lib/*/site-packages/tilerules"))
        assert all(files(shipped / folder) == files(ROOT / folder) for folder in ("rules", "schemas"))
        assert "4416" in printed and "35328" in printed
        run(tools / "tilerules", "export", "op.add_rms_norm", "softmax.size", "-o", "tiling.h", "--tests", "tests.cpp")
        if shutil.which("g++") or os.environ.get("TILERULES_REQUIRE_CXX"):
            (scratch / "use.cpp").write_text(USE)
            run(
                "g++",
                "-std=c++17",
                "-Wall",
                "-Wextra",
                "-Wconversion",
                "-Werror",
                "use.cpp",
                "tests.cpp",
                "-o",
                "tests",
            )
            assert run(scratch / "tests").endswith(" 0 failures\n")
        run(tools / "pip", "uninstall", "-qy", "tilerules")
    print("the wheel and the git URL install, run and export")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
