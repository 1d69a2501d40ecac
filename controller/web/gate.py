"""What every request must pass, so that no other site and no other computer can pose as ours."""

import socket
from collections.abc import Callable
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; connect-src 'self' ws://{host}; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def is_from_this_computer(connection: HTTPConnection) -> bool:
    try:
        return connection.client is not None and ip_address(connection.client.host).is_loopback
    except ValueError:
        return False


class Gate:
    def __init__(self, app: ASGIApp, lan_is_open: Callable[[], bool]) -> None:
        self._app = app
        self._lan_is_open = lan_is_open

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        if refusal := self._refusal(connection):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close", "code": 1008})
            else:
                await PlainTextResponse(refusal, 403)(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _POLICY.format(host=connection.headers["host"])
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Referrer-Policy"] = "same-origin"
                headers["Cache-Control"] = "no-cache"  # or an update would mix old and new scripts
            await send(message)

        await self._app(scope, receive, send_with_headers)

    def _refusal(self, connection: HTTPConnection) -> str | None:
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        if not (is_from_this_computer(connection) or self._lan_is_open()):
            return "This console is closed to other devices. Switch tablets on in its settings."
        if _name_in(host) not in self._own_names(connection):
            return "That is not this console's address. Use the one that it shows."
        if origin is not None and origin.lower() != f"http://{host.lower()}":
            return "Other sites may not use this console. Open it by its own address."
        return None

    def _own_names(self, connection: HTTPConnection) -> set[str]:
        """A name that somebody else controls could be pointed at us (DNS rebinding)."""
        names = {connection.scope["server"][0]}
        if is_from_this_computer(connection):
            return names | {"localhost"}
        computer = socket.gethostname().lower().removesuffix(".local")
        return names | {computer, f"{computer}.local"}


def _name_in(host: str) -> str | None:
    try:
        parts = urlsplit(f"//{host}")
        plain = host.lower() in (parts.hostname, f"{parts.hostname}:{parts.port}")
    except ValueError:
        return None
    return parts.hostname if plain else None
