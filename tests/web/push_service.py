"""A push service on loopback, which checks and decrypts what it is sent as a browser would."""

import base64
import json
import secrets
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.web.client import accepted
from tests.web.loopback import OnThread


def _encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _decoded(text):
    return base64.urlsafe_b64decode(text + "==")


class Mailbox:
    """One subscription. `answers` are given first, each a status or a status with headers."""

    def __init__(self, endpoint, server_key):
        self.server_key, self.answers, self.messages, self.posts = server_key, [], [], 0
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.info = {"endpoint": endpoint, "p256dh": _encoded(public), "auth": _encoded(self._auth)}

    def titles(self):
        return [message["title"] for message in self.messages]

    def receive(self, headers, body, origin):
        self.posts += 1
        if not headers["TTL"].isdecimal() or len(headers["Topic"]) > 32:
            return 400
        if len(body) > 4096:
            return 413
        if headers["Content-Encoding"] != "aes128gcm" or not self._is_signed(headers, origin):
            return 403
        if self.answers:
            return self.answers.pop(0)
        self.headers = headers
        self.data = http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth)
        self.messages.append(json.loads(self.data))
        return 201

    def _is_signed(self, headers, origin):
        parts = headers["Authorization"].removeprefix("vapid ").split(",")
        token, key = (part.strip().partition("=")[2] for part in parts)
        signed, _, signature = token.rpartition(".")
        halves = (int.from_bytes(_decoded(signature)[at : at + 32]) for at in (0, 32))
        public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decoded(key))
        public.verify(
            utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256())
        )
        claims = json.loads(_decoded(signed.partition(".")[2]))
        fresh = 0 < claims["exp"] - time.time() <= 24 * 3600
        return key == self.server_key and claims["aud"] == origin and fresh and claims["sub"]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        mailbox = self.server.mailboxes.get(self.path)
        answer = mailbox.receive(self.headers, body, self.server.origin) if mailbox else 404
        if answer is None:  # It hangs up.
            return
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        self.send_response(status)
        for header in {"Content-Length": "0", **headers}.items():
            self.send_header(*header)
        self.end_headers()

    def log_message(self, *_):
        pass


class PushService(OnThread, ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin, self.mailboxes = f"http://127.0.0.1:{self.server_port}", {}

    def handle_error(self, *_):
        """A server that a test kills may stop in the middle of a request."""

    def new_mailbox(self, server_key):
        path = f"/{secrets.token_hex(8)}"
        self.mailboxes[path] = Mailbox(self.origin + path, server_key)
        return self.mailboxes[path]

    def subscribe(self, player, language="en"):
        mailbox = self.new_mailbox(accepted(player.get("/app/player/push"))["key"])
        accepted(player.post("/app/player/push", mailbox.info | {"language": language}))
        return mailbox
