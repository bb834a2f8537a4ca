import logging

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "fails_inside: the test makes the engine fail on purpose")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Keep every test away from the player's own units and saves."""
    folder = tmp_path / "boresight-data"
    monkeypatch.setenv("BORESIGHT_DATA", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_hidden_failure(request, caplog):
    """`ask` turns a fault of its own into an error answer, which must not pass for a refusal."""
    caplog.set_level(logging.DEBUG, "boresight")
    yield
    failures = [record.exc_info[1] for record in caplog.get_records("call") if record.name == "boresight"]
    if failures and not request.node.get_closest_marker("fails_inside"):
        raise failures[0]
