"""Checks of an installation. Each finding that is not well names its remedy."""

import shutil
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import redis

from workers.context import AppContext
from workers.errors import NangdokError, describe, without_passwords
from workers.ledger import last_runs
from workers.model_registry import MODEL_STEPS
from workers.queues.broker import Publisher, create_app
from workers.tasks import ARTICLE_QUEUES

Level = Literal["ok", "warn", "fail"]
Notes = Iterator[tuple[Level, str]]


@dataclass(frozen=True, slots=True)
class Finding:
    level: Level
    subject: str
    message: str


def examine(context: AppContext) -> Iterator[Finding]:
    checks: dict[str, Callable[[AppContext], Notes]] = {
        "ledger": _ledger,
        "storage": _storage,
        "broker": _broker,
        "models": _models,
        "words": _dictionary,
        "device": _device,
    }
    for subject, check in checks.items():
        try:
            for level, message in check(context):
                yield Finding(level, subject, message)
        except (NangdokError, OSError) as error:
            yield Finding("fail", subject, describe(error))


def _ledger(context: AppContext) -> Notes:
    ledger = context.ledger
    yield "ok", str(ledger)
    swept = last_runs.last(ledger, last_runs.SWEEP)
    if swept is None or ledger.clock() - swept > 2 * ledger.lease:
        yield "warn", "No worker has swept this ledger lately. Start one that serves `control`, with these settings."


def _storage(context: AppContext) -> Notes:
    token = f"doctor-{uuid.uuid4().hex}"
    context.storage.stage(token, {"probe": [b"probe"]})
    context.storage.discard(token)
    yield "ok", f"{context.storage} can be written"


def _broker(context: AppContext) -> Notes:
    app = create_app(context.settings)
    with Publisher(app, context).client() as client:
        try:
            persistent = client.info("persistence").get("aof_enabled")
        except redis.ResponseError:  # Hosted servers may forbid the command.
            persistent = True
    yield "ok", without_passwords(context.settings.broker_url)
    if not persistent:
        yield "warn", "Redis forgets its queues when it restarts, which delays work by a lease. Set `appendonly yes`."
    workers = app.control.inspect(timeout=1).active_queues() or {}
    served = {queue["name"] for queues in workers.values() for queue in queues}
    if idle := [queue for queue in ARTICLE_QUEUES if queue not in served]:
        yield "warn", f"No worker serves {', '.join(idle)}. Start `nangdok worker --queues {','.join(idle)}`."


def _models(context: AppContext) -> Notes:
    for step in MODEL_STEPS:
        engine = context.models.engine(step)
        engine.propose(["점검을 마쳤다."])
        yield "ok", f"{step}: {context.models.active(step)} ({engine.version})"


def _dictionary(context: AppContext) -> Notes:
    version = context.dictionaries.current().version
    yield "ok", f"dictionary {version}" if version else f"no dictionary in {context.settings.dictionaries_dir}"


def _device(context: AppContext) -> Notes:
    import onnxruntime

    if "CUDAExecutionProvider" in onnxruntime.get_available_providers():
        yield "ok", "the tagger can use CUDA"
    elif shutil.which("nvidia-smi"):
        yield (
            "warn",
            "This host has NVIDIA's driver, but the tagger runs on the CPU. Install onnxruntime-gpu for onnxruntime.",
        )
    else:
        yield "ok", "CPU"
