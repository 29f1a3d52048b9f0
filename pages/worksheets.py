"""Worksheets, worked keys and a Moodle question bank for a class."""

import streamlit as st

from ufpm_ui import export_worksheets

st.title("Worksheets")
st.text(
    "Each student gets a different exercise of the same size. The zip holds a worksheet and a worked key for "
    "each variant, all the worksheets in one PDF for the printer, and a Moodle question bank."
)
batch = export_worksheets.batch_picker()
export_worksheets.zip_on_request(batch)
export_worksheets.show_preview(batch)
