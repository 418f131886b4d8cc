"""Serves the page to one user on this machine, and to no one else."""

import json
import secrets
import socketserver
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from typing import Any
from urllib.parse import parse_qs, urlsplit

from pydantic import ValidationError

from .. import advice, limits
from . import api
from .stored import Outdated
from .workspace import Workspace

_ADDRESS = "127.0.0.1"
_TOKEN_BYTES = 24
_SECONDS_TO_SEND = 30  # a request that stalls for longer is dropped
_FRONT_PAGE = "index.html"
_MEDIA_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class EditorServer(ThreadingHTTPServer):
    """The server of one workspace. Port 0 is any that is free."""

    # On Windows this option would let another program take over the port.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 32  # a browser asks for all the modules at once

    def __init__(self, workspace: Workspace, port: int = 0) -> None:
        super().__init__((_ADDRESS, port), _Handler)
        self.workspace = workspace
        self.token = secrets.token_urlsafe(_TOKEN_BYTES)
        self.host = f"{_ADDRESS}:{self.server_address[1]}"
        self.page_files = {file.name: file for file in (files(__package__) / "page").iterdir()}

    def server_bind(self) -> None:
        # HTTPServer's own would look up this machine's name, which may go to the network.
        socketserver.TCPServer.server_bind(self)

    @property
    def url(self) -> str:
        return f"http://{self.host}/?token={self.token}"

    def handle_error(self, request: Any, client_address: Any) -> None:
        # The page hangs up on every question that an edit has outdated.
        if not isinstance(sys.exception(), ConnectionError | TimeoutError):
            super().handle_error(request, client_address)


class _Refusal(Exception):
    """A request is not carried out."""

    def __init__(self, status: HTTPStatus, cause: str) -> None:
        super().__init__(cause)
        self.status = status


class _Handler(BaseHTTPRequestHandler):
    """Answers one request. A GET changes nothing, and a POST is one of those of `api`."""

    server: EditorServer
    timeout = _SECONDS_TO_SEND
    disable_nagle_algorithm = True

    def _answer(self) -> None:
        try:
            name = self._admit()
            with advice.in_a_command():
                if self.command == "POST":
                    self._send_data(HTTPStatus.OK, self._post(name))
                elif name == "file":
                    self._send_data(HTTPStatus.OK, api.file_of(self.server.workspace))
                else:
                    self._send_page_file(name or _FRONT_PAGE)
        except _Refusal as refusal:
            self._send_data(refusal.status, {"error": str(refusal)})
        except Outdated as error:
            self._send_data(HTTPStatus.CONFLICT, {"error": str(error)})
        except ConnectionError:
            raise
        except (ValueError, OSError) as error:  # all the library's errors are of these
            self._send_data(HTTPStatus.UNPROCESSABLE_ENTITY, {"error": str(error)})
        except Exception as error:
            cause = f"the command has met a fault of its own ({type(error).__name__})"
            self._send_data(HTTPStatus.INTERNAL_SERVER_ERROR, {"error": cause})
            raise  # so that the terminal has the details

    # The base class looks for a method of such a name.
    do_GET = do_POST = do_HEAD = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = _answer

    def _admit(self) -> str:
        """Return the name of what is asked for, or raise _Refusal unless the request is our own page's."""
        # Another site can point its own name at this address, but then sends that name.
        if self.headers.get_all("Host") != [self.server.host]:
            raise _Refusal(HTTPStatus.FORBIDDEN, "this is not the address that the command printed")
        url = urlsplit(self.path)
        # A module's imports keep its folder but not its query, so the page's files have the token as theirs.
        folder, _, name = url.path.removeprefix("/").rpartition("/")
        token = folder or parse_qs(url.query).get("token", [""])[0]
        if not secrets.compare_digest(token.encode(), self.server.token.encode()):
            raise _Refusal(HTTPStatus.FORBIDDEN, "open the whole address that the command printed")
        if self.command == "POST" and self.headers.get_all("Origin") != [f"http://{self.server.host}"]:
            raise _Refusal(HTTPStatus.FORBIDDEN, "only the page itself may ask this")
        if self.command not in ("GET", "POST"):
            raise _Refusal(HTTPStatus.METHOD_NOT_ALLOWED, "there is no such request")
        return name

    def _post(self, name: str) -> dict[str, Any]:
        length = self.headers.get("Content-Length", "")
        if not (length.isascii() and length.isdigit()):
            raise _Refusal(HTTPStatus.LENGTH_REQUIRED, "the request does not say how long it is")
        if int(length) > limits.RULE_FILE_BYTES:
            cause = f"this is past the limit of {limits.RULE_FILE_BYTES >> 20} MiB"
            raise _Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, cause)
        body = self.rfile.read(int(length))
        if name not in api.CHANGES and name not in api.QUESTIONS:
            raise _Refusal(HTTPStatus.NOT_FOUND, "there is no such request")
        try:
            request = api.Request.model_validate_json(body)
        except ValidationError:
            raise _Refusal(HTTPStatus.BAD_REQUEST, "the request cannot be read") from None
        return api.answer(self.server.workspace, name, request)

    def _send_page_file(self, name: str) -> None:
        _, _, ending = name.rpartition(".")
        if name not in self.server.page_files or ending not in _MEDIA_TYPES:
            raise _Refusal(HTTPStatus.NOT_FOUND, "there is no such page")
        body = self.server.page_files[name].read_bytes()
        if name == _FRONT_PAGE:
            body = body.replace(b"TOKEN", self.server.token.encode())
        self._send(HTTPStatus.OK, _MEDIA_TYPES[ending], body)

    def _send_data(self, status: HTTPStatus, data: object) -> None:
        self._send(status, "application/json", json.dumps(data).encode())

    def _send(self, status: HTTPStatus, media_type: str, body: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{media_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        for name, value in _HEADERS.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing: each line would have the token."""
