"""Trying each part of the sound path in turn, as it will be used in the car."""

from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing

import numpy as np

from grammars.grammar import Grammar
from grammars.meaning import Context
from roadcall.errors import RoadcallError
from roadcall.games import GAMES
from roadcall.hosts.devices.check import Check
from roadcall.listening.ear import Ear
from roadcall.listening.models import models_present
from roadcall.speaking.piper import piper_for, voice_for
from roadcall.storage.settings import Settings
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

LEVEL_S = 1.5
CALL_S = 12.0
SETUP = "Connect to the internet and run `roadcall setup`."
GAME = next(game for game in GAMES.values() if game.trial_call)
TRIAL = f"This is Roadcall. Please keep quiet for a moment, while I listen for my own voice. {GAME.trial_call}."
CALL = f"Now say: {GAME.trial_call}."
GRAMMAR = Grammar(GAME.name, ("Alice", "Ben"))


def examine(settings: Settings, prompt: Callable[[str], None] | None) -> Iterator[Check]:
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


def _ear(settings: Settings) -> Generator[Check, None, Ear | None]:
    if not models_present(settings):
        yield Check("Recogniser", False, "its model is missing or damaged", SETUP)
        return None
    try:
        ear = Ear(settings, lambda: (GRAMMAR, Context()))
    except (VoiceError, RoadcallError) as error:
        yield Check("Recogniser", False, "it would not load", str(error))
        return None
    yield Check("Recogniser", True, "its model is here, and loads")
    return ear


def _voice(settings: Settings, stack: ExitStack) -> Generator[Check, None, Voice | None]:
    name = preferred(settings.voice)
    if name == "piper" and not piper_for(settings).is_present(verify=True):
        yield Check("Voice", False, "the Piper voice is missing or damaged", SETUP)
        return None
    try:
        with closing(Engine(name, piper_for(settings))) as engine:
            if not len(engine.render("Ready.")):
                raise VoiceError(f"The {name} voice gave only silence. Choose the other with --voice.")
    except VoiceError as error:
        yield Check("Voice", False, f"the {name} voice does not speak", str(error))
        return None
    yield Check("Voice", True, f"the {name} voice speaks")
    return stack.enter_context(closing(voice_for(settings)))


def _device(device: Link) -> Check:
    try:
        stream = device.wait_until_ready()
    except VoiceError as error:
        return Check(device.role.capitalize(), False, "it would not open", str(error))
    return Check(device.role.capitalize(), True, f"{stream.name}, at {stream.rate / 1000:g} kHz")


def _level(heard: Samples) -> Check:
    size = np.abs(heard)
    if size.max() < DEAD:
        return Check(
            "Level",
            False,
            "the microphone gives pure silence",
            with_permission("Unmute it, or choose another microphone."),
        )
    if np.mean(size > FULL_SCALE) > CLIPPED_SHARE:
        return Check("Level", False, "the microphone is clipping", "Turn its gain down, or move it out of the wind.")
    narrow = ", in telephone quality: a wired microphone will do better" if is_telephone_quality(heard) else ""
    return Check("Level", True, f"background at {10 * np.log10(np.mean(heard**2)):.0f} dB of full scale{narrow}")


def _echo(settings: Settings, ear: Ear, heard: Samples, played: Samples) -> Check:
    echo, step = Echo(cancel=settings.talk_over), RATE // 10
    cleaned = [echo.remove(heard[at : at + step], played[at : at + step]) for at in range(0, len(heard), step)]
    leaks = [*(leak for block in cleaned for leak in ear.feed(*block)), *ear.flush()]
    if echo.delay_s is None:
        return Check("Echo", True, "none; if you heard no voice just now, turn the loudspeaker up")
    if leaks:
        cure = "Try again in quiet, turn the loudspeaker down, move it from the microphone, or set talk_over = false."
        return Check("Echo", False, f"heard {leaks[0].proposal.text!r} while speaking", cure)
    how = "cancelled, so you can talk over the replies" if settings.talk_over else "muted"
    return Check("Echo", True, f"{echo.delay_s * 1000:.0f} ms, {how}")


def _call(ear: Ear, microphone: Microphone) -> Check:
    last, until_s = "", microphone.now_s + CALL_S
    while microphone.now_s < until_s:
        for heard in ear.feed(microphone.read()[0]):
            last = heard.proposal.text
            if heard.proposal.likeliest == GRAMMAR.propose(GAME.trial_call).likeliest:
                return Check("Spoken call", True, f"heard {last!r}")
    cure = "Move the microphone nearer or turn it up, and run `roadcall doctor` again."
    return Check("Spoken call", False, f"heard {last!r}" if last else "heard nothing", cure)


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
