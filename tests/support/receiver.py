"""A webhook's receiver, which checks signatures with the Standard Webhooks library."""

import base64
import json

import standardwebhooks

import servers

SECRET = "whsec_" + base64.b64encode(bytes(range(32))).decode()


class Receiver:
    """`answer` gives the status, or the status and headers, for an event. `taken` has those that got a 2xx."""

    def __init__(self):
        self.port, self.taken, self.answer, self.web = servers.free_port(), [], lambda event: 204, None
        self.settings = {"cms": {"url": f"http://127.0.0.1:{self.port}/events", "secret": SECRET}}
        self.environment = json.dumps(self.settings)

    def start(self):
        self.web = servers.LastingWeb(self.port, {"/events": self._take})

    def stop(self):
        self.web.__exit__()

    def of(self, id_):
        return [event["type"] for event in self.taken if event["data"]["id"] == id_]

    def _take(self, request):
        event = standardwebhooks.Webhook(SECRET).verify(request.body, dict(request.headers))
        event["webhook-id"] = request.headers["webhook-id"]
        status, headers = answer if isinstance(answer := self.answer(event), tuple) else (answer, {})
        if status // 100 == 2:
            self.taken.append(event)
        return status, {**headers, "Content-Length": 0}, b""

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
