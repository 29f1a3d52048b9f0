"""What the site's worker calls under Pyodide."""

import gc
import importlib
import json
from collections.abc import Callable
from typing import Any

from ufpm_core import UfpmError
from walkthroughs.calls import Download, answer
from walkthroughs.steps.geometry import tree_layout

# Home, the lessons and Reference are wholly prepared ahead, and exports stay in the app.
_LIVE_CALLS = ("workspace", "steps", "data", "practice", "homework", "scoreboard")


def import_calls() -> None:
    for name in _LIVE_CALLS:
        importlib.import_module(f"walkthroughs.calls.{name}")


def start(render: Callable[[str, str, str], str]) -> None:
    """`render(dot, output, program)` is Graphviz as WebAssembly."""
    gc.set_threshold(50_000)

    def run_graphviz(dot: str, output: str, program: str = "dot") -> bytes:
        return render(dot, output, program).encode()

    tree_layout.run_graphviz = run_graphviz
    import_calls()


def reply(name: str, arguments: str, file: Any) -> dict[str, str | bytes]:
    """A call's answer, its file or its error, for the page. `file` is a JavaScript ArrayBuffer, or None."""
    try:
        result = answer(name, json.loads(arguments), None if file is None else file.to_bytes())
    except UfpmError as error:
        return {"error": error.worded("page"), "kind": type(error).__name__}
    return result._asdict() if isinstance(result, Download) else {"json": result}
