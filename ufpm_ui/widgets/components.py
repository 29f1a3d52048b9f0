"""The browser's page components, in a Streamlit page."""

from collections.abc import Mapping
from typing import Any

from ufpm_ui.shell.scripts import component


def mount(name: str, props: Mapping[str, Any] | None = None, key: str | None = None) -> None:
    """Shows walkthroughs/browser/`name`/page.js. It stays as it is over reruns, until `props` change."""
    component("component")(key=f"component-{key or name}", data={"name": name, "props": props})


def toolbar(*controls: str, drafts: bool = True) -> None:
    """The shared controls, of algorithm, data, minsup, order and k. A change reruns the page.

    `drafts` says so when the visitor's table cannot be read, which the upload component does itself.
    """
    mount("toolbar", {"controls": controls, "drafts": drafts}, key=f"toolbar-{controls[0]}")
