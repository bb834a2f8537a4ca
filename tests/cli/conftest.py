import pytest


@pytest.fixture(autouse=True)
def terminal_width(monkeypatch):
    """The commands lay out their answers alike in whatever terminal the tests are run."""
    monkeypatch.setenv("COLUMNS", "80")
