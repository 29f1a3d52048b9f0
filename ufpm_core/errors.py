"""The errors that users meet. Each message is plain text that names the cause and the mend."""

import shlex
from dataclasses import dataclass
from typing import Literal, Protocol

Interface = Literal["python", "command", "page"]


class Phrase(Protocol):
    """A part of a message that each interface words in its own way."""

    def worded(self, interface: Interface) -> str: ...


@dataclass(frozen=True)
class Option:
    """An option of reading, by its name in Python. A tuple of values is an option given several times.

    >>> [Option("id_column", ("a", "b")).worded(interface) for interface in ("python", "command", "page")]
    ["id_column=('a', 'b')", '--id-column a --id-column b', 'Read as']
    """

    name: str
    value: str | bool | tuple[str, ...] | None = None

    def worded(self, interface: Interface) -> str:
        flag, value = self.name.replace("_", "-"), self.value
        if interface == "page":
            return "Read as"
        if interface == "python":
            return f"{self.name}={'...' if value is None else repr(value)}"
        if value is None or isinstance(value, bool):
            return f"--no-{flag}" if value is False else f"--{flag}"
        values = [value] if isinstance(value, str) else value
        return " ".join(f"--{flag} {shlex.quote(each)}" for each in values)


@dataclass(frozen=True)
class Aside:
    """An option in brackets, after words that a page can show without it.

    >>> LimitError("Limit the size", Aside("max_length"), ".").worded("command")
    'Limit the size (--max-length).'
    """

    name: str

    def worded(self, interface: Interface) -> str:
        return "" if interface == "page" else f" ({Option(self.name).worded(interface)})"


class UfpmError(Exception):
    """Shown to the user as it stands, with no traceback. `str` words it for Python."""

    def __init__(self, *parts: str | Phrase) -> None:
        super().__init__(*parts)

    def worded(self, interface: Interface) -> str:
        return "".join(part if isinstance(part, str) else part.worded(interface) for part in self.args)

    def __str__(self) -> str:
        return self.worded("python")


class InputError(UfpmError, ValueError):
    """The data or a setting cannot be read."""


class LimitError(UfpmError):
    """The job is larger than a stated limit."""


class RuleError(InputError):
    """A user's rule cannot be compiled."""
