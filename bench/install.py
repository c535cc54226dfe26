"""Measure a clean `cargo install` of the working tree, and of an earlier commit. bench/run.py calls this."""

from __future__ import annotations

import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

# New features must not make the build longer than that of this commit.
BASELINE = "c5d3182"

Cost = TypeVar("Cost")


def require_baseline(root: Path) -> None:
    found = subprocess.run(["git", "cat-file", "-e", f"{BASELINE}^{{commit}}"], cwd=root, capture_output=True)
    if found.returncode != 0:
        raise SystemExit(
            f"the install part builds commit {BASELINE}, which is not in this clone: "
            "fetch it with `git fetch --unshallow`, or name the other parts"
        )


def clean_install(source: Path, timer: Callable[[Sequence[str], Path], Cost]) -> Cost:
    """Downloads are not timed."""
    subprocess.run(["cargo", "fetch", "--locked", "--quiet"], cwd=source, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        places = ["--root", scratch, "--target-dir", f"{scratch}/target"]
        return timer(["cargo", "install", "--locked", "--path", ".", *places], source)


def baseline_install(root: Path, timer: Callable[[Sequence[str], Path], Cost]) -> Cost:
    archive = subprocess.run(["git", "archive", BASELINE], cwd=root, stdout=subprocess.PIPE, check=True).stdout
    with tempfile.TemporaryDirectory() as source:
        subprocess.run(["tar", "-xf", "-"], cwd=source, input=archive, check=True)
        return clean_install(Path(source), timer)
