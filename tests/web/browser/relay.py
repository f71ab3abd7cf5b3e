"""A network between a browser and the server, on loopback, that a test can break."""

import contextlib
import socket
import threading


class Relay:
    def __init__(self, port):
        self._target = ("127.0.0.1", port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._ends, self._dead = [], set()
        self._down = False
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """End every connection, and turn new ones away until `restore`."""
        self._down = True
        for end in list(self._ends):
            _close(end)

    def restore(self):
        self._down = False

    def lose_all(self):
        """Keep the present connections open, and lose all that is sent on them."""
        self._dead.update(self._ends)

    def lose_answers(self):
        """Let the server hear on the present connections, and lose what it says."""
        self._dead.update(self._ends[1::2])

    def close(self):
        self.cut()
        _close(self._listener)

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if self._down:
                    _close(near)
                    continue
                far = socket.create_connection(self._target)
                self._ends += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._forward, args=ends, daemon=True).start()

    def _forward(self, source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if source not in self._dead:
                    sink.sendall(data)
        if source not in self._dead:
            _close(sink)


def _close(end):
    with contextlib.suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
