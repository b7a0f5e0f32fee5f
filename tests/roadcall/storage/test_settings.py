import pytest

from roadcall.errors import RoadcallError
from roadcall.storage.settings import load_settings, save_settings


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.toml"


def test_a_change_keeps_the_rest_of_the_file(file):
    file.write_text('# in the glovebox\nmicrophone = "USB"\nspeaker = "Car"\n')
    save_settings({"volume": "1.4", "speaker": ""})
    settings = load_settings()
    assert (settings.microphone, settings.speaker, settings.volume) == ("USB", None, 1.4)
    assert "# in the glovebox" in file.read_text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("volume = 11", "from 0.2 to 2.0"),
        ("volume = nan", "from 0.2 to 2.0"),
        ('voice = "loud"', "auto, system or piper"),
        ('talk_over = "perhaps"', "true or false"),
        ('pronounce = "Xiu"', "each name and how it sounds"),
        ("microfone = 1", "no setting called"),
        ("volume = ", "not valid TOML"),
        ("version = 2", "newer Roadcall"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(file, text, cause):
    file.write_text(text)
    with pytest.raises(RoadcallError, match=f"settings.toml.*{cause}"):
        load_settings()
    assert file.read_text() == text


def test_a_choice_may_have_capitals():
    save_settings({"english": "American"})
    assert load_settings().english == "american"


def test_a_wake_word_that_cannot_be_said_is_refused_but_one_already_stored_stops_nothing(file):
    with pytest.raises(RoadcallError, match="can be said"):
        save_settings({"wake_word": "!!!"})
    file.write_text('wake_word = "!!!"')
    assert load_settings().wake_word is None


def test_names_can_be_respelt(file):
    save_settings({"pronounce": "Xiu=Shoo, Ben Jr. = Little Ben,"})
    assert load_settings().respellings[-2:] == [("Xiu", "Shoo"), ("Ben Jr.", "Little Ben")]


def test_a_version_in_quotes_is_read(home):
    home.mkdir()
    (home / "settings.toml").write_text('version = "1"\nvolume = 1.4')
    assert load_settings().volume == 1.4


def test_the_file_is_utf_8_with_or_without_notepads_mark(file):
    file.write_text('microphone = "Zoë"', "utf-8-sig")
    save_settings({"volume": 1.4})
    assert load_settings().microphone == "Zoë"
    for encoding in ("utf-16", "cp1252"):
        file.write_text('microphone = "Zoë"', encoding)
        with pytest.raises(RoadcallError, match="Save it again as UTF-8"):
            load_settings()
