"""A build backend that gives `pip install .` the published wheel, so that the kschedlint-wheel hook needs no Rust.

The wheel is a build requirement, so the installer fetches it with the user's own index settings. It is then packed
again, because a package can't depend on another of its own name.
"""

from __future__ import annotations

import base64
import hashlib
import re
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile, ZipInfo

# What an installer writes, and a wheel must not bring along.
INSTALLER_FILES = {"INSTALLER", "REQUESTED", "RECORD", "direct_url.json", "uv_cache.json"}


def cargo_version() -> str:
    # Python has no TOML reader before 3.11.
    found = re.search(r'^version = "(.+?)"', Path("Cargo.toml").read_text(encoding="utf-8"), re.MULTILINE)
    if not found:
        raise RuntimeError("Cargo.toml states no version")
    return found[1]


def get_requires_for_build_wheel(config_settings: object = None) -> list[str]:
    return [f"kschedlint=={cargo_version()}"]


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    published = distribution("kschedlint")
    if published.version != cargo_version():
        raise RuntimeError(f"found kschedlint {published.version}, but Cargo.toml states {cargo_version()}")
    stem = f"kschedlint-{published.version}"
    platforms = re.findall(r"^Tag: py3-none-(\S+)", published.read_text("WHEEL") or "", re.MULTILINE)
    name = f"{stem}-py3-none-{'.'.join(platforms)}.whl"

    record = ""
    with ZipFile(Path(wheel_directory, name), "w") as wheel:
        for file in published.files or []:
            if file.name in INSTALLER_FILES:
                continue
            # The programs are the only files outside the metadata.
            is_program = file.parts[0] != f"{stem}.dist-info"
            entry = ZipInfo(f"{stem}.data/scripts/{file.name}" if is_program else file.as_posix())
            entry.external_attr = (0o100755 if is_program else 0o100644) << 16
            content = file.read_binary()
            wheel.writestr(entry, content)
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
            record += f"{entry.filename},sha256={digest},{len(content)}\n"
        wheel.writestr(f"{stem}.dist-info/RECORD", f"{record}{stem}.dist-info/RECORD,,\n")
    return name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise RuntimeError("kschedlint has no source distribution. Build a wheel with `maturin build`.")
