import time

import pytest

from stand_in_hub import hub  # noqa: F401


@pytest.fixture
def no_waiting(monkeypatch):
    """Retries happen at once."""
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
