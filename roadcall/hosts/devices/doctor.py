"""Trying each part of Roadcall in turn, as it will be used in the car."""

import os
import shutil
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

import numpy as np

from grammars.grammar import Grammar
from grammars.meaning import Context
from roadcall.conversation.reader import sentence_model
from roadcall.errors import RoadcallError
from roadcall.games import GAMES, decks_of
from roadcall.listening.ear import Ear
from roadcall.listening.models import models_present
from roadcall.speaking.piper import piper_for, voice_for
from roadcall.storage.journal.journal import Journal
from roadcall.storage.settings import Settings, home
from voice.devices.health import CLIPPED_SHARE, DEAD, FULL_SCALE, is_telephone_quality, with_permission
from voice.devices.link import Link
from voice.devices.loudspeaker import Loudspeaker
from voice.devices.microphone import Microphone
from voice.echo import Echo
from voice.errors import VoiceError
from voice.samples import RATE, Samples
from voice.speaking.engine import Engine
from voice.speaking.shaping import SPEECH_RATE
from voice.speaking.voice import Voice, preferred

LEAST_FREE_BYTES = 20_000_000
LEVEL_S = 1.5
CALL_S = 12.0
SETUP = "Connect to the internet and run `roadcall setup`."
GAME = next(game for game in GAMES.values() if game.trial_call)
TRIAL = f"This is Roadcall. Please keep quiet for a moment, while I listen for my own voice. {GAME.trial_call}."
CALL = f"Now say: {GAME.trial_call}."
GRAMMAR = Grammar(GAME.name, ("Alice", "Ben"))


class Check(NamedTuple):
    name: str
    detail: str
    cure: str = ""  # a check that has one has failed


def examine(settings: Settings, prompt: Callable[[str], None] | None) -> Iterator[Check]:
    """Each result as it is found; nothing is fetched. With `prompt`, to show the request, one spoken call is tried."""
    yield _saving(settings.deck)
    yield _understanding()
    with ExitStack() as stack:
        ear = yield from _ear(settings)
        voice = yield from _voice(settings, stack)
        loudspeaker = stack.enter_context(closing(Loudspeaker(settings.speaker)))
        microphone = stack.enter_context(closing(Microphone(settings.microphone, loudspeaker=loudspeaker)))
        yield _device(loudspeaker)
        yield _device(microphone)
        if not microphone.present:
            return
        yield _level(_record(microphone, LEVEL_S)[0])
        if ear and voice and loudspeaker.present:
            yield _echo(settings, ear, *_say(TRIAL, voice, settings, loudspeaker, microphone))
        if ear and prompt:
            prompt(CALL)
            if voice and loudspeaker.present:
                _say(CALL, voice, settings, loudspeaker, microphone)
            yield _call(ear, microphone)


def _saving(deck: str | None) -> Check:
    try:
        decks_of().read(Path(deck) if deck else None, Settings().english)
        with closing(Journal(home())) as journal:
            detail = " ".join([f"kept in {home()}.", *journal.notices])
    except RoadcallError as error:
        return Check("Games", "they cannot be dealt or saved", str(error))
    places = (home(), journal.path, home() / "locks")
    if (locked := next((path for path in places if not os.access(path, os.W_OK)), None)) is not None:
        cure = f"Make {locked} writable by this user, or set ROADCALL_HOME to another folder."
        return Check("Games", "they cannot be saved, because their folder is read-only", cure)
    if shutil.disk_usage(home()).free < LEAST_FREE_BYTES:
        return Check("Games", "the disk is nearly full", f"Free some space on the disk that holds {home()}.")
    return Check("Games", detail)


def _understanding() -> Check:
    if sentence_model.encoder() is None:
        return Check("Understanding", "the sentence model is missing, so only set phrases work", SETUP)
    return Check("Understanding", "the sentence model is here, and loads")


def _ear(settings: Settings) -> Generator[Check, None, Ear | None]:
    if not models_present(settings):
        yield Check("Recogniser", "its model is missing or damaged", SETUP)
        return None
    try:
        ear = Ear(settings, lambda: (GRAMMAR, Context()))
    except (VoiceError, RoadcallError) as error:
        yield Check("Recogniser", "it would not load", str(error))
        return None
    yield Check("Recogniser", "its model is here, and loads")
    return ear


