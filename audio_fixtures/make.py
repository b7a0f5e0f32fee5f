"""Make the clips and the demo recordings again: `python -m audio_fixtures.make`."""

from pathlib import Path

import soundfile

from audio_fixtures import HERE, demo_in_noise, path_of
from audio_fixtures.voices import speak
from roadcall.games import GAMES
from voice.samples import RATE, Samples

DEMO_SNR_DB = 20
MUM, DAD, ALICE, BEN = ("bf_emma", "adult"), ("bm_george", "adult"), ("af_heart", "child"), ("am_puck", "child")
CALLS = {
    MUM: [
        *("We're on the motorway.", "Red car, plate seven.", "Motorbike on the other side.", "There's a caravan."),
        *("White van, sixty eight.", "We're here.", "Yes.", "No.", "Red car", "Plate seven.", "Undo.", "Quiet!"),
        *("Siobhan has a tanker.", "Spotting.", "Alice and Ben.", "Let's play Mille Bornes.", "Campervan."),
    ],
    DAD: [
        "What's the score?",
        "Blue car, fifteen.",
        "Blue car, fifty.",
        "Niamh has a lorry.",
        "Blue car, plate four two.",
    ],
    ALICE: [
        *("That's mine!", "I've got a caravan!", "I've got a campervan!"),
        *("Green light.", "Two hundred miles.", "Coup fourré!", "Play two hundred.", "A hundred miles."),
        *("Play a hundred.", "Go!", "Stop!"),
    ],
    ("am_puck", "shout"): ["Mine!"],
    BEN: [
        *("Ben's got that.", "Play fifty.", "I play a green light.", "Puncture on Alice!", "Seventy five miles."),
        *("Discard repairs.", "Play twenty five.", "Fifty miles.", "Discard spare tyre."),
    ],
}
NOTHING = {
    MUM: ["Stop it, Ben.", "We should have bought a roof rack."],
    DAD: ["And now the weather, where heavy rain is spreading in from the west and will reach most places by tonight."],
    ALICE: ["Are we nearly there yet?", "I haven't got a caravan."],
}


def write(path: Path, samples: Samples) -> None:
    path.parent.mkdir(exist_ok=True)
    soundfile.write(path, samples, RATE, subtype="OPUS", compression_level=0.92)  # about 26 kbit/s


def main() -> None:
    for folder, speakers in (("calls", CALLS), ("nothing", NOTHING)):
        for (voice, manner), lines in speakers.items():
            for line in lines:
                write(HERE / folder / path_of(line).name, speak(line, voice, manner))
    for game in ("spotting", "mille"):
        write(GAMES[game].demo / f"{game}.ogg", demo_in_noise(game, DEMO_SNR_DB))


if __name__ == "__main__":
    main()
