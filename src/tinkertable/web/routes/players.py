"""The browser app's routes for a player: who they are, their devices, and their alerts."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Request, Response
from pydantic import Field
from sqlalchemy import Connection
from typing_extensions import TypedDict

from tinkertable.base.validation import one_of
from tinkertable.web.errors import RequestError
from tinkertable.web.model.seating import MAX_NAME_LENGTH, clean_name
from tinkertable.web.players import accounts
from tinkertable.web.players.codes import LIFETIMES, code_digest, new_code
from tinkertable.web.push.texts import TITLES
from tinkertable.web.rate_limit import client_of
from tinkertable.web.routes.context import Body, ClientSecret, CurrentDevice, services_of
from tinkertable.web.routes.responses import JsonRoute, droppable
from tinkertable.web.storage import alerts, players
from tinkertable.web.storage.alerts import Subscription
from tinkertable.web.storage.players import CodeKind, Device, ListedDevice, NewDevice, Opponent
from tinkertable.web.tokens import TABLE_ID, derived_secret, digest

router = APIRouter(prefix="/app", tags=["app"], route_class=JsonRoute)

_VISIT_SECONDS = 3600  # to within which a device's last visit is kept

Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH)]


class Arrival(Body):
    key: ClientSecret  # The cookie is derived from it, so a lost answer can be asked for again.
    device: Name = ""


class NewPlayer(Arrival):
    name: Name = ""


class SignIn(Arrival):
    code: str = Field(max_length=400)
    bring: bool = False  # whether this browser's player, if it has no other way in, is merged


class PlayerChange(Body):
    name: Name | None = None
    on_ladder: bool | None = None


class CodeRequest(Body):
    kind: CodeKind


class NewSubscription(Body):
    endpoint: str = Field(max_length=2000)
    p256dh: str = Field(pattern=r"^[A-Za-z0-9_-]{87}=?$")  # 65 bytes
    auth: str = Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")  # 16
    language: str


class Player(TypedDict):
    name: str
    on_ladder: bool
    device: str


class Me(TypedDict):
    player: Player | None


class Devices(TypedDict):
    devices: list[ListedDevice]
    recovery_expires: float | None


class Code(TypedDict):
    code: str
    expires: float


class CodeOwner(TypedDict):
    name: str
    own: bool  # whether this browser is that player's already
    can_bring: bool


class PushKey(TypedDict):
    key: str


@router.get("/player")
async def get_player(request: Request, response: Response) -> Me:
    services = services_of(request)
    sessions, registry = services.sessions, services.registry
    if device := await sessions.device_of(request):
        sessions.set_cookie(request, response, request.cookies[sessions.cookie])
        if (now := registry.time.now().wall) - device.seen > _VISIT_SECONDS:
            await registry.store.write(players.note_visit, device.id, now)
    return _me(device)


@router.post("/player")
async def make_player(request: Request, response: Response, body: NewPlayer) -> Me:
    """Make this browser a new player's, unless it is one's already."""
    services = services_of(request)
    if device := await services.sessions.device_of(request):
        return _me(device)
    services.rate_limiter.count_heavy_request(client_of(request.scope))
    secret, new = _new_device(request, body, "player")

    def find_or_add(connection: Connection) -> Device:
        found = players.find_device(connection, new.secret)
        return found or players.add_player(connection, clean_name(body.name), new)

    device = await services.registry.store.write(find_or_add)
    services.sessions.set_cookie(request, response, secret)
    return _me(device)


@router.post("/player/changes")
async def change_player(request: Request, device: CurrentDevice, body: PlayerChange) -> Me:
    registry = services_of(request).registry
    name = device.name if body.name is None else clean_name(body.name)
    on_ladder = device.on_ladder if body.on_ladder is None else body.on_ladder
    if name != device.name:  # first, so that asking again finishes what was cut short
        await accounts.rename(registry, device.player, name)
    await registry.store.write(players.change_player, device.player, name, on_ladder)
    return _me(device._replace(name=name, on_ladder=on_ladder))


@router.delete("/player")
async def delete_player(request: Request, response: Response, device: CurrentDevice) -> Me:
    services = services_of(request)
    await accounts.delete(services.registry, device.player)
    await services.sessions.close_signed_out()
    services.sessions.set_cookie(request, response, "")
    return _me(None)


@router.get("/player/export")
@droppable
async def export_player(request: Request, device: CurrentDevice) -> dict[str, Any]:
    services = services_of(request)
    services.rate_limiter.count_heavy_request(client_of(request.scope))
    return await accounts.export(services.registry, device)


@router.get("/player/devices")
async def list_devices(request: Request, device: CurrentDevice) -> Devices:
    registry = services_of(request).registry
    store, now = registry.store, registry.time.now().wall
    return {
        "devices": await store.read(players.list_devices, device.player),
        "recovery_expires": await store.read(players.recovery_expires, device.player, now),
    }


@router.delete("/player/devices/{id}")
async def sign_out(
    request: Request,
    device: CurrentDevice,
    which: Annotated[str, Path(alias="id", pattern=f"^{TABLE_ID.pattern}$")],
) -> Me:
    services = services_of(request)
    await services.registry.store.write(players.sign_out, device.player, which)
    await services.sessions.close_signed_out()
    return _me(None if which == device.id else device)


@router.post("/player/codes")
async def make_code(request: Request, device: CurrentDevice, body: CodeRequest) -> Code:
    """Give a code that signs one more device in. It ends the last code of its kind."""
    registry, code = services_of(request).registry, new_code(body.kind)
    expires = registry.time.now().wall + LIFETIMES[body.kind]
    await registry.store.write(
        players.set_code, device.player, body.kind, code_digest(code), expires
    )
    return {"code": code, "expires": expires}


@router.post("/code-owners")
async def find_code_owner(request: Request, body: SignIn) -> CodeOwner:
    """Say whose a code is, without spending it, so that nobody signs in as a stranger unawares."""
    services = services_of(request)
    store, code = services.registry.store, code_digest(body.code)
    _, new = _new_device(request, body, code)

    def find(connection: Connection) -> Opponent | None:
        if spent := players.find_device(
            connection, new.secret
        ):  # by a request whose answer was lost
            return Opponent(spent.player, spent.name)
        return players.code_owner(connection, code, new.created)

    with services.rate_limiter.count_guess(client_of(request.scope)):
        if (owner := await store.read(find)) is None:
            raise _bad_code()
    old = await services.sessions.device_of(request)
    own = old is not None and old.player == owner.id
    can_bring = old is not None and await store.read(
        players.has_one_way_in, old.player, new.created
    )
    return {"name": owner.name, "own": own, "can_bring": can_bring and not own}


@router.post("/devices")
async def sign_in(request: Request, response: Response, body: SignIn) -> Me:
    services, code = services_of(request), code_digest(body.code)
    registry, (secret, new) = services.registry, _new_device(request, body, code)

    def find_or_redeem(connection: Connection) -> Device | None:
        found = players.find_device(connection, new.secret)
        return found or players.redeem_code(connection, code, new)

    with services.rate_limiter.count_guess(client_of(request.scope)):
        if (device := await registry.store.write(find_or_redeem)) is None:
            raise _bad_code()
    old = await services.sessions.device_of(request)
    if old is not None and old.id != device.id:
        # A player who can still be reached elsewhere is not this browser's to give away.
        alone = await registry.store.read(players.has_one_way_in, old.player, new.created)
        if body.bring and alone and old.player != device.player:
            await accounts.merge(registry, old.player, device.player)
        await registry.store.write(players.sign_out, old.player, old.id)
    services.sessions.set_cookie(request, response, secret)
    return _me(device)


@router.get("/player/push")
async def get_push_key(request: Request, device: CurrentDevice) -> PushKey:
    return {"key": await services_of(request).push.public_key()}


@router.post("/player/push")
async def subscribe(request: Request, device: CurrentDevice, body: NewSubscription) -> Me:
    language = one_of("unknown_language", "a language", body.language, TITLES)
    subscription = Subscription(body.endpoint, body.p256dh, body.auth, language)
    await services_of(request).push.subscribe(device.id, subscription)
    return _me(device)


@router.delete("/player/push")
async def unsubscribe(request: Request, device: CurrentDevice) -> Me:
    await services_of(request).registry.store.write(alerts.unsubscribe, device.id)
    return _me(device)


def _me(device: Device | None) -> Me:
    if device is None:
        return {"player": None}
    return {"player": {"name": device.name, "on_ladder": device.on_ladder, "device": device.id}}


def _new_device(request: Request, body: Arrival, purpose: str) -> tuple[str, NewDevice]:
    """Give a cookie's value, and what is stored of it."""
    secret = derived_secret(body.key, f"device {purpose}")
    now = services_of(request).registry.time.now().wall
    return secret, NewDevice(digest(secret), clean_name(body.device), now)


def _bad_code() -> RequestError:
    return RequestError("bad_code", "This code is wrong, has been used, or has expired.")
