"""Worksheets, worked keys and a Moodle question bank for a class."""

import streamlit as st

from ufpm_ui.teach import worksheets

st.title("Worksheets")
st.text(
    "Each student gets a different exercise of the same size. The zip holds a worksheet and a worked key for "
    "each variant, all the worksheets in one PDF for the printer, and a Moodle question bank."
)
batch = worksheets.batch_picker()
worksheets.zip_on_request(batch)
worksheets.show_preview(batch)
