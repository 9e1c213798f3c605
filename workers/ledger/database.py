"""Opening the ledger, and its transactions. "Locks" in docs/architecture.md says which decorator an operation takes.

On PostgreSQL every writer holds one advisory lock: shared under `writes_rows`, and exclusive under `writes`. SQLite has
one writer at a time, so there the two are the same.
"""

import logging
import sqlite3
import time
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import IntEnum
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa

from workers.errors import NangdokError, OutageError, describe
from workers.ledger.schema import metadata

SCHEMA_REVISION = "0005"
WRITERS_LOCK = 0x6E616E67  # "nang"
RETRY_SECONDS = 0.5
COLLISIONS = ("40P01", "23505")  # PostgreSQL's codes for a deadlock and a duplicate key

P = ParamSpec("P")
R = TypeVar("R")
Query = TypeVar("Query", bound=sa.Select[*tuple[Any, ...]])
Row = sa.Row[*tuple[Any, ...]]
log = logging.getLogger(__name__)


def utc_now() -> datetime:
    return datetime.now(UTC)


class Access(IntEnum):
    READ = 0
    ROWS = 1  # writes beside others, and locks the rows that it depends on
    ALL = 2  # the only writer


class _NeedsAccessError(Exception):
    """The transaction has come to an operation that it was not begun for, and must start again."""


def locking(query: Query, table: sa.Table, *, skip_locked: bool = False) -> Query:
    """Make a query lock its rows of the table. A row that it had to wait for is checked against the conditions again.

    Only that row is read anew, so read what other tables say about it in a later statement.
    """
    # FOR NO KEY UPDATE, which lets others insert rows that refer to these.
    return query.with_for_update(of=table, key_share=True, skip_locked=skip_locked)


def in_key_order(table: sa.Table, *conditions: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    """The condition for an UPDATE of several rows. They are locked in the order of their keys, against deadlocks."""
    return table.c.key.in_(_locked_keys(table, *conditions).correlate(None))


def _locked_keys(table: sa.Table, *conditions: sa.ColumnElement[bool]) -> sa.Select[int]:
    return locking(sa.select(table.c.key).where(*conditions).order_by(table.c.key), table)


@dataclass(frozen=True, slots=True)
class Transaction:
    connection: sa.Connection
    now: datetime
    lease: timedelta
    access: Access

    def execute(self, statement: sa.Executable, **parameters: Any) -> sa.CursorResult[*tuple[Any, ...]]:
        return self.connection.execute(statement, parameters)

    def execute_many(self, statement: sa.Executable, rows: Sequence[dict[str, Any]]) -> None:
        if rows:
            self.connection.execute(statement, rows)

    def rows(self, statement: sa.Executable, **parameters: Any) -> Sequence[Row]:
        return self.connection.execute(statement, parameters).all()

    def values(self, statement: sa.Executable, **parameters: Any) -> Sequence[Any]:
        return self.connection.scalars(statement, parameters).all()

    def value(self, statement: sa.Executable, **parameters: Any) -> Any:
        return self.connection.scalar(statement, parameters)

    def lock(self, table: sa.Table, *conditions: sa.ColumnElement[bool]) -> Sequence[int]:
        """Keep other writers from these rows until the transaction ends, and return their keys in order."""
        return self.values(_locked_keys(table, *conditions))

    def lock_name(self, name: str, *, shared: bool = False) -> None:
        """Lock something that has no row, until the transaction ends."""
        if self.access is Access.ROWS:
            function = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
            # Keys of two numbers never equal the writers' lock, whose key is one.
            self.connection.exec_driver_sql(f"SELECT {function}({WRITERS_LOCK}, {zlib.crc32(name.encode()) >> 1})")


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
            _create_or_migrate(self)

    def __str__(self) -> str:
        url = self.engine.url
        return str(url.database) if self.engine.name == "sqlite" else url.set(query={}).render_as_string()

    def transact(self, action: Callable[[Transaction], R], *, write: bool) -> R:
        """Run a function as if it were marked `writes` or `reads`."""
        return self.run(action, Access.ALL if write else Access.READ)

    def run(self, action: Callable[[Transaction], R], access: Access) -> R:
        """Run a function in a transaction, and again from its start after an outage or a collision."""
        if access is Access.ROWS and self.engine.name == "sqlite":
            access = Access.ALL
        deadline = None
        while True:
            try:
                with self.engine.connect().execution_options(access=access) as connection, connection.begin():
                    return action(Transaction(connection, self.clock(), self.lease, access))
            except _NeedsAccessError:
                access = Access.ALL
            except sa.exc.DBAPIError as error:
                if access is Access.ROWS and getattr(error.orig, "sqlstate", None) in COLLISIONS:
                    access = Access.ALL  # The only writer cannot collide again.
                else:
                    deadline = self._wait_out(error, deadline)

    def _wait_out(self, error: sa.exc.DBAPIError, deadline: float | None) -> float:
        """Pause before another try, or raise. Return the time at which to give up."""
        cause = describe(error.orig or error)
        if not (isinstance(error, sa.exc.OperationalError) or error.connection_invalidated):
            raise NangdokError(f"The ledger at {self} refused a statement ({cause}).") from error
        if deadline is None:
            log.warning("waiting for the ledger: %s", cause)
            # The second try comes at once, since the server may only have closed an idle connection.
            return time.monotonic() + self.retry_seconds
        if time.monotonic() > deadline:
            raise OutageError(f"Cannot use the ledger at {self} ({cause}). Check NANGDOK_DATABASE_URL.") from None
        time.sleep(RETRY_SECONDS)
        return deadline


Operation = Callable[Concatenate[Transaction, P], R]
Transacted = Callable[Concatenate[Ledger | Transaction, P], R]


def reads(operation: Operation[P, R]) -> Transacted[P, R]:
    """Given a ledger, run in a new transaction that blocks nobody. Given a transaction, join it."""
    return _transacted(operation, Access.READ)


def writes_rows(operation: Operation[P, R]) -> Transacted[P, R]:
    """Like `writes`, but beside other writers, so the operation must lock what it depends on before it reads that."""
    return _transacted(operation, Access.ROWS)


def writes(operation: Operation[P, R]) -> Transacted[P, R]:
    """Given a ledger, run in a new transaction, as the only writer.

    Given a transaction, join it. One that is not the only writer is first rolled back and started again as such.
    """
    return _transacted(operation, Access.ALL)


def _transacted(operation: Operation[P, R], access: Access) -> Transacted[P, R]:
    @wraps(operation)
    def run(within: Ledger | Transaction, /, *args: P.args, **kwargs: P.kwargs) -> R:
        if not isinstance(within, Transaction):
            return within.run(lambda tx: operation(tx, *args, **kwargs), access)
        if within.access < access:
            raise _NeedsAccessError
        return operation(within, *args, **kwargs)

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
        connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("access") else "BEGIN")

    return engine


