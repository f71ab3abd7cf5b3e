"""Starts Firefox and WebKit, and speaks WebDriver to them. Playwright needs builds of its own."""

import base64
import itertools
import json
import os
import subprocess
from contextlib import ExitStack, contextmanager

import httpx
from PIL import ImageGrab
from websockets.sync.client import connect

from scripts.browser import find_program
from scripts.cluster import free_port
from scripts.namespace import require_isolation
from tests.web.client import eventually

_PATIENCE_SECONDS = 120

# Firefox's remote agent turns off more of the same kind, but only once it has started.
_FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "browser.startup.page": 0,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "nimbus.rollouts.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.server": "",
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
}
_ENVIRONMENT = {
    "LANG": "C.UTF-8",
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
    "MOZ_CRASHREPORTER_DISABLE": "1",
    "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1",  # or Firefox ignores `services.settings.server`
    "NO_AT_BRIDGE": "1",
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # There is no graphics card.
}


@contextmanager
def _running(command, home, **options):
    require_isolation(command[0])
    environment = _ENVIRONMENT | {"PATH": os.environ["PATH"], "HOME": str(home)}
    with subprocess.Popen(command, env=environment | options.pop("env", {}), **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Firefox:
    """Over WebDriver BiDi, which Firefox speaks without a driver."""

    @classmethod
    @contextmanager
    def open(cls, home, size):
        lines = [f"user_pref({json.dumps(each)[1:-1]});" for each in _FIREFOX_PREFERENCES.items()]
        (home / "user.js").write_text("\n".join(lines))
        command = [find_program("Firefox"), "--headless", "--no-remote", "--profile", home]
        with _running([*command, "--remote-debugging-port=0"], home):
            note = home / "WebDriverBiDiServer.json"
            eventually(lambda: note.exists() and note.read_text().endswith("}"))
            address = "ws://{ws_host}:{ws_port}/session".format(**json.loads(note.read_text()))
            with connect(address, proxy=None, max_size=None) as socket:
                yield cls(socket, size)

    def __init__(self, socket, size):
        self._socket, self._numbers = socket, itertools.count()
        self._send("session.new", capabilities={})
        self._tab = {"context": self._send("browsingContext.create", type="tab")["context"]}
        self._send("browsingContext.setViewport", viewport=size, **self._tab)

    def _send(self, method, **params):
        self._socket.send(
            json.dumps({"id": next(self._numbers), "method": method, "params": params})
        )
        answer = json.loads(self._socket.recv(_PATIENCE_SECONDS))
        assert answer["type"] == "success", answer
        return answer["result"]

    def navigate(self, url):
        self._send("browsingContext.navigate", url=url, wait="complete", **self._tab)

    def evaluate(self, expression):
        """Give the text that an expression's promise comes to."""
        options = {"target": self._tab, "awaitPromise": True}
        answer = self._send("script.evaluate", expression=expression, **options)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return answer["result"]["value"]

    def perform(self, source):
        self._send("input.performActions", actions=[source], **self._tab)

    def screenshot(self, file):
        picture = self._send("browsingContext.captureScreenshot", **self._tab)["data"]
        file.write_bytes(base64.b64decode(picture))


class WebKit:
    """Over classic WebDriver, in a window on a virtual screen. It calls nobody by itself."""

    @classmethod
    @contextmanager
    def open(cls, home, size):
        (settings := home / ".config" / "gtk-3.0").mkdir(parents=True)
        (settings / "settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
        # Its only socket is then an abstract one, which the namespace keeps from real screens'.
        screen = [find_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-nolisten", "unix"]
        port = free_port()
        with ExitStack() as stack:
            enter = stack.enter_context
            xvfb = enter(_running(screen, home, stdout=subprocess.PIPE, text=True))
            display = f":{int(xvfb.stdout.readline())}"
            enter(
                _running([find_program("WebKit"), f"--port={port}"], home, env={"DISPLAY": display})
            )
            client = httpx.Client(
                base_url=f"http://127.0.0.1:{port}/session",
                transport=httpx.HTTPTransport(retries=8),  # until the driver listens
                timeout=_PATIENCE_SECONDS,
            )
            browser = cls(enter(client), size, display)
            stack.callback(browser._send, "DELETE", "")
            yield browser

    def __init__(self, client, size, display):
        self._display = display
        self._client, self._session = client, str(client.base_url).rstrip("/")
        options = {"args": ["--automation", "--geometry={width}x{height}".format(**size)]}
        wanted = {"webkitgtk:browserOptions": options, "timeouts": {"script": None}}
        self._session += (
            "/" + self._send("POST", "", capabilities={"alwaysMatch": wanted})["sessionId"]
        )

    def _send(self, method, path, **body):
        answer = self._client.request(method, self._session + path, json=body or None)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def navigate(self, url):
        self._send("POST", "/url", url=url)

    def evaluate(self, expression):
        return self._send("POST", "/execute/sync", script=f"return {expression}", args=[])

    def perform(self, source):
        self._send("POST", "/actions", actions=[source])

    def screenshot(self, file):
        """The driver's own command may never answer, so this is of the whole screen."""
        ImageGrab.grab(xdisplay=self._display).save(file)
