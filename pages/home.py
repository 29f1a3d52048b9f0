"""The home page."""

import streamlit as st

st.page_link("pages/steps.py")