def _voice(settings: Settings, stack: ExitStack) -> Generator[Check, None, Voice | None]:
    name = preferred(settings.voice)
    if name == "piper" and not piper_for(settings).is_present(verify=True):
        yield Check("Voice", "the Piper voice is missing or damaged", SETUP)
        return None
    try:
        with closing(Engine(name, piper_for(settings))) as engine:
            if not len(engine.render("Ready.")):
                raise VoiceError(f"The {name} voice gave only silence. Choose the other with --voice.")
    except VoiceError as error:
        yield Check("Voice", f"the {name} voice does not speak", str(error))
        return None
    yield Check("Voice", f"the {name} voice speaks")
    return stack.enter_context(closing(voice_for(settings)))


def _device(device: Link) -> Check:
    try:
        stream = device.wait_until_ready()
    except VoiceError as error:
        return Check(device.role.capitalize(), "it would not open", str(error))
    return Check(device.role.capitalize(), f"{stream.name}, at {stream.rate / 1000:g} kHz")


def _level(heard: Samples) -> Check:
    size = np.abs(heard)
    if size.max() < DEAD:
        cure = with_permission("Unmute it, or choose another microphone.")
        return Check("Level", "the microphone gives pure silence", cure)
    if np.mean(size > FULL_SCALE) > CLIPPED_SHARE:
        return Check("Level", "the microphone is clipping", "Turn its gain down, or move it out of the wind.")
    narrow = ", in telephone quality: a wired microphone will do better" if is_telephone_quality(heard) else ""
    return Check("Level", f"background at {10 * np.log10(np.mean(heard**2)):.0f} dB of full scale{narrow}")


def _echo(settings: Settings, ear: Ear, heard: Samples, played: Samples) -> Check:
    echo, step = Echo(cancel=settings.talk_over), RATE // 10
    cleaned = [echo.remove(heard[at : at + step], played[at : at + step]) for at in range(0, len(heard), step)]
    leaks = [*(leak for block in cleaned for leak in ear.feed(*block)), *ear.flush()]
    if echo.delay_s is None:
        return Check("Echo", "none; if you heard no voice just now, turn the loudspeaker up")
    if leaks:
        cure = "Try again in quiet, turn the loudspeaker down, move it from the microphone, or set talk_over = false."
        return Check("Echo", f"heard {leaks[0].proposal.text!r} while speaking", cure)
    how = "cancelled, so you can talk over the replies" if settings.talk_over else "muted"
    return Check("Echo", f"{echo.delay_s * 1000:.0f} ms, {how}")


def _call(ear: Ear, microphone: Microphone) -> Check:
    last, until_s = "", microphone.now_s + CALL_S
    while microphone.now_s < until_s:
        for heard in ear.feed(microphone.read()[0]):
            last = heard.proposal.text
            if heard.proposal.likeliest == GRAMMAR.propose(GAME.trial_call).likeliest:
                return Check("Spoken call", f"heard {last!r}")
    cure = "Move the microphone nearer or turn it up, and run `roadcall doctor` again."
    return Check("Spoken call", f"heard {last!r}" if last else "heard nothing", cure)


def _say(
    text: str, voice: Voice, settings: Settings, loudspeaker: Loudspeaker, microphone: Microphone
) -> tuple[Samples, Samples]:
    sound = np.concatenate([clause.samples for clause in voice.speak(text, settings.speed, settings.volume)])
    loudspeaker.play(sound, SPEECH_RATE)
    return _record(microphone, len(sound) / SPEECH_RATE + 0.5)


def _record(microphone: Microphone, seconds: float) -> tuple[Samples, Samples]:
    microphone.start()
    blocks = [microphone.read()]
    while sum(len(heard) for heard, _ in blocks) < seconds * RATE:
        blocks.append(microphone.read())
    return np.concatenate([heard for heard, _ in blocks]), np.concatenate([played for _, played in blocks])
