"""Which model is chosen, and what is said when it cannot be had."""

import socket

import pytest

from roadcall.listening import models
from roadcall.storage.settings import Settings
from voice.errors import VoiceError
from voice.listening.whisper.pace import Pace


@pytest.mark.parametrize(("call_s", "chosen"), [(0.05, "base.en"), (3, "tiny.en")])
def test_a_slow_machine_gets_the_lighter_model(monkeypatch, call_s, chosen):
    monkeypatch.setattr(models.store, "fetch", lambda model, verify: model)
    monkeypatch.setattr(models, "pace", lambda: Pace(True, call_s))
    assert models.fetch_models(Settings()) == [f"Whisper is ready in {chosen}"]


@pytest.fixture
def offline(tmp_path, monkeypatch):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{unanswered.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("ROADCALL_MODELS", str(tmp_path))
        yield tmp_path


def test_with_no_model_and_no_network_the_cure_is_named(offline):
    assert not models.models_present(Settings())
    with pytest.raises(VoiceError, match="roadcall setup"):
        models.load(Settings())
