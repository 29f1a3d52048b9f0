"""Compiles LaTeX, and gives its text without spaces."""

import os
import shutil
import subprocess

import pytest
from pypdf import PdfReader


def compiled(engine, source, folder):
    if (
        not shutil.which(engine)
        or subprocess.run(["kpsewhich", "forest.sty"], capture_output=True).returncode
    ):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {engine} with the forest package")
    (folder / "step.tex").write_bytes(source)
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "step.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    return "".join("".join(page.extract_text() for page in PdfReader(folder / "step.pdf").pages).split())
