"""One reading path for the page, the command and Python."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ufpm_core.database import Database
from ufpm_core.examples import example

Source = Database | str | Path | Sequence[Mapping[str, float]]


def read(source: Source) -> Database:
    """Read a path, `example:NAME`, or a list of dicts."""
    if isinstance(source, Database):
        return source
    if isinstance(source, str) and source.startswith("example:"):
        return example(source.removeprefix("example:"))
    if isinstance(source, str | Path):
        lines = [line.split() for line in Path(source).read_text().splitlines() if line.strip()]
        source = [{item: float(p) for item, p in (entry.split(":") for entry in line)} for line in lines]
    return Database.from_rows(source)
