"""The stand-in clones have their sources' layouts, with tones and made-up lines in place of the contents."""

import json
import shutil

import numpy as np
import pytest
import soundfile

from audio_fixtures import people
from training import real_talk
from training.folders import audio
from training.folders.__main__ import main
from voice.samples import RATE

WORDS = "PICO-tinyML-benchmark/MLTK_keyworkSpotting/dataset"
FOLD = "NLU-Evaluation-Data/CrossValidation/autoGeneFromRealAnno/autoGene_2018/CrossValidation/KFold_1/trainset"
COLUMNS = "answerid;scenario;intent;answer_annotation;answer_from_anno;answer_from_user\n"
SOUNDS = {
    "speechocean762/WAVE/SPEAKER0007/000070001.WAV": 16_000,
    "speechocean762/WAVE/SPEAKER0042/000420001.WAV": 16_000,
    "speechocean762/WAVE/SPEAKER0099/000990001.WAV": 16_000,  # not of the training split
    f"{WORDS}/stop/aaaa1111_nohash_0.wav": 16_000,
    f"{WORDS}/_unknown_/six_bbbb2222_nohash_1.wav.wav": 16_000,
    f"{WORDS}/_silence_/12.wav": 16_000,
    "free-spoken-digit-dataset/recordings/3_george_0.wav": 8000,
    "free-spoken-digit-dataset/recordings/4_lucas_0.wav": 8000,
    "free-spoken-digit-dataset/recordings/5_theo_0.wav": 8000,
    "speech-to-intent-benchmark/data/speech/clean/a.wav": 16_000,
    "speech-to-intent-benchmark/data/speech/clean/b.wav": 16_000,
    "pyannote-audio/tests/data/dev00.wav": 16_000,
    "pyannote-audio/tests/data/empty.wav": 16_000,
    "ten-vad/testset/testset-audio-01.wav": 16_000,
    "ESC-10/001 - Dog bark/1-1-A.ogg": 44_100,
    "ESC-10/002 - Rain/1-2-A.ogg": 44_100,
    "ESC-10/004 - Baby cry/1-3-A.ogg": 44_100,
    "moodist/public/sounds/rain/rain-on-car-roof.mp3": 44_100,
    "moodist/public/sounds/things/windshield-wipers.mp3": 44_100,
    "WhiteNoise/app/src/main/res/raw/car.mp3": 48_000,
    "android-app/app/src/main/assets/electric_car_0.mp3": 44_100,
}
TEXTS = {
    "speechocean762/train/text": "000070001\tZERO NINE TWO\n000420001\tNOW I'M IN ONE VAN\n",
    "speechocean762/train/wav.scp": (
        "000070001\tWAVE/SPEAKER0007/000070001.WAV\n000420001\tWAVE/SPEAKER0042/000420001.WAV\n"
    ),
    "speechocean762/train/utt2spk": "000070001 0007\n000420001 0042\n",
    "speechocean762/train/spk2age": "0007\t7\n0042\t30\n",
    "CABNC/data/cabnc_chat-v0.1/KX1_10.cha": "@Begin\n*UNK:\tMind the gate •1_2•\n@End\n",
    "CABNC/data/cabnc_chat-v0.1/KX1_2.cha": (
        "@Begin\n@ID: eng|CABNC|UNK|unknown ||| |role unspecified|PS000|\n"
        "@ID: eng|CABNC|IVY|~41;| |f|Ag3| |vet|self|PS1|\n"
        "@Situation:\t packing \t\t\n@Location:\t garage \n@Comment:\ta note\n\tthat runs on\n"
        "*IVY:\tWhose boots , then? •10_20•\n        They're ⌈soaking⌉ •20_30•\n"
        "*UNK:\t (     ) \n*IVY:\t ((laugh)) \n@End\n"
    ),
    "oos-eval/data/data_small.json": json.dumps({"train": [["quite so", "yes"], ["book a yurt", "book_hotel"]]}),
    f"{FOLD}/audio_volume_up.csv": COLUMNS + '1;audio;volume_up;"boom [x : more]";"boom more";"Boom more!"\n',
    f"{FOLD}/audio_volume_down.csv": COLUMNS + 'null;audio;volume_down;"hush a bit";"hush a bit";"null"\n',
    f"{FOLD}/audio_volume_mute.csv": COLUMNS + '3;audio;volume_mute;"zip it";"zip it";"Zip it"\n',
}


