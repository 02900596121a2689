"""The ASGI application: the page's static files, and a route for each job."""

import json
import mimetypes
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager

import anyio
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from kenmodel._support.limits import MAX_PICTURE_BYTES, MAX_PUZZLE_BYTES
from kenmodel.web.page import STATIC
from kenmodel.web.server.replies import Reply, error_reply
from kenmodel.web.server.security import SecurityMiddleware
from kenmodel.web.server.workers import Workers

MAX_BODY_BYTES = 2 * MAX_PUZZLE_BYTES
_MAX_SCAN_BYTES = MAX_PICTURE_BYTES * 4 // 3 + 1000  # In Base64.


def create_app(
    *,
    names: Iterable[str],
    private: bool,
    start: Mapping[str, object],
    stopping: Callable[[], bool],
) -> ASGIApp:
    """The application, for the host `names` and, unless `private`, any IP address.

    `start` is the game to open with. Running jobs are cancelled once `stopping` returns true.
    """
    mimetypes.add_type("text/javascript", ".js")  # The registry of Windows may say otherwise.
    workers = Workers(stopping)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(workers.warm_up)
            yield

    async def starting_puzzle(_: Request) -> Response:
        return Response(json.dumps(start), media_type=JSONResponse.media_type)

    async def job(request: Request) -> Response:
        reply = await _reply(request, workers)
        return Response(reply.content, reply.status, media_type=reply.media_type)

    routes = [
        Route("/api/start", starting_puzzle),
        Route("/api/scan", job, methods=["POST"], max_body_size=_MAX_SCAN_BYTES),
        Route("/api/{job}", job, methods=["POST"]),
        Mount("/", StaticFiles(directory=STATIC, html=True)),
    ]
    app = Starlette(routes=routes, lifespan=lifespan, max_body_size=MAX_BODY_BYTES)
    return SecurityMiddleware(app, names, private)


async def _reply(request: Request, workers: Workers) -> Reply:
    # Another site's form can post text without asking, but not JSON.
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        return error_reply(415, "the request must be application/json.")
    try:
        body = await request.body()
    except ClientDisconnect:
        return error_reply(400, "the request was cut off.")
    return await workers.run(request.path_params.get("job", "scan"), body, request.is_disconnected)
