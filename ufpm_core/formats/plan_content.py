"""The plan for a file's content: which container it is, and for text, which kind of text."""

import re
from dataclasses import replace
from functools import partial

from ufpm_core.errors import InputError
from ufpm_core.formats.containers import json_text, weka
from ufpm_core.formats.containers.delimited import SPACES, sheet_of_text
from ufpm_core.formats.containers.orange import with_declared_types
from ufpm_core.formats.detect import lines
from ufpm_core.formats.detect.line_parts import find_dialect
from ufpm_core.formats.detect.markup import MARKDOWN_HEADER, with_colons, without_fence, without_markup
from ufpm_core.formats.detect.sample import Sample
from ufpm_core.formats.limits import Limits
from ufpm_core.formats.plan_objects import plan_objects
from ufpm_core.formats.plans import Plan, plan_table
from ufpm_core.formats.readers.assembly import NO_DATA
from ufpm_core.formats.readers.lines import read_lines
from ufpm_core.formats.readers.tables import read_table
from ufpm_core.formats.reading import LINE_FORMATS, TABLE_FORMATS, Choices
from ufpm_core.formats.unpacking import Unpacked
from ufpm_core.formats.values import refuse_control_characters

_HEAD = 200_000  # characters in which a declaration is looked for


def plan_content(unpacked: Unpacked, choices: Choices, limits: Limits) -> Plan:
    return replace(_plan_container(unpacked, choices, limits), notes=unpacked.notes)


def _plan_container(unpacked: Unpacked, choices: Choices, limits: Limits) -> Plan:
    text, format = without_fence(unpacked.text), choices.format
    if unpacked.parquet:
        from ufpm_core.formats.containers.columnar import sheet_of_parquet

        return replace(
            plan_table(sheet_of_parquet(unpacked.parquet, limits), choices, limits), container="parquet"
        )
    if format == "parquet":
        raise InputError("This is not a Parquet file. Leave the format to be found.")
    refuse_control_characters(text, "\0", 0, 10_000)
    is_open = format is None or format in TABLE_FORMATS
    if format == "arff" or (is_open and weka.DECLARATION.search(text, 0, _HEAD)):
        return replace(plan_table(weka.sheet_of_arff(text, limits), choices, limits), container="arff")
    may_be_json = format == "json" or (is_open and json_text.OPENING.match(text))
    if may_be_json and (document := json_text.load_json(text, limits, format == "json")) is not None:
        return replace(plan_objects(document, choices, limits, from_json=True), container="json")
    if choices.columns and not is_open:
        raise InputError(f"The {format} format has no columns. Leave them out, or choose a table's format.")
    return _plan_text(text, "Row" if unpacked.sheets else "Line", choices, limits)


def _plan_text(text: str, row_word: str, choices: Choices, limits: Limits) -> Plan:
    if declared := re.match(r'"?sep=([,;|\t])"?(?=\n|$)', text):  # Excel's way to name the separator
        text = text[declared.end() :]
    headed = bool(MARKDOWN_HEADER.search(text, 0, 2000))
    if choices.format in (None, "baskets") and lines.is_python_lists(Sample.of(text)):
        return plan_table(sheet_of_text(text, "\t", row_word), choices, limits)
    text = text if choices.items_column and not headed else without_markup(text)
    sample = Sample.of(text)
    if not sample.lines:
        raise InputError(NO_DATA)
    format, separator = choices.format, declared[1] if declared else sample.separator
    is_open = not (format or choices.columns or choices.header is not None or lines.has_table_header(sample))
    if is_open or format == "native":
        text = with_colons(text, sample)
        sample = Sample.of(text)
        format = format or lines.line_format(sample)
    is_open = is_open and not format
    if (is_open or format == "counted") and (layout := lines.counted_layout(sample, format == "counted")):
        layout = replace(layout, certain=choices.certain)
        return Plan(partial(read_table, sheet_of_text(text, SPACES), layout, limits))
    if is_open or format == "baskets":
        separator = separator or lines.separator_below(text, sample)
    if is_open and not separator and (text.find("@ITEM=", 0, _HEAD) >= 0 or lines.is_fimi(sample)):
        format = "fimi"
    if format in LINE_FORMATS:
        dialect = find_dialect(sample, format, choices.format is not None, headed)
        return Plan(partial(read_lines, text, dialect, choices.certain, limits))
    if headed and choices.header is None:
        choices = replace(choices, header=True)
    separator = separator or ("\t" if lines.is_one_column(sample, choices) else SPACES)
    return plan_table(with_declared_types(sheet_of_text(text, separator, row_word)), choices, limits)
