"""A bad network on loopback, between a browser and a server."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

ROUND_TRIP = 0.1


class Proxy:
    """It adds 100 ms to each round trip, can cut all connections, and outlives the server."""

    def __init__(self, server_url: str, loop: asyncio.AbstractEventLoop) -> None:
        self.server_url, self.url = server_url, ""
        self._loop, self._is_cut = loop, False
        self._ends: set[asyncio.StreamWriter] = set()

    @contextmanager
    def cut(self) -> Iterator[None]:
        self._is_cut = True
        asyncio.run_coroutine_threadsafe(self._drop_all(), self._loop).result()
        try:
            yield
        finally:
            self._is_cut = False

    async def _drop_all(self) -> None:
        for end in list(self._ends):
            end.transport.abort()

    async def _join(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        ends = {writer}
        with suppress(OSError):
            if not self._is_cut:
                answers, server = await asyncio.open_connection("127.0.0.1", urlsplit(self.server_url).port)
                ends.add(server)
                self._ends |= ends
                await asyncio.gather(self._relay(reader, server), self._relay(answers, writer))
        self._ends -= ends
        for end in ends:
            end.close()

    async def _relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        def deliver(data: bytes) -> None:
            if not writer.is_closing():
                writer.write(data)

        with suppress(OSError):
            while data := await reader.read(2**16):
                self._loop.call_later(ROUND_TRIP / 2, deliver, data)
        await asyncio.sleep(ROUND_TRIP)
        writer.close()


@contextmanager
def proxying(server_url: str) -> Iterator[Proxy]:
    loop = asyncio.new_event_loop()
    proxy = Proxy(server_url, loop)
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    listening = asyncio.start_server(proxy._join, "127.0.0.1", 0)
    listener = asyncio.run_coroutine_threadsafe(listening, loop).result()
    proxy.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"

    async def close() -> None:
        listener.close()
        await proxy._drop_all()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    try:
        yield proxy
    finally:
        asyncio.run_coroutine_threadsafe(close(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
