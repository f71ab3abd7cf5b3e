"""Makes one HTML file, which needs no server, of a module of the browser app."""

import base64
import html
import json
import posixpath
import re
from pathlib import Path

_STATIC = Path(__file__).parent / "static"
_IMPORT = re.compile(r'(?:(?<=from ")|(?<=from"))\.[^"]+(?=";)')
_SVG = re.compile(r'(?<=url\(")\.[^"]+\.svg')
_STYLE_IMPORT = re.compile(r'@import url\("([^"]+)"\);')


def standalone_page(title: str, module: str, styles: list[str], data: object) -> str:
    """The page calls the module's `show(data)`. Paths are under `static/`."""
    modules: dict[str, str] = {}
    _gather(module, modules)
    css = "".join(map(_style, styles))
    return (
        '<!doctype html>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{html.escape(title)}</title>\n<style>{css}</style>\n"
        f'<script type="importmap">{_in_script({"imports": modules})}</script>\n'
        f'<script type="application/json" id="data">{_in_script(data)}</script>\n'
        f'<script type="module">import {{ show }} from "{module}";\n'
        'show(JSON.parse(document.getElementById("data").textContent));</script>\n<body></body>\n'
    )


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


def _gather(path: str, modules: dict[str, str]) -> None:
    """Name each module by its path, since a data URL has no folder to be relative to."""
    source = _read(path)
    named = _IMPORT.sub(lambda found: _beside(path, found[0]), source)
    modules[path] = _data_url("text/javascript", named)
    for relative in _IMPORT.findall(source):
        if (other := _beside(path, relative)) not in modules:
            _gather(other, modules)


def _style(path: str) -> str:
    source = _read(path)
    drawn = _SVG.sub(
        lambda found: _data_url("image/svg+xml", _read(_beside(path, found[0]))), source
    )
    return _STYLE_IMPORT.sub(lambda found: _style(_beside(path, found[1])), drawn)


def _read(path: str) -> str:
    return (_STATIC / path).read_text(encoding="utf-8")


def _data_url(kind: str, text: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(text.encode()).decode()}"


def _in_script(value: object) -> str:
    return json.dumps(value).replace("<", "\\u003c")
