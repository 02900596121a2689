"""Keeps other web sites from using the server, and users' text from running in the page."""

from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",  # After an upgrade, old and new modules must not mix.
}


class SecurityMiddleware:
    """Refuses a foreign Host or Origin, and adds the security headers to every reply."""

    def __init__(self, app: ASGIApp, names: Iterable[str], private: bool) -> None:
        self._app = app
        self._names = {"localhost", *map(str.lower, names)}
        self._private = private

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        reason = self._reason_to_refuse(Headers(scope=scope)) if scope["type"] == "http" else None
        app = JSONResponse({"error": reason}, 403) if reason else self._app
        await app(scope, receive, send_with_policy)

    def _reason_to_refuse(self, headers: Headers) -> str | None:
        host = headers.get("host", "")
        if not self._is_ours(host):
            return "this server does not answer to that host name."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return "this server answers only its own page."
        return None

    def _is_ours(self, host: str) -> bool:
        """Whether the Host is one of our names, or an address, which DNS rebinding cannot use."""
        try:
            parts = urlsplit(f"//{host}")
            if parts.netloc != host or "@" in host or not parts.hostname:
                return False
            if parts.hostname in self._names:
                return True
            return ip_address(parts.hostname).is_loopback or not self._private
        except ValueError:
            return False
