import errno
from unittest.mock import Mock

from servers import wait_for
from workers.service import pollers
from workers.settings import Settings


def test_the_keeper_is_started_again_even_if_at_first_there_is_no_room_for_a_process(monkeypatch):
    dead, living = (Mock(is_alive=Mock(return_value=alive)) for alive in (False, True))
    monkeypatch.setattr(pollers, "CHECK_SECONDS", 0.01)
    monkeypatch.setattr(pollers, "_start", Mock(side_effect=[dead, OSError(errno.ENOMEM, "no memory"), living]))
    with pollers.polling_beside(Settings(sources={"wire": "in"})):
        wait_for(lambda: living.is_alive.called, seconds=5)
    living.terminate.assert_called_once()
