"""Finds a port, and serves the game on it."""

import errno
import logging
import os
import socket
from ipaddress import ip_address

import uvicorn

from kenmodel._support.files import reason_for
from kenmodel.drawing.pictures.items import Position
from kenmodel.errors import InputError
from kenmodel.formats import dumps
from kenmodel.puzzle import Puzzle
from kenmodel.web.server.app import create_app

USUAL_PORT = 8536
"""A browser keeps saved games by address, so the port should be the same each time."""

_PORTS_TRIED = 20


def listen(host: str, port: int | None) -> socket.socket:
    """A socket on that port, or else on the usual one or the next that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    ports = range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if port is None else [port]
    for candidate in ports:
        try:
            address = socket.getaddrinfo(host, candidate, family, socket.SOCK_STREAM)[0][4]
            return socket.create_server(address, family=family)
        except UnicodeError:
            raise InputError(f"{host!r} is no host name or address.") from None
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                reason = reason_for(error).partition(" (while")[0]
                raise InputError(f"cannot listen on {host}, port {candidate}: {reason}.") from None
    busy = f"port {port} is" if port else f"ports {ports[0]} to {ports[-1]} are"
    raise InputError(f"{busy} in use. Choose another with --port, or any free one with --port 0.")


def is_private(listener: socket.socket) -> bool:
    """Whether only this machine can connect."""
    return ip_address(listener.getsockname()[0]).is_loopback


def machine_name() -> str:
    """What others in the network call this machine, less its domain."""
    return socket.gethostname().partition(".")[0]


def address_of(listener: socket.socket) -> str:
    """Where a browser on this machine finds the game."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def serve(listener: socket.socket, host: str, start: Puzzle | None, position: Position) -> None:
    """Answer requests until a signal comes. The page opens with that puzzle, in that position."""
    os.environ["PYTHONSAFEPATH"] = "1"  # Workers must not import from the user's folder.
    # asyncio warns, needlessly, when a killed worker is reaped before its watcher sees it.
    logging.getLogger("asyncio").setLevel(logging.ERROR)
    private, machine = is_private(listener), machine_name()
    app = create_app(
        names=[host] if private else [host, socket.gethostname(), machine, f"{machine}.local"],
        private=private,
        start={"text": start and dumps(start), "position": position.record()},
        stopping=lambda: server.should_exit,
    )
    config = uvicorn.Config(
        app,
        log_level="error",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    server: uvicorn.Server = uvicorn.Server(config)
    server.run([listener])
