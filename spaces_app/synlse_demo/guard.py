"""What stands between visitors and Gradio.

Gradio downloads any URL that a request names as a file, and reads bodies of any size. The demo needs neither.
"""

import json
import re
from typing import Any

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from synlse_demo.limits import MAX_FILE_MEGABYTES

MAX_BODY_BYTES = (MAX_FILE_MEGABYTES + 1) * 2**20
# The browser loads nothing from other hosts. Gradio needs inline code and eval.
CONTENT_POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'"

_API = "/gradio_api/"
_OPEN_ROUTES = re.compile(
    r"(info|openapi\.json|app_id|startup-events|queue/(join|data)|cancel|reset|upload|upload_progress)/?"
    r"|(call|heartbeat)/.+|file=(/|[A-Za-z]:[\\/]).+"
)
_URL = re.compile(r"\s*[a-z][a-z0-9+.-]+:", re.IGNORECASE)


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        _, in_api, route = scope["path"].partition(_API)
        if in_api and not _OPEN_ROUTES.fullmatch(route):
            return await _refusal(404, "The demo has no such route.")(scope, receive, send)

        unread: list[Message] = []
        if scope["method"] == "POST":
            body = bytearray()
            async for chunk in Request(scope, receive).stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    problem = f"The request is over the limit of {MAX_FILE_MEGABYTES} MB."
                    return await _refusal(413, problem)(scope, receive, send)
            if body and route.rstrip("/") != "upload" and (fault := _fault_in(bytes(body))):
                return await _refusal(400, fault)(scope, receive, send)
            unread.append({"type": "http.request", "body": bytes(body)})

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Content-Security-Policy", CONTENT_POLICY)
            await send(message)

        await self.app(scope, receive_again, send_with_policy)


def _fault_in(body: bytes) -> str | None:
    paths: list[Any] = []

    def note_path(record: dict[str, Any]) -> None:
        paths.append(record.get("path"))

    try:
        json.loads(body, object_hook=note_path)
    except (ValueError, RecursionError):
        return "The request is not JSON."
    if any(isinstance(path, str) and _URL.match(path) for path in paths):
        return "The demo fetches no URLs. Upload the file."
    return None


def _refusal(status: int, problem: str) -> JSONResponse:
    return JSONResponse({"error": problem, "detail": problem}, status)
