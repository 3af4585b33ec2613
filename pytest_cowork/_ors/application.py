"""The SDK's web application, with what it lacks: refusals, limits and our own idle time."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any

import ors
from fastapi import Depends, FastAPI, HTTPException, Request
from fastapi.routing import APIRoute
from mcp.server.transport_security import RequestBodyLimitMiddleware
from ors.server import extract_sid
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from pytest_cowork._agents.gateway import MAX_REQUEST_BYTES
from pytest_cowork._ors.environment import OPENED, environment_of
from pytest_cowork._ors.sessions import NoRoom, Sessions
from pytest_cowork._ors.splits import BadSpec, Splits

_Sid = Annotated[str, Depends(extract_sid)]


def application(splits: Splits, sessions: Sessions, partial_reward: bool) -> ASGIApp:
    # An exception's text may quote a key.
    app = ors.Server([environment_of(splits, partial_reward)], return_errors="none").app
    sdk_create, sdk_delete = _take_over(app, "/create"), _take_over(app, "/delete")

    @app.post("/create")
    async def create(request: Request, wish: ors.CreateSession, sid: _Sid) -> Any:
        """The SDK would accept any spec and any number of sessions, and fail at the next call."""
        try:
            if wish.split is None or wish.index is None:
                plan = splits.plan(wish.task_spec or {})
            else:
                plan = splits.plan(splits.spec(wish.split, wish.index))
            sessions.require_room()
        except BadSpec as refusal:
            raise HTTPException(400, str(refusal)) from None
        except NoRoom as refusal:
            raise HTTPException(429, str(refusal)) from None
        # The SDK only schedules its set-up and never suspends, so nothing runs before `append`.
        OPENED.set(opened := [])
        answer = await sdk_create(request, wish, sid)
        opened.append(sessions.open(sid, plan))
        return answer

    @app.post("/delete")
    async def delete(sid: _Sid) -> Any:
        """The SDK would not tear down a session that is still being set up."""
        await sessions.delete(sid)
        return await sdk_delete(sid)

    async def attended(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(raw=scope.get("headers", []))
        with sessions.attending(headers.get("X-Session-ID", "").strip()):
            await app(scope, receive, send)

    return RequestBodyLimitMiddleware(attended, MAX_REQUEST_BYTES)


def _take_over(app: FastAPI, path: str) -> Callable[..., Awaitable[Any]]:
    """Remove a route, and return its function."""
    [route] = [each for each in app.routes if isinstance(each, APIRoute) and each.path == path]
    app.router.routes.remove(route)
    return route.endpoint
