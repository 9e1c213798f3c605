"""`nangdok up` and polling, with real processes."""

import signal
import threading

import psutil
import pytest
import redis

import servers
from installation import Installation
from servers import wait_for
from sources import feed, line, put, withdrawal
from workers.service import supervisor


def started(installation, name):
    """The ids of the processes that `up` has started under this name."""
    return [int(text.split('"')[0]) for text in installation.log().split(f"started {name} as process ")[1:]]


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_up_starts_redis_as_configured_polls_without_beat_and_leaves_nothing_running(tmp_path):
    port = servers.free_port()
    # The `$` and `#` are ordinary characters to nangdok's own reading of `.env`.
    (tmp_path / ".env").write_text(f"NANGDOK_BROKER_URL='redis://:a$b%23%22c@127.0.0.1:{port}/0'\n")
    (tmp_path / "nangdok.toml").write_text('settle_seconds = 0\n[sources]\nwire = {url = "in", poll_seconds = 1}\n')
    (tmp_path / "Procfile").write_text("# One worker\nall: nangdok worker\n")
    put(str(tmp_path / "in"), "1.jsonl", line("a"))
    with Installation(tmp_path) as site:
        up = site.start("up", "--procfile", "Procfile")
        try:
            wait_for(lambda: len(site.files()) == 3)
            assert redis.Redis("127.0.0.1", port, password='a$b#"c').info("persistence")["aof_enabled"]
            processes = psutil.Process(up.pid).children(recursive=True)
        finally:
            up.send_signal(signal.SIGINT)
            assert up.wait(200) == 0
        assert all(map(is_gone, processes))
        assert not servers.listens(port)
        assert '"level": "error"' not in site.log()


def test_up_starts_a_process_again_and_waits_for_it_to_finish_its_work(tmp_path, redis_server):
    script = "trap 'touch stopping; until [ -e may-stop ]; do sleep 0.1; done; touch finished; exit' TERM; touch $$"
    (tmp_path / "Procfile").write_text(f'slow: sh -c "{script}; while :; do sleep 0.1; done"\n')
    with Installation(tmp_path, broker_url=redis_server.url) as site:
        up = site.start("up", "--procfile", "Procfile")
        try:
            psutil.Process(wait_for(lambda: started(site, "slow"))[0]).kill()
            [second] = wait_for(lambda: started(site, "slow")[1:])
            wait_for((tmp_path / str(second)).exists)
        finally:
            up.terminate()
            wait_for((tmp_path / "stopping").exists)
            (tmp_path / "may-stop").touch()
        assert (up.wait(60), (tmp_path / "finished").exists()) == (0, True)
        assert redis_server.client().ping()  # It was not started by `up`, and stays.


def test_a_withdrawal_waits_for_neither_redis_a_hung_pool_nor_another_source(tmp_path, redis_server, web):
    released = threading.Event()
    web.pages["/rss"] = lambda _: released.wait() and (200, {}, feed())
    (tmp_path / "nangdok.toml").write_text(f'recheck_seconds = 0.2\n[sources]\nslow = "{web.url}/rss"\nwire = "in"\n')
    inbox = str(tmp_path / "in")
    put(inbox, "1.jsonl", line("a") + line("b") + line("c") + line("d"))
    with Installation(tmp_path, broker_url=redis_server.url) as site:
        site.run("run", "in", "--source", "wire")
        worker = site.start("worker")
        wait_for(lambda: web.asked and "succeeded" in site.log())
        children = psutil.Process(worker.pid).children()
        [pool] = [child for child in children if not child.children()]
        pool.suspend()
        put(inbox, "2.jsonl", withdrawal("a"))
        wait_for(lambda: len(site.files()) == 9)

        redis_server.stop()
        [keeper] = [child for child in children if child != pool]
        for poller in keeper.children():
            poller.terminate()
        put(inbox, "3.jsonl", withdrawal("b"))
        wait_for(lambda: len(site.files()) == 6)

        for process in (*keeper.children(), keeper):
            process.kill()
        put(inbox, "4.jsonl", withdrawal("c"))
        wait_for(lambda: len(site.files()) == 3)

        released.set()
        pollers = [each for each in psutil.Process(worker.pid).children(recursive=True) if each != pool]
        worker.kill()
        wait_for(lambda: all(map(is_gone, pollers)))


def test_a_worker_serves_over_tls(tmp_path):
    with servers.TlsRedis() as server:
        url = f"{server.url}?ssl_ca_certs={server.certificate}"
        with Installation(tmp_path, broker_url=url) as site:
            site.start("worker", "--queues", "control")
            wait_for(lambda: "succeeded" in site.log())


@pytest.mark.parametrize("text", ["nangdok worker", "web: nangdok 'worker"])
def test_a_wrong_line_of_a_procfile_is_named(tmp_path, text):
    (tmp_path / "Procfile").write_text(f"\n{text}\n")
    with pytest.raises(Exception, match="Procfile:2 is not of the form"):
        supervisor.read_procfile(tmp_path / "Procfile")
