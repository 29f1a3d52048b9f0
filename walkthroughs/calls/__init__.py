"""The Python functions that page components may call, with JSON in and out.

The app answers them over HTTP, and the static site under Pyodide. They keep no state, so any may be
asked twice.
"""

import importlib
import inspect
import io
import json
import pkgutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple, Protocol, TypeVar, get_type_hints

import msgspec
from cachetools import LRUCache

from ufpm_core import Database, InputError
from ufpm_core.formats.spelling import write_file
from ufpm_core.model.task import Progress, no_progress

_MODULES = {module.name for module in pkgutil.iter_modules(__path__)}
HELD = "held."

Function = TypeVar("Function", bound=Callable[..., Any])
_ALLOWED: dict[str, Callable[..., Any]] = {}


class Download(NamedTuple):
    """A file for the browser to save."""

    name: str
    mime: str
    content: bytes

    @classmethod
    def of_text(cls, name: str, chunks: Iterable[str]) -> "Download":
        write_file(file := io.BytesIO(), name, map(str.encode, chunks))
        return cls(name, "application/octet-stream", file.getvalue())


class Store(Protocol):
    """Holds data that is too large for a link, under a word that starts with `HELD`."""

    def hold(self, database: Database) -> str: ...

    def fetch(self, word: str) -> Database:
        """Raises InputError if it is no longer held."""

    def forget(self) -> None: ...


class _MemoryStore:
    """For a process that serves one visitor, as under Pyodide."""

    def __init__(self) -> None:
        self._held: LRUCache[str, Database] = LRUCache(3)

    def hold(self, database: Database) -> str:
        word = HELD + database.fingerprint[:16]
        self._held[word] = database
        return word

    def fetch(self, word: str) -> Database:
        if word not in self._held:
            raise InputError("This data was too large for a link, and is no longer here. Upload it again.")
        return self._held[word]

    def forget(self) -> None:
        self._held.clear()


_OWN_PROCESS: tuple[Progress, Store] = (no_progress, _MemoryStore())
_CALLER: ContextVar[tuple[Progress, Store]] = ContextVar("caller", default=_OWN_PROCESS)


def call(function: Function) -> Function:
    """Lets pages call this function as `module.function`."""
    _ALLOWED[f"{function.__module__}.{function.__name__}"] = function
    return function


def answer(name: str, arguments: Mapping[str, Any], content: bytes | None = None) -> str | Download:
    """The JSON text or the file that a call gives. `content` is the file that was sent with it."""
    function = _find(name)
    given = {**arguments} if content is None else {**arguments, "content": content}
    try:
        inspect.signature(function).bind(**given)
        types = get_type_hints(function)
        given = {
            key: msgspec.convert(value, types[key], builtin_types=[bytes]) for key, value in given.items()
        }
    except (TypeError, msgspec.ValidationError) as error:
        raise InputError(f"{name} cannot take these arguments: {str(error)[:200]}.") from error
    result = function(**given)
    return result if isinstance(result, Download) else json.dumps(result, separators=(",", ":"))


def _find(name: str) -> Callable[..., Any]:
    module = name.partition(".")[0]
    if module in _MODULES:
        importlib.import_module(f"{__name__}.{module}")
        if function := _ALLOWED.get(f"{__name__}.{name}"):
            return function
    raise InputError(f"There is no call '{name[:40]}'. If UFPM Lab was updated, reload this page.")


@contextmanager
def serving(progress: Progress, store: Store) -> Iterator[None]:
    """Calls within this are answered for one visitor."""
    token = _CALLER.set((progress, store))
    try:
        yield
    finally:
        _CALLER.reset(token)


def progress(phase: str, done: float) -> None:
    """A `Progress` for the current call. It raises when the caller has gone."""
    _CALLER.get()[0](phase, done)


def store() -> Store:
    return _CALLER.get()[1]
