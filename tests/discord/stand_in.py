"""A stand-in for Discord's webhook API, on 127.0.0.1.

It follows `developers/resources/webhook.mdx` and `developers/topics/rate-limits.mdx` of discord/discord-api-docs,
and the OpenAPI file of discord/discord-api-spec. `Discord` is the service, which quick tests call directly, and
`StandIn` puts it behind HTTP with CORS, for a browser.
"""

import json
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qs, urlsplit

ROUTE = re.compile(r"/api/v10/webhooks/(\d+)/([\w-]+)")
FAULTS = ("429", "500", "502 after", "hang", "lost", "blocked")
"""`502 after` and `lost` do the work and then spoil the answer; `hang` and `blocked` do neither."""


class NoAnswerError(Exception):
    """The caller is left without an answer: at once, or for `hang` only when it gives up."""


@dataclass
class Channel:
    id: str
    forum: bool = False
    messages: dict = field(default_factory=dict)
    threads: dict = field(default_factory=dict)
    archived: bool = False
    locked: bool = False

    @property
    def texts(self):
        return [message["content"] for message in self.messages.values()]


@dataclass
class Hook:
    id: str
    token: str
    channel: Channel
    faults: list = field(default_factory=list)

    @property
    def url(self):
        """As Discord's Copy Webhook URL gives it. The page takes the id and the token, and never calls it."""
        return f"https://discord.com/api/webhooks/{self.id}/{self.token}"

    def fail(self, method, fault, *, skip=0):
        """Spoil one request with that method, after letting `skip` through."""
        assert fault in FAULTS
        self.faults += [(method, None)] * skip + [(method, fault)]


def _error(status, code, message):
    return status, {"message": message, "code": code}


class Discord:
    def __init__(self, now=time.time):
        self.now = now
        self.hooks = {}
        self.requests = []
        """The method, the webhook's id and the status or fault of each."""
        self.pings = []
        self.retry_after = 0.25
        self._ids = count(1_400_000_000_000_000_001, 7_919_000_003)
        self._lock = threading.Lock()

    def webhook(self, channel=None, *, forum=False):
        id = str(next(self._ids))
        token = "".join(
            f"{int(id) * prime % 16**17:017x}" for prime in (104729, 1299709, 15485863, 179424673)
        )
        self.hooks[id] = Hook(id, f"{token[:66]}_-", channel or Channel(str(next(self._ids)), forum))
        return self.hooks[id]

    def thread(self, parent, **state):
        thread = Channel(str(next(self._ids)), **state)
        parent.threads[thread.id] = thread
        return thread

    def answer(self, method, url, body=None):
        """The status and the JSON."""
        with self._lock:
            address = urlsplit(url)
            found = ROUTE.fullmatch(address.path)
            hook = found and self.hooks.get(found[1])
            planned = next((plan for plan in hook.faults if plan[0] == method), None) if hook else None
            if planned:
                hook.faults.remove(planned)
            fault, answer = planned and planned[1], None
            if fault in (None, "502 after", "lost"):
                answer = self._serve(method, found, hook, parse_qs(address.query), body)
            self.requests.append((method, found and found[1], fault or answer[0]))
        if fault == "429":
            limited = {"message": "You are being rate limited.", "retry_after": self.retry_after}
            return 429, limited | {"global": False}
        if fault in ("500", "502 after"):
            return int(fault[:3]), None
        if fault:
            raise NoAnswerError(fault)
        return answer

    def _serve(self, method, found, hook, query, body):
        if not found:
            return _error(404, 0, "404: Not Found")
        if not hook:
            return _error(404, 10015, "Unknown Webhook")
        if found[2] != hook.token:
            return _error(401, 50027, "Invalid Webhook Token")
        if method == "GET":
            named = {"id": hook.id, "type": 1, "name": "Captain Hook", "token": hook.token}
            return 200, named | {"channel_id": hook.channel.id, "guild_id": "1", "application_id": None}
        return self._post(hook, query, body)

    def _post(self, hook, query, body):
        content = body.get("content")
        if not content:
            return _error(400, 50006, "Cannot send an empty message")
        if len(content.encode("utf-16-le")) > 4000:
            return _error(400, 50035, "Invalid Form Body")
        if hook.channel.forum and "thread_id" not in query:
            return _error(
                400, 220001, "Webhooks posted to forum channels must have a thread_name or thread_id"
            )
        channel = hook.channel.threads.get(query["thread_id"][0]) if "thread_id" in query else hook.channel
        if not channel:
            return _error(404, 10003, "Unknown Channel")
        if channel.locked:
            return _error(403, 160005, "Thread is locked")
        channel.archived = False
        if body.get("allowed_mentions") != {"parse": []}:
            self.pings.append(content)
        stamp = datetime.fromtimestamp(self.now(), UTC).isoformat(timespec="microseconds")
        message = {
            "id": str(next(self._ids)),
            "type": 0,
            "channel_id": channel.id,
            "webhook_id": hook.id,
        }
        message |= {"content": content, "timestamp": stamp, "edited_timestamp": None}
        channel.messages[message["id"]] = message | {"flags": body.get("flags", 0)}
        return (200, message) if query.get("wait") == ["true"] else (204, None)


class StandIn(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.discord = Discord()
        self.api = f"http://127.0.0.1:{self.server_port}/api/v10"


class _Handler(BaseHTTPRequestHandler):
    def do_OPTIONS(self):
        allowed = {"Methods": "GET, POST, PATCH, DELETE", "Headers": "Content-Type"}
        self._send(200, b"", {f"Access-Control-Allow-{name}": value for name, value in allowed.items()})

    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        is_json = self.headers.get_content_type() == "application/json"
        try:
            status, data = self.server.discord.answer(
                self.command, self.path, json.loads(sent) if sent and is_json else {}
            )
        except NoAnswerError as fault:
            if str(fault) == "hang":
                with suppress(ConnectionError):
                    self.rfile.read(1)  # Until the caller hangs up.
            else:  # Without its CORS header the browser keeps the answer from the page.
                self._send(200, b"", cors=False)
            return
        page = b"<html>Bad gateway</html>" if status >= 500 else b""
        headers = {"Content-Type": "application/json" if data else "text/html"}
        self._send(status, json.dumps(data).encode() if data else page, headers)

    do_POST = do_GET

    def _send(self, status, body, headers=(), *, cors=True):
        with suppress(ConnectionError):
            self.send_response(status)
            if cors:
                self.send_header("Access-Control-Allow-Origin", self.headers.get("Origin", "*"))
            for name, value in {**dict(headers), "Content-Length": len(body)}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format, *args):
        pass
