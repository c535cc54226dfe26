"""Follows cargo-binstall's templates to the archives that package.sh makes. Usage: archives.py SOURCES SCRATCH"""

from __future__ import annotations

import re
import subprocess
import sys
import tarfile
import tomllib
from pathlib import Path

import yaml

SOURCES, SCRATCH = map(Path, sys.argv[1:])
REPOSITORY = SCRATCH / "repository"


def fill(template: str, values: dict[str, str]) -> str:
    return re.sub(r"\{ *([\w-]+) *\}", lambda match: values[match[1]], template)


def published_manifest() -> str:
    """Cargo.toml as crates.io would get it from the release workflow."""
    subprocess.run(["bash", ".github/action/set-repository.sh", REPOSITORY], cwd=SOURCES, check=True)
    package = ["cargo", "package", "--quiet", "--locked", "--allow-dirty", "--no-verify", "--target-dir", str(SCRATCH)]
    subprocess.run(package, cwd=SOURCES, check=True)
    (crate,) = SCRATCH.glob("package/*.crate")
    return subprocess.check_output(["tar", "-xzOf", crate, f"{crate.stem}/Cargo.toml"], text=True)


def pack(target: str, program: str, release: Path) -> None:
    """Each stand-in for a program holds its name and target."""
    built = SCRATCH / target
    built.mkdir()
    for name in (program, program.replace("kschedlint", "kubectl-schedlint")):
        (built / name).write_text(f"{Path(name).stem} for {target}")
    subprocess.run(["bash", ".github/action/package.sh", built / program, target, release], cwd=SOURCES, check=True)


def main() -> None:
    manifest = tomllib.loads(published_manifest())
    package, binstall = manifest["package"], manifest["package"]["metadata"]["binstall"]
    programs = [program["name"] for program in manifest["bin"]]
    assert sorted(programs) == ["kschedlint", "kubectl-schedlint"], programs

    workflow = yaml.safe_load((SOURCES / ".github/workflows/release.yml").read_text())
    for build in workflow["jobs"]["build"]["strategy"]["matrix"]["include"]:
        target = build["target"]
        pack(target, build["program"], REPOSITORY / f"releases/download/v{package['version']}")
        for host in sorted({target, target.replace("-musl", "-gnu")}):
            settings = binstall | binstall["overrides"].get(host, {})
            values = {"repo": package["repository"], "name": package["name"], "version": package["version"]}
            values |= {"target": host, "binary-ext": ".exe" if "windows" in host else ""}
            assert settings["pkg-fmt"] == "tgz"
            with tarfile.open(fill(settings["pkg-url"], values), "r:gz") as archive:
                for program in programs:
                    file = archive.extractfile(fill(settings["bin-dir"], values | {"bin": program}))
                    assert file and file.read().decode() == f"{program} for {target}"
            print(f"passed: cargo-binstall's templates lead to both programs on {host}")


if __name__ == "__main__":
    main()
