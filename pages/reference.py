"""The formula sheet, the glossary, and the sources with their errors."""

import streamlit as st

from ufpm_core.model.task import DEFAULT_CLUSTERS, ORDERS
from ufpm_ui.shell.frame import use_style
from ufpm_ui.shell.messages import literal
from ufpm_ui.shell.workspace import workspace
from ufpm_ui.widgets.settings import bound_to
from ufpm_ui.widgets.walkthrough import open_step
from walkthroughs.lessons.reference import reference
from walkthroughs.steps.errata import ERRATA
from walkthroughs.steps.places import Places

SECTIONS = {
    "formulas": "Formulas",
    "glossary": "Glossary",
    "sources": "Sources",
    "errors": "Errors in the sources",
}


def show_errata() -> None:
    for number, erratum in enumerate(ERRATA):
        where, printed, right, jump = st.columns((1.7, 4.3, 5.7, 1.2), vertical_alignment="center")
        where.markdown(f"**{literal(erratum.where)}**")
        printed.markdown(f"*Printed:* {literal(erratum.printed)}")
        right.markdown(f"*Right:* {literal(erratum.right())}")
        if jump.button("Show the step", key=f"erratum-{number}", type="tertiary"):
            visitor.use_example(erratum.example)
            visitor.order, visitor.clusters = ORDERS[0], DEFAULT_CLUSTERS
            open_step(erratum.algorithm, erratum.place(Places(visitor.database.items)))


def choose(section: str) -> None:
    st.session_state["reference-section"] = section


use_style("lessons")
visitor, text = workspace(), reference()
if (asked := visitor.opening.pop("section", "")) in SECTIONS:
    choose(asked)
section = visitor.page_query["section"] = st.session_state.get("reference-section", "formulas")
st.segmented_control(
    "Section",
    SECTIONS,
    format_func=SECTIONS.__getitem__,
    required=True,
    label_visibility="collapsed",
    **bound_to("reference-menu", section, choose),
)
with st.container(key="reference"), st.container(key=section):
    if section == "formulas":
        st.markdown(text["formulas"])
        for column, name in zip(st.columns(2, gap="large"), ("rules", "others"), strict=True):
            column.markdown(text[name])
    elif section == "glossary":
        st.markdown(text["glossary"])
    elif section == "sources":
        for column, name in zip(st.columns((3, 2), gap="large"), ("sources", "differences"), strict=True):
            column.markdown(text[name])
    else:
        show_errata()
