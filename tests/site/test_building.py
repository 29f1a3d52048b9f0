import hashlib
import os
import subprocess
import sys

import pytest

from ufpm_core import UfpmError
from walkthroughs.site.building import build_site
from walkthroughs.site.fetching import checked


def test_the_folder_has_no_mjs_or_wasm_and_carries_the_licences(site_folder):
    assert not {file.suffix for file in site_folder.rglob("*")} & {".mjs", ".wasm"}
    notices = (site_folder / "licences.txt").read_text(encoding="utf-8")
    for name in (
        "Mozilla Public License",
        "Eclipse Public License",
        "PYTHON SOFTWARE FOUNDATION",
        "NumPy",
        "OPEN FONT",
    ):
        assert name in notices


def test_a_file_without_its_pinned_hash_is_refused(tmp_path):
    (tmp_path / "pyodide.tgz").write_bytes(b"right")
    pins = {"pyodide@1": hashlib.sha256(b"right").hexdigest()}
    assert checked(tmp_path, pins) == {"pyodide@1": tmp_path / "pyodide.tgz"}
    (tmp_path / "pyodide.tgz").write_bytes(b"other")
    with pytest.raises(UfpmError, match="pyodide@1 does not have the pinned hash"):
        checked(tmp_path, pins)


def test_without_npm_the_command_says_what_to_install(tmp_path):
    command = [sys.executable, "-m", "ufpm_cli", "site", "-o", str(tmp_path / "site")]
    done = subprocess.run(command, env={**os.environ, "PATH": ""}, capture_output=True, text=True)
    assert (done.returncode, "Install Node.js" in done.stderr) == (2, True)
    assert not (tmp_path / "site").exists()


def test_another_sites_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("my own page")
    with pytest.raises(UfpmError, match="would be lost"):
        build_site(tmp_path)
