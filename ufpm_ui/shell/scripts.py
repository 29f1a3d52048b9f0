"""The modules of ufpm_ui/browser, as Streamlit components."""

from functools import cache

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer


@cache
def component(name: str, css: str | None = None) -> ComponentRenderer:
    # Streamlit runs this from a blob, where a relative import means nothing.
    script = f"""
        const module = await import(new URL("ufpm_ui/browser/{name}.js", document.baseURI));
        export default module.default;
    """
    return st.components.v2.component(f"ufpm_{name}", css=css, js=script)
