import gc
import os
import shutil
import uuid

import pytest
from hypothesis import HealthCheck, settings

import servers

# Tests run side by side, and PyTorch's threads spin for minutes when they have to share a core.
os.environ["OMP_NUM_THREADS"] = "1"
# Tests start hundreds of processes, each of which would compile every module again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# As in `nangdok`. At the usual threshold the collector walks PyTorch and every collected test again and again.
gc.set_threshold(100_000)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=100,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--fault-articles", type=int, default=450, help="articles in the fault run")
    parser.addoption("--faults", type=int, default=9, help="faults in the fault run")
    parser.addoption("--fault-batch", type=int, default=1500, help="characters in a message of the fault run")
    parser.addoption("--stress-seed", type=int, default=0, help="the seed of the ledger's stress test")


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def no_outside_settings():
    """A developer's own installation must never be what a test writes to."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("NANGDOK_", "AWS_", "FLOWER_", "FSSPEC_")):
                patch.delenv(name)
        yield


@pytest.fixture
def redis_server():
    with servers.Redis() as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    with servers.Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/ledger.sqlite3"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def minio():
    if not shutil.which("minio") and not os.environ.get("CI"):
        pytest.skip("the S3 tests need `minio`, which `make test` installs where there is micromamba")
    with servers.Minio() as server:
        yield server


@pytest.fixture
def bucket(minio, monkeypatch):
    import s3fs

    for name, value in minio.environment.items():
        monkeypatch.setenv(name, value)
    name = uuid.uuid4().hex
    s3fs.S3FileSystem(skip_instance_cache=True).mkdir(name)
    return f"s3://{name}"


@pytest.fixture(params=["folder", "s3"])
def location(request, tmp_path):
    """A folder, or a prefix in a new bucket."""
    return str(tmp_path / "place") if request.param == "folder" else f"{request.getfixturevalue('bucket')}/place"


@pytest.fixture
def web():
    with servers.Web() as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("the browser tests need `chromium`, which `make test` installs")
    offline = "--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=offline)


@pytest.fixture
def open_desk(tmp_path, monkeypatch):
    from desk import Desk

    monkeypatch.chdir(tmp_path)
    desks = []

    def opened(**settings):
        desks.append(Desk(**settings))
        return desks[-1]

    yield opened
    for desk in desks:
        desk.ledger.engine.dispose()


@pytest.fixture
def desk(open_desk, database_url):
    return open_desk(database_url=database_url)
