import os
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.live import SCREEN, launch, serving
from tests.proxy import proxying

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except FileNotFoundError as reason:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(reason))
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def app_url(browser):
    with serving() as (url, _):
        yield url


@pytest.fixture
def new_page(browser):
    """Makes pages, each in a browser of its own. A script error or an outside request fails the test."""
    contexts, faults = [], []

    def watch(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname != "127.0.0.1":
            faults.append(f"outside request: {request.url}")

    def make(**options):
        contexts.append(browser.new_context(**{"viewport": SCREEN, **options}))
        contexts[-1].on("request", watch)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        return page

    yield make
    for context in contexts:
        faults += [page.url for page in context.pages if page.get_by_test_id("stException").count()]
        context.close()
    assert faults == []


@pytest.fixture
def visit(new_page, app_url):
    """visit("/steps?step=3") opens a page of the app as a new visitor."""

    def open_page(path, **options):
        page = new_page(**options)
        page.goto(path if path.startswith("http") else app_url + path)
        return page

    return open_page


@pytest.fixture(scope="session")
def proxy(app_url):
    """The app behind a slow network, which a test can cut."""
    with proxying(app_url) as slow:
        yield slow


@pytest.fixture(scope="module")
def restartable(browser):
    """A server of its own behind a slow network, and a context manager during which that server is down."""
    with ExitStack() as server, proxying(server.enter_context(serving())[0]) as slow:

        @contextmanager
        def down():
            server.close()
            yield
            slow.server_url, _ = server.enter_context(serving())

        yield slow, down