def _postgresql(url: sa.URL, lease_seconds: float) -> sa.Engine:
    try:
        engine = sa.create_engine(
            url.set(drivername="postgresql+psycopg"),
            hide_parameters=True,
            # `begin` opens a writer's transaction. A reader needs none, as each statement has its own snapshot.
            isolation_level="AUTOCOMMIT",
            connect_args={"connect_timeout": 5, "client_encoding": "UTF8"},
        )
    except ImportError:
        raise NangdokError("PostgreSQL needs its driver: install nangdok with the `postgres` extra.") from None

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # A reader would keep a plan that was made while a table was small, and read all of it as it grows.
        connection.execute("SET plan_cache_mode = force_custom_plan")

    @sa.event.listens_for(engine, "begin")
    def begin(connection: sa.Connection) -> None:
        if access := connection.get_execution_options().get("access"):
            function = "pg_advisory_xact_lock" if access is Access.ALL else "pg_advisory_xact_lock_shared"
            connection.exec_driver_sql(
                # At any other level, a statement would not see what was committed while it waited for a lock.
                "BEGIN ISOLATION LEVEL READ COMMITTED;"
                # The timeout releases the locks of a writer that froze while holding them.
                f"SET LOCAL idle_in_transaction_session_timeout = {round(max(lease_seconds, 5) * 1000)};"
                # A queue's statistics are always out of date. By them, a look for work would read every finished row.
                # Where no index serves, the cost that this gives a plan would have it compiled, which takes far longer.
                "SET LOCAL enable_seqscan = off; SET LOCAL jit = off; SET LOCAL plan_cache_mode = auto;"
                f"SELECT {function}({WRITERS_LOCK})"
            )

    return engine


@reads
def _schema_revision(tx: Transaction) -> str | None:
    if not sa.inspect(tx.connection).has_table("alembic_version"):
        return None
    revision: str | None = tx.value(sa.text("SELECT version_num FROM alembic_version"))
    return revision


@writes
def _create_or_migrate(tx: Transaction) -> None:
    if sa.inspect(tx.connection).has_table("alembic_version"):
        migrate(tx.connection)
        return
    if tx.connection.dialect.name == "postgresql" and (encoding := tx.value(sa.text("SHOW server_encoding"))) != "UTF8":
        remedy = "Create one with `createdb --encoding UTF8 --template template0`."
        raise NangdokError(f"The database is in {encoding}, and a new ledger needs UTF8. {remedy}")
    metadata.create_all(tx.connection, checkfirst=False)
    tx.execute(sa.text("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)"))
    tx.execute(sa.text(f"INSERT INTO alembic_version VALUES ('{SCHEMA_REVISION}')"))


def migrate(connection: sa.Connection) -> None:
    # Alembic takes longer to import than most commands take to run, and 10 MB.
    from alembic import command, util
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "workers.ledger:migrations")
    try:
        command.upgrade(config, "head")
    except util.CommandError as error:
        raise NangdokError(f"The ledger was written by a newer nangdok; upgrade this one. ({error})") from None
