"""How much one input may unpack to. Memory follows from that, and not from the size of the file."""

from collections.abc import Collection
from dataclasses import dataclass

from ufpm_core.errors import LimitError
from ufpm_core.model.task import Progress, no_progress

SMALL_BYTES = 400_000  # up to here, plain Python is done before numba or pyarrow has loaded
MAX_CONTENT_BYTES = 250_000_000  # what may come from a visitor
MAX_FILE_BYTES = 2_000_000_000
MAX_LINE_LENGTH = 10_000_000


@dataclass(frozen=True)
class Limits:
    """The other limits grow with `size`, the most bytes of text. Readers report to it as they go."""

    size: int = MAX_CONTENT_BYTES
    progress: Progress = no_progress

    def check_size(self, size: int) -> None:
        if size > self.size:
            raise LimitError(
                f"The data is over the limit of {_bytes(self.size)} once unpacked. Use a part of it."
            )

    def check_document(self, size: int, format: str) -> None:
        """For text that a library turns into Python's objects, which take many times its size."""
        if size > (most := max(self.size // 5, SMALL_BYTES)):
            raise LimitError(f"This {format} is over the limit of {_bytes(most)}. Save the data as CSV.")

    def check_counts(self, entries: int, transactions: int = 0) -> None:
        self._check(entries, 10, "entries")
        self._check(transactions, 50, "transactions")

    def check_names(self, names: Collection[str] | Collection[bytes]) -> None:
        self._check(len(names), 250, "distinct items")
        self._check(sum(map(len, names)), 10, "characters in its items' names")

    def report(self, done: float) -> None:
        self.progress("reading", done)

    def _check(self, count: int, bytes_each: int, what: str) -> None:
        if count > (most := max(self.size // bytes_each, SMALL_BYTES)):
            raise LimitError(f"The data has more than {most:,} {what}, which is the limit. Use a part of it.")


def _bytes(size: int) -> str:
    return f"{size // 10**6:,} MB" if size >= 10**6 else f"{size // 1000} kB"


def line_end(text: str, at: int) -> int:
    """Just past the line that holds `at`. A line is read whole, so a very long one is refused."""
    end = text.find("\n", at) + 1 or len(text)
    if end - at > MAX_LINE_LENGTH:
        line = text.count("\n", 0, at) + 1
        raise LimitError(f"Line {line} has over {MAX_LINE_LENGTH:,} characters. Check the line ends.")
    return end
