"""The browser app's one page, and its files."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from starlette.staticfiles import StaticFiles

_FOLDER = Path(__file__).parents[1] / "static"
# Python asks the Windows registry, which often calls scripts plain text. Browsers refuse those.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


def add_pages(app: FastAPI) -> None:
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    files = StaticFiles(directory=_FOLDER)

    async def at_root(request: Request) -> Response:
        return await files.get_response(request.url.path[1:] or "index.html", request.scope)

    # A service worker can serve only the folder that it comes from.
    for path in ("/", "/service-worker.js"):
        app.add_route(path, at_root, include_in_schema=False)
    app.mount("/static", files)
