from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import servers
from newsroom import record
from workers.errors import NangdokError, OutageError
from workers.ledger import dispatch, jobs
from workers.ledger.database import SCHEMA_REVISION, Ledger, migrate
from workers.ledger.schema import ARTICLES, State, metadata


def test_the_migrations_give_the_schema_of_a_new_ledger(desk):
    def check(tx):
        context = MigrationContext.configure(tx.connection)
        assert context.get_current_revision() == SCHEMA_REVISION
        assert compare_metadata(context, metadata) == []

    def migrate_from_nothing(tx):
        metadata.drop_all(tx.connection)
        tx.execute(sa.text("DROP TABLE alembic_version"))
        migrate(tx.connection)

    for action in (check, migrate_from_nothing, check):
        desk.ledger.transact(action, write=True)


def test_a_newer_ledger_is_refused(desk, database_url):
    desk.ledger.transact(lambda tx: tx.execute(sa.text("UPDATE alembic_version SET version_num = '9999'")), write=True)
    with pytest.raises(NangdokError, match="newer nangdok"):
        Ledger(database_url)


@pytest.mark.parametrize("url", ["mysql://x/y", "sqlite://", "ledger.db"])
def test_another_kind_of_url_is_refused(url):
    with pytest.raises(NangdokError, match="must look like"):
        Ledger(url)


def test_a_database_that_is_not_in_utf8_is_refused_with_the_remedy(postgres):
    with pytest.raises(NangdokError, match=r"is in SQL_ASCII.*createdb"):
        Ledger(postgres.new_database("--encoding=SQL_ASCII", "--template=template0"))


def test_a_ledger_that_exists_in_another_encoding_still_opens(postgres):
    url = postgres.new_database("--encoding=SQL_ASCII", "--template=template0")
    engine = sa.create_engine(sa.make_url(url).set(drivername="postgresql+psycopg"), client_encoding="utf8")
    with engine.begin() as connection:
        migrate(connection)
    engine.dispose()

    ledger = Ledger(url)
    assert jobs.find(ledger, jobs.start(ledger, "articles", source="통신")).source == "통신"


def test_an_absent_server_is_named_without_its_password():
    with pytest.raises(OutageError, match=r"ledger at postgresql\S+127\.0\.0\.1") as raised:
        Ledger(f"postgresql://desk:hunter2@127.0.0.1:{servers.free_port()}/news?password=hunter2", retry_seconds=0)
    assert "hunter2" not in str(raised.value)


def test_a_restart_of_the_server_is_waited_out():
    with servers.Postgres() as server, ThreadPoolExecutor() as pool:
        ledger = Ledger(server.new_database(), retry_seconds=60)
        server.stop()
        started = pool.submit(jobs.start, ledger, "articles")
        server.start()
        assert started.result() == jobs.find(ledger, "latest").key


def test_a_look_for_work_reads_no_finished_article_whatever_the_statistics_say(open_desk, postgres):
    desk = open_desk(database_url=postgres.new_database())
    desk.submit(*(record(f"a{number}") for number in range(300)))

    def scans_in_a_sweep(tx):
        tx.execute(sa.text("ANALYZE"))  # while every article waits
        tx.execute(sa.update(ARTICLES).values(state=State.DONE))
        scans = sa.text("SELECT seq_scan FROM pg_stat_xact_user_tables WHERE relname = 'article'")
        before = tx.value(scans)
        dispatch.sweep(tx, 1000)
        return tx.value(scans) - before

    assert desk.ledger.transact(scans_in_a_sweep, write=True) == 0
