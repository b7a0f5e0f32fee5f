"""Which model is chosen, and what serves when it cannot be had."""

import socket

import pytest

from roadcall.listening import models
from roadcall.storage.settings import Settings
from voice.downloads import Unavailable, record
from voice.errors import VoiceError
from voice.listening.whisper.pace import Pace


@pytest.fixture
def fetched(tmp_path, monkeypatch):
    """The model that set-up asks for, on a machine of this pace whose mirror lacks some."""
    monkeypatch.setenv("ROADCALL_MODELS", str(tmp_path))

    def fetched(call_s, lacking=(), **settings):
        def fetch(model, verify):
            if model in lacking:
                raise Unavailable(model)
            return model

        monkeypatch.setattr(models.whisper, "fetch", fetch)
        monkeypatch.setattr(models, "pace", lambda: Pace(True, call_s))
        return [line.split()[-1] for line in models.fetch_models(Settings(**settings))]

    return fetched


@pytest.mark.parametrize(("call_s", "chosen"), [(0.05, "base.en"), (3, "tiny.en")])
def test_one_model_is_fetched_and_a_slow_machine_gets_the_lighter(fetched, call_s, chosen):
    assert fetched(call_s) == [chosen]


def test_a_multilingual_model_stands_in_where_the_english_one_cannot_be_had(fetched):
    assert fetched(0.05, lacking=["base.en"]) == ["base"]


@pytest.fixture
def offline(tmp_path, monkeypatch):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{unanswered.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("ROADCALL_MODELS", str(tmp_path))
        yield tmp_path


def test_after_an_upgrade_with_no_network_the_earlier_model_still_listens(offline, monkeypatch, capsys):
    earlier = offline / "whisper-base.en-v1"
    earlier.mkdir()
    (earlier / "encoder.onnx").touch()
    record(earlier, ["encoder.onnx"])
    monkeypatch.setattr(models, "_whisper", lambda folder: folder)
    assert models.models_present(Settings())
    assert models.load(Settings()) == earlier
    assert "roadcall setup" in capsys.readouterr().err


def test_with_no_model_and_no_network_the_cure_is_named(offline):
    assert not models.models_present(Settings())
    with pytest.raises(VoiceError, match="roadcall setup"):
        models.load(Settings())
