"""Endless exercises: predict the steps, and see each mistake named."""

import streamlit as st

from ufpm_ui.learn import practice
from ufpm_ui.widgets import settings

with settings.bar():
    practice.exercise_picker()
with st.container(key="fills-window"):
    practice.show_exercise()
