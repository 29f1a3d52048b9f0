"""A visitor without a browser: the same requests, over a real Streamlit connection."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import ClientConnection, connect

_PATIENCE = 120


class Visitor:
    def __init__(self, url: str, http: requests.Session, socket: ClientConnection) -> None:
        self.url, self.http, self.socket = url, http, socket
        self.page = self.query = self.session = ""
        self.elements: list[tuple[str, Any]] = []

    def open(self, page: str, query: str = "") -> None:
        self.page, self.query = page, query
        self.rerun()

    def rerun(self, *widgets: WidgetState) -> None:
        """Returns when the page has run to its end. Raises if it shows an error."""
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = self.page, self.query
        request.rerun_script.widget_states.widgets.extend(widgets)
        self.socket.send(request.SerializeToString())
        while True:
            message = self._receive()
            if message.HasField("new_session"):
                self.session, self.elements = message.new_session.initialize.session_id, []
            elif kind := message.delta.new_element.WhichOneof("type"):
                self.elements.append((kind, getattr(message.delta.new_element, kind)))
            elif (
                message.HasField("script_finished")
                and message.script_finished == message.FINISHED_SUCCESSFULLY
            ):
                break
        for shown, element in self.elements:
            if shown == "exception" or (shown == "html" and 'role="alert"' in element.body):
                raise RuntimeError(f"/{self.page} shows an error: {element}")

    def find(self, kind: str, label: str) -> str:
        """A widget's id."""
        return str(next(e.id for found, e in self.elements if found == kind and e.label.startswith(label)))

    @property
    def walkthrough(self) -> str:
        components = (element for kind, element in self.elements if kind == "bidi_component")
        return str(next(element.json for element in components if element.component_name == "ufpm_player"))

    def upload(self, widget: str, path: Path) -> None:
        request = BackMsg()
        request.file_urls_request.session_id = self.session
        request.file_urls_request.file_names.append(path.name)
        self.socket.send(request.SerializeToString())
        while not (message := self._receive()).HasField("file_urls_response"):
            pass
        urls = message.file_urls_response.file_urls[0]
        headers = {"X-Xsrftoken": str(self.http.cookies["_streamlit_xsrf"])}
        with path.open("rb") as file:
            self.http.put(
                self.url + urls.upload_url, files={"file": file}, headers=headers
            ).raise_for_status()
        state = WidgetState(id=widget)
        state.file_uploader_state_value.uploaded_file_info.add(
            name=path.name, file_id=urls.file_id, file_urls=urls
        )
        self.rerun(state)

    def _receive(self) -> ForwardMsg:
        message: ForwardMsg = ForwardMsg.FromString(self.socket.recv(_PATIENCE, decode=False))
        return message


@contextmanager
def arriving(url: str, files: Iterable[str]) -> Iterator[Visitor]:
    """Fetch what a browser with an empty cache would, then connect."""
    with requests.Session() as http:
        http.trust_env = False
        for path in ("/", "/_stcore/health", *files):
            http.get(url + path, timeout=_PATIENCE).raise_for_status()
        cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in http.cookies.items())}
        address = url.replace("http", "ws", 1) + "/_stcore/stream"
        with connect(address, additional_headers=cookies, max_size=None, proxy=None) as socket:
            yield Visitor(url, http, socket)
