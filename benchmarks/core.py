"""The five core families, as a rule set of their own."""

import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BASE_FILES = sorted(file.name for file in (ROOT / "rules").glob("*.yaml"))
CORE_FILES = [
    *(f"softmax/{name}.yaml" for name in ("shared", "softmax", "flash", "flash_v2", "flash_v3", "grad")),
    *(f"reduce/{name}.yaml" for name in ("shared", "sum_mean_prod", "max_min", "any_all")),
    *("math/power.yaml", "transpose/transdata.yaml", "select/select_simt.yaml"),
]


def copy_core(folder: Path) -> Path:
    for name in BASE_FILES + CORE_FILES:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / "rules" / name, folder / name)
    return folder
