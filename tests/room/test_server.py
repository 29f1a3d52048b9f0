"""One visitor against the room, on a real server."""

import asyncio
import http.client
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import psutil
import pytest
import requests

from benchmarks.classroom import LARGEST_GRID
from benchmarks.visitor import Refused, arriving
from tests.live import serving
from tests.room.bombs import shared_remark, short_lines
from tests.room.waiting import eventually
from ufpm_core import fast, read
from ufpm_core.generate import generate
from ufpm_ui.shell import access
from walkthroughs.calls import links

# Every job is noted in the file $JOBS when it starts and when it ends.
WITH_A_LOG = """
import os, sys
from ufpm_cli.main import main
from ufpm_ui.shell import scheduler

def finish(self, job, value, error, finish=scheduler.Scheduler._finish):
    with open(os.environ["JOBS"], "a") as log:
        print(type(error).__name__, file=log)
    finish(self, job, value, error)

def start(self, job, start=scheduler.Scheduler._start):
    with open(os.environ["JOBS"], "a") as log:
        print("started", file=log)
    start(self, job)

scheduler.Scheduler._finish, scheduler.Scheduler._start = finish, start
sys.exit(main())
"""


def logging_server(log_file, **popen):
    return serving((sys.executable, "-c", WITH_A_LOG), env={**os.environ, "JOBS": str(log_file)}, **popen)


@pytest.fixture(scope="module")
def log_file(tmp_path_factory):
    return tmp_path_factory.mktemp("room") / "jobs"


@pytest.fixture(scope="module")
def url(log_file):
    fast.warm_up()
    with logging_server(log_file) as (url, _):
        yield url


@pytest.fixture
def jobs(log_file):
    log_file.write_text("")
    return lambda: log_file.read_text().split()


def get(url, path, **headers):
    with requests.Session() as session:
        session.trust_env = False
        return session.get(url + path, headers=headers)


def sent(url, name, **arguments):
    """A call whose answer is never read. Closing the connection is what a browser does to drop it."""
    connection = http.client.HTTPConnection(urlsplit(url).netloc)
    connection.request("POST", f"/ufpm/call/{name}", json.dumps(arguments), {"X-Ufpm-Tab": "tab"})
    return connection


def long_view(minsup="0.7"):
    return {"settings": {"data": links.encode(generate(150, 12, 6, seed=77)), "minsup": minsup}}


@pytest.mark.parametrize("bomb", [shared_remark, short_lines])
def test_a_small_upload_that_unpacks_to_gigabytes_is_refused(url, bomb):
    with arriving(url) as visitor, pytest.raises(Refused, match=r"250 MB|million|,000,000") as refusal:
        visitor.enter(bomb())
    assert "more memory" not in str(refusal.value)


def test_a_small_upload_is_mined_while_the_largest_grid_runs(url, jobs):
    with arriving(url) as experimenter, arriving(url) as student:
        experimenter.open("compare", **LARGEST_GRID)
        experimenter.press("Run")
        student.enter(b"a:0.9 b:0.8\na:0.7\n", suggest=True)
        student.open("large")
        student.press("Mine")
        student.finish()
        assert "3 frequent itemsets" in student.text()
        assert "Stopped" not in jobs()
        experimenter.press("Cancel")
        eventually(lambda: "Stopped" in jobs())


def test_an_export_ends_when_its_browser_has_gone(url, jobs):
    connection = sent(url, "export.file", view=long_view(), choice={"to": "pdf", "range": [1, 500]})
    eventually(jobs)
    connection.close()
    eventually(lambda: jobs() == ["started", "Stopped"])


def test_walkthroughs_that_were_replaced_are_not_finished(url, jobs):
    for change in range(10):
        connection = sent(url, "steps.walkthrough", view=long_view(f"0.70{change}"))
        eventually(lambda: jobs().count("started") > change)  # noqa: B023
        connection.close()
    eventually(lambda: jobs().count("Stopped") == 10)


def test_a_link_of_very_long_names_gets_a_refusal_and_no_huge_answer(url):
    def view(names):
        return {"settings": {"data": links.encode(read([dict.fromkeys(names, 1)] * 2)), "minsup": "1"}}

    with arriving(url) as visitor:
        reply = visitor.call("steps.walkthrough", view=view(letter * 992 for letter in "abcdefghi"))
        assert "Shorten the names" in reply["tooLong"]
        with pytest.raises(Refused, match="long name"):
            visitor.call("export.file", view=view(sign * 992 for sign in "牛奶茶水"), choice={"to": "pdf"})


def test_large_uploads_take_turns_and_a_stalled_one_gives_up_its_place(monkeypatch):
    monkeypatch.setattr(access, "STALLED_SECONDS", 0.01)
    inside, most, heard = set(), [], []

    async def app(scope, receive, send):
        inside.add(scope["number"])
        most.append(len(inside))
        heard.append((await receive())["type"])
        inside.remove(scope["number"])

    async def upload_at_once():
        guarded, headers = access.large_bodies_in_turn(app), [(b"content-length", b"100000000")]
        scopes = ({"type": "http", "headers": headers, "number": number} for number in range(8))
        await asyncio.gather(*(guarded(scope, asyncio.Event().wait, None) for scope in scopes))

    # On a thread, since Playwright may have a loop running on this one.
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, upload_at_once()).result()
    assert (max(most), heard) == (access.LARGE_BODIES, ["http.disconnect"] * 8)


def test_a_loopback_server_answers_only_to_its_own_names(url):
    port = urlsplit(url).port
    hosts = {"localhost": 200, "127.0.0.1": 200, "[::1]": 200, "evil.example": 400, "localhost.example": 400}
    for path in ("/", "/walkthroughs/browser/common/dom.js"):
        assert {host: get(url, path, Host=f"{host}:{port}").status_code for host in hosts} == hosts
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    upgrade["Sec-WebSocket-Key"] = "AAAAAAAAAAAAAAAAAAAAAA=="
    assert get(url, "/_stcore/stream", Host="evil.example", **upgrade).status_code == 400
    assert access.allowed_hosts("0.0.0.0", []) == ["*"]
    assert access.allowed_hosts("127.0.0.1", ["lab.example"]) == ["lab.example"]


def test_only_a_page_sets_the_cookie_and_no_cache_keeps_that_reply(url):
    page = get(url, "/steps", Accept="text/html")
    assert "ufpm_browser" in page.cookies
    assert page.headers["Cache-Control"] == "private, no-store"
    script = "/" + page.text.split('src="./')[1].split('"')[0]
    for path in (script, "/walkthroughs/browser/common/dom.js"):
        asset = get(url, path)
        assert (asset.status_code, "ufpm_browser" in asset.cookies) == (200, False)


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_ends_the_server_and_its_workers_in_the_middle_of_a_call(jobs, log_file):
    with logging_server(log_file, stderr=subprocess.PIPE, start_new_session=True) as (url, server):
        connection = sent(url, "export.file", view=long_view(), choice={"to": "pdf", "range": [1, 500]})
        eventually(jobs)
        children = psutil.Process(server.pid).children()
        os.killpg(server.pid, signal.SIGINT)
        assert (server.stderr.read().strip(), server.wait()) == (b"ufpm: stopped.", 130)
        assert connection.getresponse().read() == b"", "it waited for the export"
    assert children
    assert not [child for child in children if child.is_running()]
