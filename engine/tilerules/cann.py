"""Every vendor function under its own name, with its own parameter names and defaults.

    cann.GetSoftMaxMaxTmpSize(arch="DAV_2201", srcShape=[8, 1024], dataTypeSize=2, isReuseSource=False)

Parameters go by name, and enumerators as text. A function with output parameters returns them as a Result.
"""

from typing import Any as _Any

from .api.ruleset import default_rules as _default_rules


def __getattr__(name: str) -> _Any:
    if name == "__all__":
        return __dir__()
    if name.startswith("_"):
        raise AttributeError(name)
    return getattr(_default_rules().cann, name)


def __dir__() -> list[str]:
    return dir(_default_rules().cann)
