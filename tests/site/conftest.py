import os
import shutil
import subprocess
import sys

import pytest
from filelock import FileLock

from tests.site.hosting import hosting

TITLE = "Mining <b> & 牛奶"


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory, worker_id):
    """One build, with a lecturer's title and table, for all test workers."""
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("building the site needs npm")
    base = tmp_path_factory.getbasetemp()
    shared = base if worker_id == "master" else base.parent
    folder, table = shared / "host" / "course", shared / "week 3.txt"
    with FileLock(shared / "site.lock"):
        if not folder.exists():
            table.write_text("tea:0.9 milk:0.8\ntea:0.7 jam:0.6\n")
            options = ["-o", folder, "--title", TITLE, "--table", table, "0.5"]
            subprocess.run([sys.executable, "-m", "ufpm_cli", "site", *options], check=True)
    return folder


@pytest.fixture(scope="session")
def site_url(site_folder):
    with hosting(site_folder.parent) as host:
        yield f"{host.url}/{site_folder.name}"
