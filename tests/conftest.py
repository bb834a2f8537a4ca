import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Keep every test away from the player's own units and saves."""
    folder = tmp_path / "boresight-data"
    monkeypatch.setenv("BORESIGHT_DATA", str(folder))
    return folder
