"""The commands that run a game."""

import os
import tempfile
import tomllib
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from importlib import metadata, resources
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from roadcall import games
from roadcall.conversation.conversation import Conversation
from roadcall.conversation.host import Host
from roadcall.conversation.reader import sentence_model
from roadcall.conversation.secrecy import Phones
from roadcall.errors import RoadcallError
from roadcall.hosts import lineups
from roadcall.hosts.cli.console import print_json, printable, typed_lines, warn
from roadcall.hosts.cli.options import MODEL_FLAGS, Flags, Players, names_in, with_flags
from roadcall.hosts.devices.typed import TYPED, type_lines
from roadcall.rules.lineup import Cards, Lineup
from roadcall.rules.spreadsheet import decode, read_small_file

MAX_STACK = 5000
GAME = "|".join([*games.GAMES, "..."])
RULES = "; ".join(f"{game.name}: {', '.join(game.rules)}" for game in games.GAMES.values())
DEMO = next(iter(games.GAMES))


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"roadcall {metadata.version('roadcall')}")
        raise Exit


@with_flags()
def roadcall(
    flags: Flags,
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """An offline, hands-free voice referee for card games on car journeys.

    With no command, it offers to resume the unfinished game, or sets one up by voice.
    """
    _run(Conversation(flags.settings()), flags)


@with_flags()
def play(
    flags: Flags,
    game: Annotated[str, Argument(metavar=GAME, autocompletion=lambda: list(games.GAMES))],
    players: Players,
    caller: Annotated[
        str | None, Option(metavar="NAME", help="Who calls, in a game with a caller. They may also play.")
    ] = None,
    rule: Annotated[list[str] | None, Option(metavar="NAME", help=f"A house rule. {RULES}.")] = None,
    cards: Annotated[Cards, Option(help="physical: the family holds real cards.")] = Cards.DEALT,
    bot: Annotated[
        list[str] | None, Option(metavar="NAME[:LEVEL]", help="A computer player: easy, normal (default) or hard.")
    ] = None,
    seed: Annotated[int | None, Option(min=-(2**63), max=2**63 - 1, metavar="N", help="Repeat a shuffle.")] = None,
    deck: Annotated[Path | None, Option(metavar="FILE", help="The family's own deck.")] = None,
    stack: Annotated[Path | None, Option(metavar="FILE", help="The whole pack in order, a card a line.")] = None,
    first_to: Annotated[int | None, Option(min=1, max=10**6, metavar="POINTS", help="End at this score.")] = None,
    minutes: Annotated[int | None, Option(min=1, max=10**6, metavar="N", help="End after so much play.")] = None,
    race_to: Annotated[int | None, Option(min=1, metavar="MILES", help="One round, of this length.")] = None,
) -> None:
    """Start a new game."""
    settings = flags.settings()
    bots = {name: level.strip().lower() or "normal" for name, _, level in (text.partition(":") for text in bot or ())}
    lineup = lineups.lineup(
        game,
        names_in(players),
        settings,
        caller=caller,
        rules=rule or (),
        cards=cards,
        bots=bots,
        seed=seed,
        deck=deck,
        stack=_stack(stack) if stack else None,
        first_to=first_to,
        minutes=minutes,
        race_to=race_to,
    )
    _run(Conversation(settings, lineup), flags)


@with_flags()
def resume(flags: Flags) -> None:
    """Go on with the latest unfinished game."""
    _run(Conversation(flags.settings(), resume=True), flags)


def list_games() -> None:
    """List the games: the built-in ones, and those that other packages have installed."""
    for name, game in games.GAMES.items():
        print(printable(f"{name}: {games.title(name)}. {game.sentences('rules')}"))


@with_flags("output", "json", *MODEL_FLAGS, "voice", "speaker")
def demo(flags: Flags, game: Annotated[str, Argument(metavar=GAME)] = DEMO) -> None:
    """Hear a short recorded game. Needs no microphone, and saves no game."""
    from voice.devices.loudspeaker import Loudspeaker

    game, folder = games.named(game).name, games.named(game).demo
    if folder is None:
        raise RoadcallError(f'{game} has no demo. Try it with "roadcall play {game} --input text".')
    script = tomllib.loads((folder / f"{game}.toml").read_text("utf-8"))
    lineup = Lineup(game, tuple(script["players"]), rules=tuple(script["rules"]), stack=tuple(script["stack"]))
    settings = replace(flags.settings(), wake_word=None, save_utterances=None)
    output = flags.output or "speaker"
    if flags.output is None and not Loudspeaker(settings.speaker).works():
        writable = Path.cwd() if os.access(".", os.W_OK) else Path(tempfile.gettempdir())
        output = str(writable / f"roadcall-{game}-demo.wav")
    with resources.as_file(folder / f"{game}.ogg") as recording, tempfile.TemporaryDirectory() as scratch:
        conversation = Conversation(settings, lineup, saved_in=Path(scratch))
        _run(conversation, replace(flags, input=str(recording), output=output))
    if output not in ("speaker", "none"):
        reason = "" if flags.output else "There is no loudspeaker. "
        (warn if flags.json else print)(f"{reason}The spoken replies are in {output}")


def _run(conversation: Conversation, flags: Flags) -> None:
    source, output, on_level, phones = flags.input or "mic", flags.output or "speaker", None, Phones()
    with closing(conversation), ExitStack() as stack:
        if sentence_model.encoder() is None:
            warn(sentence_model.MISSING)
        if flags.screens:
            from roadcall.hosts.http import server

            spoken = output != "none" and not os.isatty(2)
            address, phones = stack.enter_context(server.serve(conversation, port=flags.port, spoken=spoken))
            warn(f"{address.qr}\nPassengers: scan this, or open {address.url} and type the code {address.code}")
        if flags.json:
            conversation.subscribe(lambda reply: print_json(reply.as_json()))
        else:
            from roadcall.hosts.cli.terminal import Terminal

            on_level = Terminal(conversation, source, stack).on_level
        if source in TYPED and output == "none":  # which loads none of the sound libraries
            with suppress(KeyboardInterrupt):
                conversation.open(Host(phones=phones))
                type_lines(conversation, typed_lines(), script=source == "script")
        else:
            from roadcall.hosts.devices.system import SoundSystem

            with ExitStack() as devices:
                SoundSystem(conversation, source, output, devices).run(phones, typed_lines(), on_level)
        conversation.flush()


def _stack(path: Path) -> tuple[str, ...]:
    lines = [line.strip() for line in decode(read_small_file(path), str(path)).splitlines()]
    if len(lines) > MAX_STACK:
        raise RoadcallError(f"{path} has more than {MAX_STACK:,} lines, the limit. Use a shorter pack.")
    return tuple(lines)
