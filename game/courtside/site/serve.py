"""Serving a built site from memory, with the headers that Netlify would send."""

import re
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from courtside.site import sources
from courtside.site.relay import THIS_HOST

HOST = "127.0.0.1"

# Not `mimetypes`, which reads the machine's own tables and is often wrong about .mjs and .wasm.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, files: dict[str, bytes], port: int = 0, host: str = HOST) -> None:
        super().__init__((host, port), _Handler)
        self.files = files

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_port}/"

    def answer(self, path: str) -> tuple[HTTPStatus, dict[str, str], bytes]:
        name = path.removeprefix("/") or "index.html"
        if name not in self.files:
            return HTTPStatus.NOT_FOUND, {"Content-Type": _TYPES[".txt"]}, b"Not found\n"
        media_type = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        named = re.search(rb'"courtside-relays" content="([^"]*)"', self.files.get("index.html", b""))
        headers = sources.headers(path, named[1].decode().split() if named else ())
        return HTTPStatus.OK, {"Content-Type": media_type, **headers}, self.files[name]


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_GET(self) -> None:
        status, headers, body = self.server.answer(urlsplit(self.path).path)
        asked = re.fullmatch(r"([\w.-]+)(:\d+)?", self.headers.get("Host", ""), re.ASCII)
        hostname = asked[1] if asked else HOST
        if headers["Content-Type"] == _TYPES[".html"]:
            body = body.replace(THIS_HOST.encode(), hostname.encode())
        with suppress(ConnectionError):  # The tab was closed.
            self.send_response(status)
            for name, value in {**headers, "Content-Length": str(len(body))}.items():
                self.send_header(name, value.replace(THIS_HOST, hostname))
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, format: str, *args: object) -> None:
        pass
