"""The HTTP server: the page's files, `POST /api/v1/ask`, and its OpenAPI document."""

from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from boresight import limits
from boresight.errors import InvalidError
from boresight.units import catalogue
from boresight.web import openapi
from boresight.web.page import CALLS, as_json, respond
from boresight.web.page.start import start_data

STATIC = Path(__file__).parent / "static"

# index.html repeats the policy, for static hosts that send no headers.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'"
)
_HEADERS = {
    "Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    # An upgrade must not leave a browser with modules from two releases.
    "Cache-Control": "no-cache",
}
# Not left to `mimetypes`: Windows can call a script text/plain, and a browser then refuses to run it.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}


def create_app() -> Starlette:
    routes = [
        _answering("/api/v1/ask", "ask"),
        Route("/api/v1/openapi.json", lambda request: _json(openapi.document())),
        *[_answering(f"/page/{call}", call) for call in CALLS],
        Route("/start.json", lambda request: _json(start_data(catalogue.search("", None, None)))),
        _serving("/", STATIC / "index.html"),
        *[_serving(f"/{file.relative_to(STATIC).as_posix()}", file) for file in page_files()],
    ]
    return Starlette(routes=routes, exception_handlers={HTTPException: _refuse})


def page_files() -> list[Path]:
    return sorted(file for file in STATIC.rglob("*") if file.suffix in _MEDIA_TYPES)


def _serving(path: str, file: Path) -> Route:
    def endpoint(request: Request) -> Response:
        return Response(file.read_bytes(), headers=_HEADERS, media_type=_MEDIA_TYPES[file.suffix])

    return Route(path, endpoint)


def _answering(path: str, call: str) -> Route:
    async def endpoint(request: Request) -> Response:
        answer = await run_in_threadpool(respond, call, await _body(request))
        kind = answer["error"]["kind"] if "error" in answer else None
        return _json(answer, 200 if kind is None else 400 if kind == "invalid" else 422)

    return Route(path, endpoint, methods=["POST"])


async def _body(request: Request) -> bytes:
    """Counted as it comes, since a chunked body declares no length."""
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.LINE_BYTES:
                raise HTTPException(413, f"the server takes at most {limits.LINE_BYTES:,} bytes")
    except ClientDisconnect:
        raise HTTPException(400, "the body was cut short") from None
    return bytes(body)


def _refuse(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    response = _json(InvalidError(error.detail).as_answer(), error.status_code)
    response.headers.update(error.headers or {})
    return response


def _json(answer: dict[str, Any], status: int = 200) -> Response:
    return Response(as_json(answer), status, _HEADERS, "application/json")
