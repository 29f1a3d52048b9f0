"""A plan for reading: a strict reader, or a table with the detector's verdict on it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from ufpm_core.errors import InputError
from ufpm_core.formats.detect.tables import detect_table
from ufpm_core.formats.limits import Limits
from ufpm_core.formats.questions import settle
from ufpm_core.formats.reading import LINE_FORMATS, TABLE_FORMATS, Choices, Layout, Reading
from ufpm_core.formats.table import Sheet


@dataclass(frozen=True)
class Plan:
    run: Callable[[], Reading]
    sheet: Sheet | None = None
    layout: Layout | None = None  # the likeliest, if there is a question
    container: str | None = None  # the format to report, whatever the layout inside it
    notes: tuple[str, ...] = ()  # of the unpacking

    def read(self) -> Reading:
        reading = self.run()
        return replace(reading, format=self.container or reading.format, notes=self.notes + reading.notes)


def plan_table(sheet: Sheet, choices: Choices, limits: Limits) -> Plan:
    if choices.format in (*LINE_FORMATS, "counted"):
        raise InputError(
            f"This is a table, so its format is {', '.join(TABLE_FORMATS)}; not {choices.format}."
        )
    choices = choices if choices.format in TABLE_FORMATS else replace(choices, format=None)
    verdict = detect_table(sheet, choices)
    return Plan(partial(settle, sheet, choices, verdict, limits), sheet, verdict.layouts[0])
