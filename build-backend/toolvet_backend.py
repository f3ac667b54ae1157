"""The PEP 517 backend: maturin's, except that a checkout of a release takes that release's wheel.

`prepare_metadata_for_build_wheel` is left out because maturin's needs Rust. pip then reads the wheel's metadata.
"""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Any, Mapping

import maturin
from maturin import (
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    prepare_metadata_for_build_editable,
)

from toolvet_release import BrokenRelease, NoRelease, Wheel, download, find_wheel

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
]

# maturin would warn that pip does not use it.
os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"


def get_requires_for_build_wheel(config_settings: Mapping[str, Any] | None = None) -> list[str]:
    # Without Rust, maturin asks for a Rust installer, which does not exist for every Python.
    return [] if released_wheel(config_settings) else maturin.get_requires_for_build_wheel(config_settings)


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    wheel = released_wheel(config_settings)
    if wheel is None:
        return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)
    try:
        Path(wheel_directory, wheel.name).write_bytes(download(wheel))
    except BrokenRelease as problem:
        sys.exit(f"error: {problem}")
    print(f"Using the released wheel {wheel.url}.")
    return wheel.name


def released_wheel(config_settings: Mapping[str, Any] | None) -> Wheel | None:
    # Whoever passes options to maturin wants a build with those options.
    if maturin.get_maturin_pep517_args(config_settings):
        return None
    try:
        return find_wheel()
    except NoRelease as reason:
        print(f"toolvet is built from source, because {reason}.", flush=True)
        return None
    except BrokenRelease as problem:
        sys.exit(f"error: {problem}")
