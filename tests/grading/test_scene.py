"""What a task's own queries may not do."""

import pytest

from pytest_cowork._errors import TaskError


def test_the_hosts_clock_is_refused_however_it_is_spelled(desk):
    for clock in ("now()", "NOW ()", "pg_catalog.now()", "clock_timestamp()", "current_date"):
        with pytest.raises(TaskError, match="reads the host's clock"):
            desk.scene.query(f"SELECT {clock}")
    assert desk.scene.query("SELECT cowork.now () AS now, 'now()' AS text -- not now()") == [
        {"now": desk.scene.now, "text": "now()"}
    ]
