"""Encrypts, signs and posts one message (RFC 8291, 8292 and 8030). It needs the `push` extra."""

import base64
import secrets
from collections.abc import Mapping
from typing import Any, NamedTuple

import requests
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from pywebpush import WebPusher, WebPushException, webpush

from tinkertable.web.storage.alerts import Subscription

TIMEOUT_SECONDS = 5  # to connect, and again for an answer


class Answer(NamedTuple):
    status: int  # 0 if there was none
    retry_after: int = 0


def new_private_key() -> str:
    return _base64(secrets.token_bytes(32))


def public_key(private_key: str) -> str:
    key = Vapid.from_string(private_key).public_key
    return _base64(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def can_encrypt_for(subscription: Subscription) -> bool:
    try:
        WebPusher(_as_info(subscription)).encode(b"?")
    except (WebPushException, ValueError):
        return False
    return True


def post(
    subscription: Subscription,
    data: bytes,
    headers: Mapping[str, str],
    private_key: str,
    contact: str,
) -> Answer:
    with requests.Session() as session:
        # A redirect could lead anywhere, and a .netrc would replace the signature.
        session.max_redirects, session.trust_env = 0, False
        try:
            answer = webpush(
                _as_info(subscription),
                data,
                Vapid.from_string(private_key),
                {"sub": contact},
                timeout=TIMEOUT_SECONDS,
                headers=dict(headers),
                requests_session=session,
            )
        except WebPushException as error:
            answer = error.response
        except requests.RequestException:
            return Answer(0)
    wait = answer.headers.get("Retry-After", "")
    return Answer(answer.status_code, int(wait[:9]) if wait.isdecimal() else 0)


def _as_info(subscription: Subscription) -> dict[str, Any]:
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    return {"endpoint": subscription.endpoint, "keys": keys}


def _base64(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")
