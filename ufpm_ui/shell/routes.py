"""What the app serves beside Streamlit's pages."""

from pathlib import PurePath

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import Scope


class _BrowserCode(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        if PurePath(path).suffix not in (".js", ".css"):
            raise HTTPException(404)
        response = await super().get_response(path, scope)
        # The browser asks each time, or an upgrade would mix old modules with new ones.
        response.headers["Cache-Control"] = "no-cache"
        return response


# The addresses follow the source tree, so relative imports hold in both.
ROUTES = [
    Mount(f"/{package}/browser", _BrowserCode(packages=[(package, "browser")]))
    for package in ("ufpm_ui", "walkthroughs")
]
