"""Which models `auto` settles on."""

import pytest

from roadcall.hearing import models
from roadcall.settings import Settings
from voice.downloads import Unavailable


@pytest.fixture
def fetched(tmp_path, monkeypatch):
    """The models that set-up asks for, on a machine of this pace whose mirror lacks some."""
    monkeypatch.setenv("ROADCALL_MODELS", str(tmp_path))

    def fetched(pace_s, lacking=(), **settings):
        def fetch(model, verify):
            if model in lacking:
                raise Unavailable(model)
            return model

        monkeypatch.setattr(models.whisper, "fetch", fetch)
        monkeypatch.setattr(models.whisper, "pace_s", lambda folder: pace_s)
        return [line.split()[-1] for line in models.fetch_models(Settings(**settings))]

    return fetched


@pytest.mark.parametrize(("pace_s", "chosen"), [(0.2, ["base.en", "small.en"]), (0.7, ["base.en"]), (3, ["tiny.en"])])
def test_a_slower_machine_gets_lighter_models_and_is_timed_only_once(fetched, pace_s, chosen):
    assert fetched(pace_s) == fetched(99) == chosen


def test_the_small_profile_has_no_second_opinion(fetched):
    assert fetched(0.2, profile="small") == ["base.en"]


def test_a_multilingual_model_stands_in_where_the_english_one_cannot_be_had(fetched):
    assert fetched(0.2, lacking=["base.en"]) == ["base", "small.en"]
