"""maturin's build backend, with a wheel's tag naming the C library that it needs.

Left alone, that backend tags a wheel for any Linux, and pip installs it where it cannot load.
"""

from __future__ import annotations

from typing import Any

import maturin  # type: ignore[import-not-found]
from maturin import *  # noqa: F403


def build_wheel(
    wheel_directory: str, config_settings: dict[str, Any] | None = None, metadata_directory: str | None = None
) -> str:
    # With no value, the flag asks for the oldest system on which the wheel works.
    arguments = [*maturin.get_maturin_pep517_args(config_settings), "--compatibility"]
    return str(maturin.build_wheel(wheel_directory, {"maturin.build-args": arguments}, metadata_directory))
