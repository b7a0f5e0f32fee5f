import pytest
from hypothesis import HealthCheck, settings

from tests.car import Car

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Tests on the virtual sound card go first, so that one process waits on them while the others work."""
    items.sort(key=lambda item: not hasattr(item.module, "SoundServer"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the family's own games or settings."""
    monkeypatch.setenv("ROADCALL_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("ROADCALL_SCREENS_HOST", "127.0.0.1")
    return tmp_path / "home"


@pytest.fixture
def car(home):
    car = Car()
    yield car
    car.stop()
