"""A proxy that asks for a password, as a host may put in front of the server."""

import base64
import select
import socket
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer

from tests.web.loopback import OnThread

CREDENTIALS = {"username": "club", "password": "secret"}

_WANTED = b"Authorization: Basic " + base64.b64encode(":".join(CREDENTIALS.values()).encode())
_REFUSAL = b'HTTP/1.1 401 Who?\r\nWWW-Authenticate: Basic realm="club"\r\nContent-Length: 0\r\n'
_CLOSE = b"Connection: close\r\n\r\n"  # so that every request is checked


class _Handler(StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        head = []
        while line := self.rfile.readline().strip():
            head.append(line)
        if _WANTED not in head:
            self.wfile.write(_REFUSAL + _CLOSE)
            return
        kept = b"".join(line + b"\r\n" for line in head if line != b"Connection: keep-alive")
        with socket.create_connection(self.server.target) as behind, suppress(OSError):
            behind.sendall(kept + (b"\r\n" if b"Connection: Upgrade" in head else _CLOSE))
            ends = {self.connection: behind, behind: self.connection}
            while data := (ready := select.select([*ends], [], [])[0][0]).recv(65536):
                ends[ready].sendall(data)


class PasswordProxy(OnThread, ThreadingTCPServer):
    daemon_threads, request_queue_size = True, 100

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.target, self.url = ("127.0.0.1", port), f"http://127.0.0.1:{self.server_address[1]}"
