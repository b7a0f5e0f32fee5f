"""Kills the real program at random moments, and checks that `resume` has every ruling that it gave, once."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from functools import cache
from pathlib import Path

from rich.console import Console
from rich.progress import track

from engines.mille.bots.player import Level, choose
from engines.mille.legality import Play
from engines.mille.state import Phase
from grammars.meaning import Meaning
from roadcall.conversation.conversation import Conversation
from roadcall.rules.lineup import Lineup
from roadcall.storage.settings import Settings

PLAYERS = ("Alice", "Ben")
LINES = 36
ROADCALL = (sys.executable, "-m", "roadcall")
TYPED = ("--input", "text", "--output", "none", "--json")


def next_line(conversation: Conversation, rng: random.Random) -> str:
    """Something that keeps the game going, with an undo now and then."""
    state = conversation.referee.state
    if conversation.over:
        return "play again"
    if rng.random() < 0.1:
        return "undo"
    if conversation.referee.lineup.game == "spotting":
        if rng.random() < 0.5:
            return "mine"
        card = rng.choice([card for seat in state.seats for card in seat.cards])
        meaning = Meaning("sighting", kind=card.kind, colour=card.colour, digits=card.digit)
    elif state.table.phase is not Phase.PLAY:
        return "whose turn is it"
    else:
        move = choose(state.view(state.table.turn), Level.EASY, rng.getrandbits(32))
        meaning = Meaning("play" if isinstance(move, Play) else "discard", card=move.card.value)
    return conversation.grammar.phrasings(meaning)[0]


@cache
def undisturbed(game: str, seed: int) -> tuple[list[str], list[object]]:
    """A game's lines, and its state before the first and after each."""
    rng, lines = random.Random(seed), []
    with tempfile.TemporaryDirectory() as home:
        lineup = Lineup(game, PLAYERS, seed=seed)
        with closing(Conversation(Settings(), lineup, saved_in=Path(home))) as conversation:
            conversation.open()
            states = [conversation.referee.state]
            for _ in range(LINES):
                lines.append(next_line(conversation, rng))
                conversation.say(lines[-1])
                states.append(conversation.referee.state)
    return lines, states


def kill_and_resume(game: str, seed: int) -> bool:
    """Raises if a ruling was lost or doubled. True if the kill fell between saving a ruling and giving it."""
    rng, (lines, states) = random.Random(seed), undisturbed(game, seed)
    with tempfile.TemporaryDirectory() as home:
        env = {**os.environ, "ROADCALL_HOME": home}
        command = [*ROADCALL, "play", game, "--players", ",".join(PLAYERS), "--seed", str(seed), *TYPED]
        with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
            print(*lines, sep="\n", file=process.stdin, flush=True)
            output = [process.stdout.readline() for _ in range(rng.randint(1, LINES - 5))]
            time.sleep(rng.uniform(0, 0.005))
            process.kill()
            output += process.stdout.readlines()
        given = sum(json.loads(line)["heard"] is not None for line in output if line.endswith("\n"))
        resumed = subprocess.run([*ROADCALL, "resume", *TYPED], env=env, input="", capture_output=True, text=True)
        if resumed.returncode or not json.loads(resumed.stdout.splitlines()[0])["said"].startswith("Back to"):
            raise AssertionError(f"{game}, seed {seed}: it did not resume cleanly. {resumed.stdout} {resumed.stderr}")
        with closing(Conversation(Settings(), resume=True, saved_in=Path(home))) as conversation:
            state = conversation.referee.state
    if state not in states[given : given + 2]:
        raise AssertionError(f"{game}, seed {seed}: the game is not as it was after {given} rulings")
    return state != states[given]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.kills", description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    seeds = track(range(parser.parse_args().kills), "Kills", console=Console(stderr=True))
    ahead = [kill_and_resume(("spotting", "mille")[seed % 2], seed) for seed in seeds]
    print(f"{len(ahead)} games resumed whole. In {sum(ahead)}, one more ruling was saved than had been given.")


if __name__ == "__main__":
    main()
