"""Runs a server of the standard library's on a thread, for as long as a `with` lasts."""

import threading


class OnThread:
    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
