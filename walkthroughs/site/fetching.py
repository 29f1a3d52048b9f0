"""Fetch the pinned runtime with npm and pip, check it, and unpack it."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from ufpm_core.errors import UfpmError
from walkthroughs.site import pins


def find_program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise UfpmError(
        f"Building the site needs {name}, which is not on the PATH. "
        "Install Node.js 20 or later, which brings npm, from https://nodejs.org."
    )


def run(command: Sequence[str], purpose: str, folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        last_lines = "\n".join(line[:300] for line in done.stderr.strip().splitlines()[-12:])
        raise UfpmError(f"Could not {purpose}:\n{last_lines}")


def fetch_npm_packages(scratch: Path) -> dict[str, Path]:
    """The folder of each, by its name without the version."""
    folder = scratch / "npm"
    folder.mkdir()
    npm = [find_program("npm"), "pack", "--ignore-scripts", "--prefer-offline"]
    run([*npm, *pins.NPM], "fetch the runtime with npm", folder)
    packages = {}
    for pin, archive in checked(folder, pins.NPM).items():
        shutil.unpack_archive(archive, archive.with_suffix(""))
        packages[pin.rpartition("@")[0]] = archive.with_suffix("") / "package"
    return packages


def fetch_wheels(scratch: Path, target: Path) -> None:
    """Unpacks them into `target`."""
    folder = scratch / "wheels"
    folder.mkdir()
    platform = ["--platform", pins.WHEEL_PLATFORM, "--python-version", pins.PYTHON_VERSION]
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", *platform]
    run([*pip, *pins.WHEELS], "fetch the runtime with pip", folder)
    for wheel in checked(folder, pins.WHEELS).values():
        shutil.unpack_archive(wheel, target, "zip")


def checked(folder: Path, hashes: Mapping[str, str]) -> dict[str, Path]:
    """For each pin, the file of the folder that has its hash."""
    files = {hashlib.sha256(file.read_bytes()).hexdigest(): file for file in folder.iterdir()}
    if wrong := [pin for pin, digest in hashes.items() if digest not in files]:
        raise UfpmError(
            f"What was fetched for {', '.join(wrong)} does not have the pinned hash, so no site was built."
        )
    return {pin: files[digest] for pin, digest in hashes.items()}
