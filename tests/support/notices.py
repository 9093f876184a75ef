"""Emptying the outbox as a worker does, and a stand-in for Discord on loopback."""

import json
from datetime import timedelta
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from typing import NamedTuple

from django.db.models import F

from droidforge.notices.models import Channel, Notice, Topic, Webhook
from droidforge.notices.sender import send_next

TOKEN = "made-up_token-for-the-tests"
ADDRESS = f"https://discord.com/api/webhooks/1234/{TOKEN}"
HANG = "hang"


def send_all():
    for channel in Channel:
        while send_next(channel):
            pass


def let_pass(**time):
    """Moves every time in the outbox back by this much."""
    step = timedelta(**time)
    Notice.objects.update(due=F("due") - step, expires=F("expires") - step)
    Webhook.objects.update(paused_until=F("paused_until") - step)


def connect(table, address=ADDRESS, topics=Topic.values):
    return table.gm.post(f"{table.url}discord/", {"webhook_key": address, "topics": topics})


class Post(NamedTuple):
    path: str
    headers: dict
    message: dict
    picture: bytes | None


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body, picture = self.rfile.read(int(self.headers["Content-Length"])), None
        if "multipart" in self.headers["Content-Type"]:
            form = message_from_bytes(f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode() + body)
            parts = {part.get_param("name", header="Content-Disposition"): part for part in form.get_payload()}
            body, picture = (parts[name].get_payload(decode=True) for name in ("payload_json", "files[0]"))
        answer = self.server.answers.pop(0) if self.server.answers else (200, {"id": "1"}, {})
        self.server.posts.append(Post(self.path, dict(self.headers), json.loads(body), picture))
        if answer == HANG:
            self.server.closing.wait(60)
            return
        status, details, headers = answer
        content = (details if isinstance(details, str) else json.dumps(details)).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


class StandIn(ThreadingHTTPServer):
    """Records each post. It gives the `answers` first, each HANG or (status, body, headers), and then accepts."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.posts, self.answers, self.closing = [], [], Event()
        self.url = f"http://127.0.0.1:{self.server_port}"
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *exception):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def take(self):
        """Empties the outbox, and returns the texts that have come since the last call."""
        send_all()
        texts = [post.message["content"] for post in self.posts]
        self.posts.clear()
        return texts
