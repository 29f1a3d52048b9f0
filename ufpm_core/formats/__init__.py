"""One reading path for the page, the command and Python, and the writers of data and results."""

from ufpm_core.formats.data_writers import DATA_FORMATS, data_text, write_data
from ufpm_core.formats.limits import MAX_CONTENT_BYTES, MAX_FILE_BYTES, SMALL_BYTES
from ufpm_core.formats.panel import preview
from ufpm_core.formats.questions import Question
from ufpm_core.formats.readers.blocks import warm_up
from ufpm_core.formats.reading import INPUT_FORMATS, Reading
from ufpm_core.formats.result_writers import RESULT_FORMATS, nothing_frequent, write_result
from ufpm_core.formats.sources import Source, read, read_content, read_source
from ufpm_core.formats.spelling import csv_cell, csv_row, text_table

__all__ = [
    "DATA_FORMATS",
    "INPUT_FORMATS",
    "MAX_CONTENT_BYTES",
    "MAX_FILE_BYTES",
    "RESULT_FORMATS",
    "SMALL_BYTES",
    "Question",
    "Reading",
    "Source",
    "csv_cell",
    "csv_row",
    "data_text",
    "nothing_frequent",
    "preview",
    "read",
    "read_content",
    "read_source",
    "text_table",
    "warm_up",
    "write_data",
    "write_result",
]
