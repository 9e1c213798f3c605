"""The kinds of work, their queues, and the message that asks for some."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum


class Queue(StrEnum):
    SPLIT = "split"
    CORRECT = "correct"
    RESTYLE = "restyle"
    STORE = "store"
    CONTROL = "control"
    NOISE = "noise"
    TRAIN = "train"
    VOICE = "voice"


class Task(StrEnum):
    # The stages of an article.
    SPLIT = "split"
    CORRECT = "correct"
    RESTYLE = "restyle"
    STORE = "store"
    # Job tasks: pieces of a job that are not articles.
    MANIFEST = "manifest"
    READ_SOURCE = "read_source"
    SHARD_CORPUS = "shard_corpus"
    NOISE = "noise"
    FINISH_NOISE = "finish_noise"
    TRAIN = "train"
    TABULATE = "tabulate"
    VOICE = "voice"

    @property
    def queue(self) -> Queue:
        return _QUEUE_OF_JOB_TASK.get(self) or Queue(self.value)


_QUEUE_OF_JOB_TASK = {
    Task.MANIFEST: Queue.STORE,
    Task.READ_SOURCE: Queue.CONTROL,
    Task.SHARD_CORPUS: Queue.NOISE,
    Task.FINISH_NOISE: Queue.NOISE,
    Task.TABULATE: Queue.TRAIN,
}
STAGES = (Task.SPLIT, Task.CORRECT, Task.RESTYLE, Task.STORE)
# What a worker serves unless told otherwise. The others stay out, so that they never hold up articles.
ARTICLE_QUEUES = (*(stage.queue for stage in STAGES), Queue.CONTROL)


class Priority(IntEnum):
    """Each value is one of kombu's Redis priority bands, of which the lowest is served first."""

    URGENT = 0
    NORMAL = 3
    BACKFILL = 6


@dataclass(frozen=True, slots=True)
class Batch:
    """A message that names ledger rows to work on. Losing it or delivering it twice changes no result."""

    task: Task
    keys: tuple[int, ...]
    priority: Priority = Priority.NORMAL
