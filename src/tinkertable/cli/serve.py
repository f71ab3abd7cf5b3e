"""`tinkertable serve`: the table, in a browser."""

import os
import sys
import threading
from typing import TYPE_CHECKING, Annotated

import typer

from tinkertable.base.files import data_root
from tinkertable.base.validation import whole_number
from tinkertable.web.settings import (
    DEFAULT_PORT,
    LOOPBACK,
    Limits,
    Settings,
    read_host_name,
    read_public_url,
)

if TYPE_CHECKING:
    from tinkertable.web.server.start import Started


def serve(
    port: Annotated[
        int, typer.Option(metavar="N", help="0 takes any that is free.")
    ] = DEFAULT_PORT,
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="Where to listen; 0.0.0.0 is on every network."),
    ] = LOOPBACK,
    database: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="sqlite:///FILE or postgresql://USER@HOST/NAME. By default, in your data folder.",
        ),
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address for links, behind a proxy.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Another name to answer to.")
    ] = None,
    limit: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="Such as bot_seconds=2. Repeat it for more."),
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE.py:Bot", help="Offer a bot of your own. Repeat it for more."),
    ] = None,
    push_host: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Another push service to send alerts through."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open one.")] = False,
) -> None:
    """Play in the browser, with friends or bots. Plain `tinkertable` does this too."""
    from tinkertable.web.server.start import start

    settings = Settings(
        host=read_host_name("--host", host.strip("[]") or LOOPBACK),
        port=whole_number("--port", port, range(65536)),
        database=database,
        public_url=None if public_url is None else read_public_url(public_url),
        allowed_hosts=tuple(read_host_name("--allow-host", name) for name in allow_host or ()),
        limits=Limits.read(limit or ()),
        user_bots=tuple(bot or ()),
        push_hosts=tuple(read_public_url(url, "--push-host") for url in push_host or ()),
    )

    def announce(started: "Started") -> None:
        print(_greeting(started, public=public_url is not None), flush=True)
        if not no_browser:
            threading.Thread(
                target=_open_browser, args=[started.host_url], daemon=not started.already
            ).start()

    start(settings, announce)


def _greeting(started: "Started", public: bool) -> str:
    lines = [f"Tinkertable is {'already running ' if started.already else ''}at {started.url}"]
    if public and not sys.stdout.isatty():  # A service's log is no place for the key.
        lines.append(f"To be the host, add #host= and the key in {data_root() / 'host-key'}")
    else:
        lines.append(f"Your own link, as the host: {started.host_url}")
    lines += [f"Friends can join at {origin}/" for origin in started.shared_at]
    lines.append(
        "It keeps the settings that it was started with."
        if started.already
        else "Games are saved as you play. Press Ctrl-C to stop."
    )
    return "\n".join(lines)


def _open_browser(url: str) -> None:
    import webbrowser

    # With no screen, a text browser would take the terminal over, and could not run the app.
    wanted = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    if wanted or sys.platform != "linux":
        webbrowser.open(url)
