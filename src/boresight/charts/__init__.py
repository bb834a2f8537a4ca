"""The game's numbers: data files that cite their rule, and typed look-ups."""

import pkgutil
import tomllib
from typing import Any


def load(name: str) -> dict[str, Any]:
    data = pkgutil.get_data(__name__, f"data/{name}.toml")
    assert data is not None
    return tomllib.loads(data.decode())
