"""What the Data page remembers: the text, the grid and the upload, kept in step with the shared data."""

import secrets
import threading
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import streamlit as st

from ufpm_core import Database, UfpmError
from ufpm_core.formats import Reading, data_text, read_content, read_source
from ufpm_core.formats.reading import Choices, cited
from ufpm_core.formats.spelling import native_name
from ufpm_core.formats.unpacking import unpack
from ufpm_core.formats.values import clean_name, name_fault
from ufpm_core.generate import generate
from ufpm_core.model.threshold import Minsup
from ufpm_ui.shell.workspace import workspace
from walkthroughs.steps.places import Places

MAX_BOX_ENTRIES = 5_000
MAX_BOX_BYTES = 100_000
MAX_GRID_ROWS = 300
MAX_GRID_ITEMS = 60
# Reading takes a few times a file's size in memory, so large uploads take turns.
_LARGE_UPLOAD = threading.Lock()


class Grid(NamedTuple):
    """Each row holds its cells as they were typed, by item."""

    items: tuple[str, ...]
    rows: list[dict[str, str]]


class Upload(NamedTuple):
    name: str
    content: bytes


@dataclass
class Editor:
    word: str = ""  # of the shared data that this is in step with
    text: str = ""
    typed: bool = False  # the text is the visitor's own, not written from the data
    set_aside: str = ""  # typed text that something else replaced
    upload: Upload | None = None  # read in place of the text, until that is edited
    choices: Choices = field(default_factory=Choices)
    reading: Reading | None = None  # of the text or the upload
    problem: str = ""
    grid: Grid | None = None  # None if the data is too large
    grid_version: int = 0  # a new one makes the grid widget start afresh

    @property
    def grid_is_behind(self) -> bool:
        """Editing the grid would then write over text that has yet to be mended."""
        return bool(self.problem) and (self.typed or self.upload is not None)

    def show_shared_data(self) -> None:
        database = workspace().database
        self._write(data_text(database) if is_small(database) else "")
        self._follow(database)

    def enter_text(self, text: str) -> None:
        self.text, self.typed, self.upload = text, True, None
        self._read()

    def restore(self) -> None:
        text = self.set_aside
        self._write("")
        self.set_aside = "" if self.set_aside == text else self.set_aside
        self.enter_text(text)

    def enter_upload(self, upload: Upload) -> None:
        self._write("")
        self.upload = upload
        self._read()

    def choose(self, name: str, value: str | None) -> None:
        """Override the format, a column or the sheet."""
        self.choices = replace(self.choices, **{name: value or None})
        if self.text or self.upload:
            self._read()

    def enter_grid(self, grid: Grid) -> None:
        lines = (" ".join(f"{native_name(item)}:{cell}" for item, cell in row.items()) for row in grid.rows)
        self._write("".join(f"{line or '{}'}\n" for line in lines))
        self.grid = grid
        try:
            workspace().use_data(read_source(grid.rows).database)
        except UfpmError as error:
            self.problem = str(error)
        self.word = workspace().data.word

    def add_item(self, typed: str) -> str | None:
        """Returns why it cannot be added, if so."""
        name = clean_name(typed)
        if self.grid is None or name in self.grid.items:
            return f"The grid already has {cited(name)}."
        if fault := name_fault(name):
            return fault[0].upper() + fault[1:]
        self.grid = self.grid._replace(items=(*self.grid.items, name))
        self.grid_version += 1
        return None

    def make_random(self) -> None:
        drawn = generate(
            6, items=5, length=5, distribution=(0.7, 0.25), seed=secrets.randbelow(2**31), decimals=1
        )
        database = replace(drawn, items=tuple("abcde"[: len(drawn.items)]))
        workspace().use_data(database, "A random example", Minsup.parse(1))
        workspace().go_to(Places.start)
        self.show_shared_data()

    def _write(self, text: str) -> None:
        if self.typed and self.text.strip():
            self.set_aside = self.text
        self.text, self.typed, self.upload = text, False, None
        self.choices, self.reading, self.problem = Choices(), None, ""

    def _read(self) -> None:
        upload, choices = self.upload, self.choices
        if upload:
            self.text = _text_of(upload, choices.sheet)
        try:
            with _LARGE_UPLOAD if upload and not self.text else nullcontext():
                self.reading = read_content(
                    upload.content if upload else self.text,
                    choices.format,
                    id_column=choices.id_column,
                    item_column=choices.item_column,
                    probability_column=choices.probability_column,
                    sheet=choices.sheet if upload else None,
                )
        except UfpmError as error:
            self.reading, self.problem = None, str(error)
            return
        self.problem = ""
        workspace().use_data(self.reading.database, upload.name if upload else "Your data")
        self._follow(self.reading.database)

    def _follow(self, database: Database) -> None:
        self.word, self.grid = workspace().data.word, None
        self.grid_version += 1
        if len(database) <= MAX_GRID_ROWS and len(database.items) <= MAX_GRID_ITEMS:
            rows = [{item: f"{float(p):.15g}" for item, p in row.items()} for row in database.rows()]
            self.grid = Grid(database.items, rows)


def is_small(database: Database) -> bool:
    return len(database) + len(database.codes) <= MAX_BOX_ENTRIES


def _text_of(upload: Upload, sheet: str | None) -> str:
    """A small upload goes into the box, where a bad line can be mended."""
    try:
        text = unpack(upload.content, sheet, MAX_BOX_BYTES).text
    except UfpmError:
        return ""
    return "" if "\0" in text else text


def editor() -> Editor:
    found: Editor = st.session_state.setdefault("data-editor", Editor())
    if found.word != workspace().data.word:
        found.show_shared_data()
    return found
