"""Opening the ledger, and its transactions.

Only one transaction writes at a time: by `BEGIN IMMEDIATE` on SQLite and by one advisory lock on PostgreSQL. A
transaction covers a whole batch and includes no model call, so waits are short and both databases behave alike.
"""

import logging
import sqlite3
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa

from workers.errors import NangdokError, OutageError, describe

SCHEMA_REVISION = "0002"
WRITERS_LOCK = 0x6E616E67  # "nang"
RETRY_SECONDS = 0.5

P = ParamSpec("P")
R = TypeVar("R")
Row = sa.Row[*tuple[Any, ...]]
log = logging.getLogger(__name__)


def utc_now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True, slots=True)
class Transaction:
    connection: sa.Connection
    now: datetime
    lease: timedelta

    def execute(self, statement: sa.Executable) -> sa.CursorResult[*tuple[Any, ...]]:
        return self.connection.execute(statement)

    def execute_many(self, statement: sa.Executable, rows: Sequence[dict[str, Any]]) -> None:
        if rows:
            self.connection.execute(statement, rows)

    def rows(self, statement: sa.Executable) -> Sequence[Row]:
        return self.connection.execute(statement).all()

    def values(self, statement: sa.Executable) -> Sequence[Any]:
        return self.connection.scalars(statement).all()

    def value(self, statement: sa.Executable) -> Any:
        return self.connection.scalar(statement)


class Ledger:
    """An open ledger at the current schema. An unreachable database is tried again for `retry_seconds` seconds."""

    def __init__(
        self, url: str, lease_seconds: float = 60, retry_seconds: float = 5, clock: Callable[[], datetime] = utc_now
    ) -> None:
        self.lease = timedelta(seconds=lease_seconds)
        self.retry_seconds = retry_seconds
        self.clock = clock
        self.engine = _engine(url, lease_seconds)
        if _schema_revision(self) != SCHEMA_REVISION:
            _migrate(self)

    def __str__(self) -> str:
        url = self.engine.url
        return str(url.database) if self.engine.name == "sqlite" else url.set(query={}).render_as_string()

    def transact(self, action: Callable[[Transaction], R], *, write: bool) -> R:
        deadline = None
        while True:
            try:
                with self.engine.connect().execution_options(write=write) as connection, connection.begin():
                    return action(Transaction(connection, self.clock(), self.lease))
            except sa.exc.DBAPIError as error:
                cause = describe(error.orig or error)
                if not (isinstance(error, sa.exc.OperationalError) or error.connection_invalidated):
                    raise NangdokError(f"The ledger at {self} refused a statement ({cause}).") from error
                if deadline is None:
                    deadline = time.monotonic() + self.retry_seconds
                    log.warning("waiting for the ledger: %s", cause)
                if time.monotonic() > deadline:
                    raise OutageError(
                        f"Cannot use the ledger at {self} ({cause}). Check NANGDOK_DATABASE_URL."
                    ) from None
                time.sleep(RETRY_SECONDS)


Operation = Callable[Concatenate[Transaction, P], R]
Transacted = Callable[Concatenate[Ledger | Transaction, P], R]


def reads(operation: Operation[P, R]) -> Transacted[P, R]:
    """Given a ledger, run in a new transaction that blocks nobody. Given a transaction, join it."""
    return _transacted(operation, write=False)


def writes(operation: Operation[P, R]) -> Transacted[P, R]:
    """Given a ledger, run in a new transaction, as the only writer. Given a transaction, join it."""
    return _transacted(operation, write=True)


def _transacted(operation: Operation[P, R], *, write: bool) -> Transacted[P, R]:
    @wraps(operation)
    def run(within: Ledger | Transaction, /, *args: P.args, **kwargs: P.kwargs) -> R:
        if isinstance(within, Transaction):
            return operation(within, *args, **kwargs)
        return within.transact(lambda tx: operation(tx, *args, **kwargs), write=write)

    return run


def _engine(text: str, lease_seconds: float) -> sa.Engine:
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        url = sa.URL.create("unknown")
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return _sqlite(Path(url.database).expanduser().absolute())
    if url.get_backend_name() in ("postgresql", "postgres"):
        return _postgresql(url, lease_seconds)
    raise NangdokError("NANGDOK_DATABASE_URL must look like sqlite:///path/to/file or postgresql://user@host/name.")


def _sqlite(path: Path) -> sa.Engine:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Parameters hold article text, which must not reach logs or Flower in an error message.
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)), hide_parameters=True, connect_args={"timeout": 30}
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON")

    @sa.event.listens_for(engine, "begin")
    def begin(connection: sa.Connection) -> None:
        # A transaction that turns into a writer later fails at once when another has written, whatever the timeout.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("write") else "BEGIN")

    return engine


def _postgresql(url: sa.URL, lease_seconds: float) -> sa.Engine:
    try:
        engine = sa.create_engine(
            url.set(drivername="postgresql+psycopg"),
            hide_parameters=True,
            pool_pre_ping=True,
            connect_args={"connect_timeout": 5},
        )
    except ImportError:
        raise NangdokError("PostgreSQL needs its driver: install nangdok with the `postgres` extra.") from None

    @sa.event.listens_for(engine, "begin")
    def begin(connection: sa.Connection) -> None:
        if connection.get_execution_options().get("write"):
            # The timeout releases the lock of a writer that froze while holding it.
            connection.exec_driver_sql(
                f"SET LOCAL idle_in_transaction_session_timeout = {round(max(lease_seconds, 5) * 1000)};"
                f"SELECT pg_advisory_xact_lock({WRITERS_LOCK})"
            )

    return engine


@reads
def _schema_revision(tx: Transaction) -> str | None:
    if not sa.inspect(tx.connection).has_table("alembic_version"):
        return None
    revision: str | None = tx.value(sa.text("SELECT version_num FROM alembic_version"))
    return revision


@writes
def _migrate(tx: Transaction) -> None:
    # Alembic takes longer to import than most commands take to run.
    from alembic import command, util
    from alembic.config import Config

    config = Config(attributes={"connection": tx.connection})
    config.set_main_option("script_location", "workers.ledger:migrations")
    try:
        command.upgrade(config, "head")
    except util.CommandError as error:
        raise NangdokError(f"The ledger was written by a newer nangdok; upgrade this one. ({error})") from None
