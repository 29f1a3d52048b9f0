"""UFPM Lab's navigation. Start it with `ufpm`, or with `streamlit run app.py`."""

import streamlit as st

from ufpm_ui.shell import frame, routes, server
from walkthroughs.browser.pages import PAGES


def main() -> None:
    pages = [st.Page(f"pages/{name}.py", title=title) for name, title in PAGES.items()]
    frame.show(st.navigation(pages, position="top"))


# With a callable, a link to any page runs `main`; Streamlit would otherwise go straight to pages/.
app = st.App(main, routes=routes.ROUTES, lifespan=server.lifespan, middleware=server.MIDDLEWARE)
