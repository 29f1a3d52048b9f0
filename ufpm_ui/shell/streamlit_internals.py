"""All Python that uses Streamlit below its documented interface.

tests/test_private_apis.py fails when one of these parts moves.
"""

import asyncio.base_events
import socket

from streamlit import net_util, runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx


def stop_address_lookups() -> None:
    """Streamlit would ask the internet for this machine's addresses when a foreign page connects."""
    for lookup in (net_util.get_external_ip, net_util.get_internal_ip):
        setattr(net_util, lookup.__name__, _no_address)


def _no_address() -> None:
    return None


def send_replies_at_once() -> None:
    """Without TCP_NODELAY, each reply waits 40 ms for an acknowledgement.

    asyncio sets it only on sockets that were made with IPPROTO_TCP, and Streamlit makes its own without.
    """

    def set_nodelay(connection: socket.socket) -> None:
        if connection.family in (socket.AF_INET, socket.AF_INET6) and connection.type == socket.SOCK_STREAM:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    vars(asyncio.base_events)["_set_nodelay"] = set_nodelay


def session_id() -> str | None:
    context = get_script_run_ctx()
    return context.session_id if context else None


def is_connected(session: str) -> bool:
    return runtime.get_instance().is_active_session(session)
