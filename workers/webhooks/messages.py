"""One event as a signed request."""

import base64
import hmac
import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import requests
import urllib3

from workers.errors import describe, root_cause
from workers.ledger.database import Row
from workers.ledger.events import EventType
from workers.settings import Webhook
from workers.sources.http import retry_after
from workers.storage import formats

TIMEOUT_SECONDS = 15
ANSWER_BYTES = 65_536
# These say that the receiver is away, busy or wrongly configured, and nothing about the event.
_OUTAGES = frozenset({401, 403, 408, 410, 429, 502, 503, 504})


@dataclass(frozen=True, slots=True)
class Miss:
    cause: str
    is_outage: bool
    asked_seconds: float = 0  # by `Retry-After`


def send(session: requests.Session, webhook: Webhook, event: Row) -> Miss | None:
    """A redirect would lead to a URL that nobody configured, so it counts as a refusal."""
    body = _body(event)
    headers = {"Content-Type": "application/json", **_signed(webhook, event.message_id, body)}
    try:
        request = session.prepare_request(requests.Request("POST", webhook.url, headers, data=body))
        with session.send(request, allow_redirects=False, timeout=TIMEOUT_SECONDS, **_options(request.url)) as answer:
            answer.raw.read(ANSWER_BYTES)  # A connection is used again only once its answer is read.
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        return Miss(f"cannot reach the receiver ({describe(root_cause(error))})", is_outage=True)
    if answer.status_code // 100 == 2:
        return None
    cause = f"the receiver answered {answer.status_code} to {event.type}"
    return Miss(cause, answer.status_code in _OUTAGES, retry_after(answer) or 0)


@cache
def _options(url: str) -> Mapping[str, Any]:
    """The environment's proxies and certificates. Looking them up takes as long as sending an event."""
    with requests.Session() as session:
        return session.merge_environment_settings(url, {}, stream=True, verify=None, cert=None)


def _body(event: Row) -> bytes:
    """It holds no script, so an event that comes late cannot put withdrawn words on air."""
    data = event.data | {"sequence": event.key}
    if event.type == EventType.SCRIPT_STORED:
        data["script"] = formats.script_path(data["source"], data["id"])
    return json.dumps({"type": event.type, "timestamp": event.at.isoformat(), "data": data}).encode()


def _signed(webhook: Webhook, message_id: str, body: bytes) -> dict[str, str]:
    timestamp = str(int(time.time()))
    digest = hmac.digest(webhook.key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    signature = f"v1,{base64.b64encode(digest).decode()}"
    return {"webhook-id": message_id, "webhook-timestamp": timestamp, "webhook-signature": signature}
