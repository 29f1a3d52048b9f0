"""The home page: a few words, a way in for each kind of visitor, and the running example."""

import secrets

import streamlit as st

from ufpm_ui.shell.frame import use_style
from ufpm_ui.widgets.player import show_player
from walkthroughs.lessons.excerpts import welcome
from walkthroughs.steps.places import Places

WAYS_IN = {
    "Learn": {
        "learn": "Take the short course",
        "practice": "Practise for an exam",
        "reference": "Look up a formula",
    },
    "Teach": {
        "steps": "Present any algorithm",
        "worksheets": "Make worksheets and keys",
        "data": "Bring your own example",
    },
    "Compare": {
        "compare": "See who makes fewer candidates",
        "large": "Mine a large file",
    },
}

use_style("lessons")
with st.container(key="home"):
    introduction, *columns = st.columns((3, 1, 1.1, 1.3), gap="medium")
with introduction:
    st.title("UFPM Lab", anchor=False)
    st.markdown(
        "Which items often occur together, when each is only *probably* there? Tree algorithms for "
        "**u**ncertain **f**requent **p**attern **m**ining find out, and here you can follow every step."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        grow = st.button("Watch a tree grow", type="primary")
        st.caption("or press → to step through the example below", width="content")
for (who, links), column in zip(WAYS_IN.items(), columns, strict=True):
    column.header(who, anchor=False)
    for page, label in links.items():
        column.page_link(f"pages/{page}.py", label=label)

walkthrough = welcome()
# A new token makes each click a new request.
play = {"step": walkthrough.index_at(Places.transaction(0)) + 1, "speed": "2×", "token": secrets.token_hex(4)}
with st.container(key="fills-window"):
    show_player(walkthrough, key="home", options={"play": play} if grow else None)
