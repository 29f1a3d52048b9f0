"""A visitor without a browser: the same requests, over a real Streamlit connection."""

import json
import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import ClientConnection, connect

_PATIENCE = 120
_POLL_SECONDS = 0.1


class Refused(Exception):
    """With the message that the page would show."""


class Visitor:
    def __init__(self, url: str, http: requests.Session, socket: ClientConnection) -> None:
        self.url, self.http, self.socket = url, http, socket
        self.tab = secrets.token_hex(8)
        self.settings = {"data": "example:thesis"}
        self.elements: list[tuple[str, Any]] = []
        self._page = ""
        self._address: list[WidgetState] = []

    def call(self, name: str, content: bytes | None = None, **arguments: object) -> Any:
        """As a page component calls Python. A file comes back as bytes."""
        body = json.dumps(arguments).encode() + (b"" if content is None else b"\n" + content)
        address, headers = f"{self.url}/ufpm/call/{name}", {"X-Ufpm-Tab": self.tab}
        reply = self.http.post(address, body, headers=headers, timeout=_PATIENCE)
        if reply.status_code == requests.codes.unprocessable:
            raise Refused(reply.json()["message"])
        reply.raise_for_status()
        return reply.content if "X-Ufpm-File" in reply.headers else reply.json()

    def enter(self, content: bytes, suggest: bool = False) -> None:
        """Upload this, and make it the tab's data."""
        read = self.call("data.read", content, choices={}, suggest=suggest)
        if "data" not in read:
            raise Refused(read["report"])
        self.settings |= {name: read[name] for name in ("data", "minsup") if name in read}

    def walkthrough(self) -> str:
        """What Step through asks for after a change. Returns the player's payload."""
        self.call("workspace.describe", settings=self.settings)
        return str(self.call("steps.walkthrough", view={"settings": self.settings})["payload"])

    def open(self, page: str, **query: str) -> None:
        """Load the page, and tell it its address as ufpm_ui/browser/frame.js does."""
        self._page = page
        if not self._address:
            self._rerun()
        frame = next(
            e.id for kind, e in self.elements if kind == "bidi_component" and e.id.endswith("-frame")
        )
        told = {"page": page, "query": query, "settings": self.settings, "title": None, "tab": self.tab}
        address: dict[str, object] = {**told, "id": secrets.token_hex(4), "move": "", "obeyed": []}
        self._address = [WidgetState(id=frame, json_value=json.dumps({"address": address}))]
        self._rerun()

    def press(self, label: str) -> None:
        self._rerun(WidgetState(id=self._buttons()[label], trigger_value=True))

    @property
    def is_waiting(self) -> bool:
        return "Cancel" in self._buttons()

    def finish(self) -> None:
        """Wait until no run shows its progress. One that asks to be started is started."""
        while self.is_waiting or any(
            "waits for you" in e.body for kind, e in self.elements if kind == "html"
        ):
            if self.is_waiting:
                time.sleep(_POLL_SECONDS)
                self._rerun()
            else:
                self.press("Run")

    def text(self) -> str:
        return "\n".join(element.body for kind, element in self.elements if kind in ("html", "markdown"))

    def _buttons(self) -> dict[str, str]:
        return {element.label: element.id for kind, element in self.elements if kind == "button"}

    def _rerun(self, *widgets: WidgetState) -> None:
        """Returns when the page has run to its end. Raises if it shows an error."""
        request = BackMsg()
        request.rerun_script.page_name = self._page
        request.rerun_script.widget_states.widgets.extend([*self._address, *widgets])
        self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(self.socket.recv(_PATIENCE, decode=False))
            if message.HasField("new_session"):
                self.elements = []
            elif kind := message.delta.new_element.WhichOneof("type"):
                self.elements.append((kind, getattr(message.delta.new_element, kind)))
            elif (
                message.HasField("script_finished")
                and message.script_finished == message.FINISHED_SUCCESSFULLY
            ):
                break
        for shown, element in self.elements:
            if shown == "exception":
                raise RuntimeError(f"/{self._page} shows an error: {element}")
            if shown == "html" and 'role="alert"' in element.body:
                raise Refused(element.body)


@contextmanager
def arriving(url: str, files: Iterable[str] = ()) -> Iterator[Visitor]:
    """Fetch what a browser with an empty cache would, then connect."""
    with requests.Session() as http:
        http.trust_env = False
        http.get(url, headers={"Accept": "text/html"}, timeout=_PATIENCE).raise_for_status()
        for path in ("/_stcore/health", *files):
            http.get(url + path, timeout=_PATIENCE).raise_for_status()
        cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in http.cookies.items())}
        address = url.replace("http", "ws", 1) + "/_stcore/stream"
        with connect(
            address, additional_headers=cookies, max_size=None, proxy=None, ping_interval=None
        ) as socket:
            yield Visitor(url, http, socket)
