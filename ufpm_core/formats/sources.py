from collections.abc import Mapping, Sequence
from pathlib import Path

from ufpm_core.database import Database
from ufpm_core.errors import InputError
from ufpm_core.examples import example
from ufpm_core.formats.reading import Reading

Source = Database | str | Path | Sequence[Mapping[str, float]]


def read(source: Source, input_format: str | None = None, **columns: str | None) -> Database:
    return read_source(source, input_format, **columns).database


def read_source(source: Source, input_format: str | None = None, **columns: str | None) -> Reading:
    if isinstance(source, Database):
        return Reading(source, "native")
    if isinstance(source, str) and source.startswith("example:"):
        return Reading(example(source.removeprefix("example:")), "native")
    if isinstance(source, str | Path):
        return read_content(Path(source).read_bytes())
    return Reading(Database.from_rows(source), "native")


def read_content(content: bytes | str, input_format: str | None = None, **columns: str | None) -> Reading:
    text = content.decode() if isinstance(content, bytes) else content
    lines = [line.replace("{}", "").split() for line in text.splitlines() if line.strip()]
    try:
        rows = [{item: float(p) for item, p in (entry.split(":") for entry in line)} for line in lines]
    except ValueError as error:
        raise InputError("Write each entry as a:0.5.") from error
    return Reading(Database.from_rows(rows), "native")
