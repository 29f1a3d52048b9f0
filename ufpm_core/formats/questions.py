"""When a table can be read in several ways: each way, what it gives, and the options that choose it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Any

from ufpm_core.errors import InputError, Interface, LimitError, Option, UfpmError
from ufpm_core.formats.detect.tables import Verdict, detect_table
from ufpm_core.formats.limits import Limits
from ufpm_core.formats.readers.tables import read_table
from ufpm_core.formats.reading import INPUT_FORMATS, LAST_CELL, NO_COLUMN, Choices, Layout, Reading, column_at
from ufpm_core.formats.table import Sheet

_MOST_READINGS, _MOST_OF_A_LARGE_TABLE = 6, 3  # each is read whole, to say what it gives


@dataclass(frozen=True)
class Candidate:
    """A plausible reading."""

    layout: Layout
    choices: Choices
    outcome: str | UfpmError  # such as "14,963 transactions, 167 items"

    @property
    def options(self) -> dict[str, str | bool | tuple[str, ...]]:
        """The keyword arguments of `read` that choose it."""
        chosen = {field.name: getattr(self.choices, field.name) for field in fields(Choices)}
        chosen = {"input_format": chosen.pop("format"), **chosen, "certain": chosen["certain"] or None}
        return {name: value for name, value in chosen.items() if value is not None}

    @property
    def title(self) -> str:
        layout = self.layout
        roles = {"the id in": layout.ids, "the item in": [layout.item], "a list of items in": [layout.items]}
        roles |= {"the quantity in" if layout.certain else "the probability in": [layout.probability]}
        said = [
            f"{role} {' and '.join(layout.named(column) for column in columns if column is not None)}"
            for role, columns in roles.items()
            if columns and None not in columns
        ]
        if layout.ignored:
            more = f" and {len(layout.ignored) - 3} more" * (len(layout.ignored) > 3)
            said.append(f"without {', '.join(map(layout.named, layout.ignored[:3]))}{more}")
        if layout.without_last:
            said.append("without the last cell of each row")
        if layout.format == "wide" and layout.certain:
            said.append("any number above 0 as present")
        if self.choices.header is not None:
            said.append("under a header" if layout.header else "with no header")
        return ", ".join([INPUT_FORMATS[layout.format].removesuffix(" (certain items)"), *said])

    def outcome_for(self, interface: Interface) -> str:
        outcome = self.outcome
        return outcome if isinstance(outcome, str) else f"it fails. {outcome.worded(interface)}"

    def worded(self, interface: Interface) -> str:
        if interface == "page":
            return ""
        options = [Option(name, value).worded(interface) for name, value in self.options.items()]
        spelt = (" " if interface == "command" else ", ").join(options)
        return f"\n\n  As {self.title}: {self.outcome_for(interface)}\n    {spelt}"


class Question(InputError):
    """The data can be read in several ways. Its parts are the doubt and then the readings."""

    @property
    def readings(self) -> list[Candidate]:
        return [part for part in self.args if isinstance(part, Candidate)]


def settle(sheet: Sheet, choices: Choices, verdict: Verdict, limits: Limits) -> Reading:
    """Read the table as the verdict says, or raise the question that it leaves."""
    if not verdict.doubt:
        return read_table(sheet, verdict.layouts[0], limits, doubting=not choices.format)
    most = _MOST_READINGS if len(sheet.rest) < 10 else _MOST_OF_A_LARGE_TABLE
    candidates = list(_candidates(sheet, choices, verdict.layouts[:most], limits))
    failures = [c.outcome for c in candidates if isinstance(c.outcome, UfpmError)]
    if failures and len(failures) == len(candidates):
        raise failures[0]
    # Why the likeliest fails is worth knowing. Another's fault in the data only shows that it is wrong.
    shown = [c for c in candidates if c is candidates[0] or not isinstance(c.outcome, InputError)]
    raise Question(f"{verdict.doubt} Choose a reading:", *shown)


def _candidates(sheet: Sheet, choices: Choices, layouts: list[Layout], limits: Limits) -> Iterator[Candidate]:
    for index, layout in enumerate(layouts):
        outcome: str | UfpmError
        try:
            outcome = ", ".join(read_table(sheet, layout, limits, doubting=index > 0).sizes)
        except (InputError, LimitError) as error:
            if not index and isinstance(error, LimitError):
                raise
            outcome = error.with_traceback(None)
        yield Candidate(layout, _choices_for(sheet, layout, choices.sheet), outcome)


def _choices_for(sheet: Sheet, layout: Layout, sheet_name: str | None) -> Choices:
    """Choices that give this layout with no question, and say no more than they must."""
    columns = {f"{role}_column": getattr(layout, role) for role in ("item", "items", "probability")}
    chosen: dict[str, Any] = {key: _name(layout, at) for key, at in columns.items() if at is not None}
    ids = tuple(_name(layout, column) for column in layout.ids)
    ignored = tuple(_name(layout, column) for column in layout.ignored) + (LAST_CELL,) * layout.without_last
    for key, names in (("id_column", ids), ("ignore_column", ignored)):
        chosen[key] = names[0] if len(names) == 1 else names or None
    choices = Choices(layout.format, sheet=sheet_name, certain=layout.certain, **chosen)
    # What these leave to the detector is spelt out too, a step at a time.
    if layout.format == "long":
        steps = [choices, replace(choices, probability_column=choices.probability_column or NO_COLUMN)]
    else:
        with_ids = replace(choices, id_column=choices.id_column or NO_COLUMN)
        steps = [choices, with_ids, replace(with_ids, ignore_column=(NO_COLUMN, *ignored))]
    for attempt in (replace(step, header=header) for step in steps for header in (None, bool(layout.header))):
        with suppress(InputError):
            verdict = detect_table(sheet, attempt)
            if not verdict.doubt and verdict.layouts[0] == layout:
                break
    return attempt


def _name(layout: Layout, column: int) -> str:
    """Its header where no shell needs that quoted, and else its number."""
    heading = layout.heading(column)
    names = [heading] * bool(re.fullmatch(r"\w[\w.-]*", heading, re.ASCII)) + [str(column + 1), heading]
    return next((name for name in names if column_at(layout.header, name) == column), names[-2])
