"""The ledger, storage, dictionaries and models of one installation."""

import threading
from dataclasses import dataclass, field
from functools import cached_property

from workers.dictionaries import Dictionaries
from workers.ledger import events
from workers.ledger.database import Ledger
from workers.model_registry import Models
from workers.settings import Settings
from workers.storage.files import Storage


@dataclass
class AppContext:
    """Everything opens on first use, so make a new one after a fork."""

    settings: Settings
    retry_seconds: float = 5  # seconds to wait for an unreachable ledger
    # The models and their analysers serve one thread at a time, so a server's threads hold this while they convert.
    pipeline_lock: threading.RLock = field(default_factory=threading.RLock)
    # By article under audit: its revision and the version of its files when they were last found whole.
    intact: dict[int, object] = field(default_factory=dict)

    @cached_property
    def ledger(self) -> Ledger:
        ledger = Ledger(self.settings.database_url, self.settings.lease_seconds, self.retry_seconds)
        if self.settings.webhooks and self.settings.webhooks.keys() - events.names(ledger):
            events.subscribe(ledger, self.settings.webhooks)
        return ledger

    @cached_property
    def storage(self) -> Storage:
        return Storage(self.settings.storage_url)

    @cached_property
    def dictionaries(self) -> Dictionaries:
        return Dictionaries(self.settings)

    @cached_property
    def models(self) -> Models:
        return Models(self.settings)

    def close(self) -> None:
        """SQLite folds its log into the ledger's own file when the last connection closes."""
        if "ledger" in vars(self):
            self.ledger.engine.dispose()