@pytest.fixture
def clones(tmp_path, monkeypatch):
    monkeypatch.setattr(audio, "PLATES_EACH", 1)
    for name in SOUNDS | TEXTS:
        (path := tmp_path / "clones" / name).parent.mkdir(parents=True, exist_ok=True)
        if rate := SOUNDS.get(name):
            tone = 0.4 * np.sin(2 * np.pi * 440 * np.arange(rate // 4) / rate)
            soundfile.write(path, np.column_stack([tone, tone]) if path.suffix == ".mp3" else tone, rate)
        else:
            path.write_text(TEXTS[name], "utf-8")
    soundfile.write(tmp_path / "clones" / WORDS / "stop/cccc3333_nohash_0.wav", np.zeros(RATE), RATE)
    return tmp_path / "clones"


def build(clones):
    main([str(clones), str(clones.parent / "out")])
    return clones.parent / "out"


def test_training_and_benchmarks_read_the_recordings(clones):
    folder = build(clones) / "audio"
    for corpus, expected in {
        "voices": [("Zero nine two", "0007", 7), ("Now I'm in one van", "0042", 30)],
        "digits": [("092", "0007", 7)],
        "words": [("six", "bbbb2222", None), ("stop", "aaaa1111", None)],
        "plates": [("33", "george", None), ("44", "lucas", None), ("55", "theo", None)],
    }.items():
        found = people.recordings(folder, corpus, None)
        assert [(each.text, each.speaker, each.age) for each in found] == expected
        assert all(len(each.sound()) for each in found)
    for name, clips in {"sentences": 1, "coffee-orders": 2, "unscripted": 2, "dogs-babies-sneezes": 1}.items():
        assert len(people.talk(folder, name, None)) / RATE == pytest.approx(clips / 4, abs=0.05)
    assert {path.stem for path in folder.glob("noise/*")} == {"rain-on-the-roof", "wipers", "cruising", "electric"}
    for path in folder.rglob("*.ogg"):
        sound, rate = soundfile.read(path)
        assert (rate, sound.ndim) == (RATE, 1)
        assert np.abs(np.fft.rfft(sound, RATE)).argmax() == pytest.approx(440, abs=5)


def test_training_and_benchmarks_read_the_talk(clones):
    folder = build(clones) / "talk"
    turns = [("IVY", "Whose boots, then?"), ("IVY", "They're soaking"), ("UNK", "Mind the gate")]
    assert real_talk.turns(folder, real_talk.part_of("KX1")) == turns
    assert (folder / "british.tsv").read_text("utf-8").startswith("# KX1_2 packing / garage\nIVY\t41\t")
    assert sorted(real_talk.commands(folder, "train") + real_talk.commands(folder, "test")) == [
        ("adjust adjust=louder", "boom more"),
        ("adjust adjust=softer", "hush a bit"),
        ("yes", "quite so"),
    ]


def test_each_missing_source_is_named_with_its_git_clone_before_anything_is_written(clones):
    shutil.rmtree(clones / "moodist")
    shutil.rmtree(clones / "android-app/app")
    with pytest.raises(SystemExit, match=r"git clone https://github\.com/remvze/moodist") as stop:
        build(clones)
    assert str(stop.value).count("git clone") == 2
    assert "has no app/src/main/assets/electric_car_0.mp3" in str(stop.value)
    assert not (clones.parent / "out").exists()


@pytest.mark.parametrize("name", ["ten-vad/testset/testset-audio-01.wav", "speechocean762/train/spk2age"])
def test_a_damaged_clone_ends_with_a_message(clones, name):
    (clones / name).write_text("nonsense")
    with pytest.raises(SystemExit, match="unfinished"):
        build(clones)
