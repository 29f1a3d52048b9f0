"""The private parts of Streamlit and numba that we use: each stands in one module, and still works."""

import ast
import asyncio
import inspect
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numba
import numpy as np
import pytest
from streamlit import net_util
from streamlit.runtime import Runtime
from streamlit.testing.v1 import AppTest
from streamlit.web.server.server_util import is_url_from_allowed_origins
from streamlit.web.server.starlette.starlette_server import _bind_socket

from ufpm_core.fast import numba_internals
from ufpm_core.fast.numba_internals import fetch_add, prefetch
from ufpm_ui.shell import streamlit_internals

ROOT = Path(__file__).parent.parent
PRODUCT = ("app.py", "pages/**/*.py", "ufpm_*/**/*.py", "walkthroughs/**/*.py")
# The documented modules, and those of the types that the documented functions return.
PUBLIC = re.compile(
    r"streamlit(\.(typing|errors|starlette|components\.v2(\.types)?|delta_generator|navigation\.page))?(\.[A-Z]\w+)?"
    r"|numba(\.(types|extending\.register_jitable|boolean|u?int\d+|float\d+))?"
)


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (name.name for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{name.name}" for name in node.names)


def test_one_module_for_each_library_imports_its_private_parts():
    users = {
        (name.split(".")[0], path.name)
        for pattern in PRODUCT
        for path in ROOT.glob(pattern)
        for name in imported(path)
        if name.split(".")[0] in ("streamlit", "numba", "llvmlite") and not PUBLIC.fullmatch(name)
    }
    assert users == {
        ("streamlit", "streamlit_internals.py"),
        ("numba", "numba_internals.py"),
        ("llvmlite", "numba_internals.py"),
    }


def test_a_foreign_origin_is_refused_without_asking_the_network(monkeypatch):
    monkeypatch.setattr(socket, "socket", lambda *_, **__: pytest.fail("Streamlit opened a socket"))
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, getattr(net_util, name))
    streamlit_internals.stop_address_lookups()
    assert not is_url_from_allowed_origins("http://elsewhere.example")


def test_a_connection_to_streamlits_socket_sends_without_delay(monkeypatch):
    async def has_nodelay():
        accepted = asyncio.Queue()
        listening = _bind_socket("127.0.0.1", 0, 1)
        async with await asyncio.start_server(lambda _, writer: accepted.put_nowait(writer), sock=listening):
            with socket.create_connection(listening.getsockname()):
                writer = await accepted.get()
                option = writer.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
                writer.close()
                return bool(option)

    monkeypatch.setattr(asyncio.base_events, "_set_nodelay", asyncio.base_events._set_nodelay)
    # On a thread, since Playwright may have a loop running on this one.
    with ThreadPoolExecutor() as pool:
        assert not pool.submit(asyncio.run, has_nodelay()).result(), "send_replies_at_once can go"
        streamlit_internals.send_replies_at_once()
        assert pool.submit(asyncio.run, has_nodelay()).result()


def test_a_session_has_an_id_and_the_runtime_knows_which_are_connected():
    def page():
        import streamlit as st

        from ufpm_ui.shell.streamlit_internals import session_id

        st.text(session_id())

    assert AppTest.from_function(page).run(timeout=60).text[0].value == "test session id"
    assert list(inspect.signature(Runtime.is_active_session).parameters) == ["self", "session_id"]


def test_numba_compiles_our_instructions_for_one_signature_and_says_so():
    def add_five(counters):
        prefetch(counters, 10**9)
        return fetch_add(counters, 1, 5)

    compiled, kernel, counters = [], numba.njit(add_five), np.array([1, 2], np.int64)
    numba_internals.on_compilation(compiled.append)
    numba_internals.compile_only(kernel, (numba.typeof(counters),))
    assert add_five in compiled
    assert (kernel(counters), counters.tolist()) == (2, [1, 7])
    with pytest.raises(TypeError, match="No matching definition"):
        kernel(np.zeros(2))


def test_a_function_that_cannot_be_compiled_raises_a_known_error():
    with pytest.raises(numba_internals.COMPILE_ERRORS):
        numba.njit(lambda: Path())()
