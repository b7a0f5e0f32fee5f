"""`--input script`, with its voices and its clock."""

SCRIPT = "--input script --output none --json"


def test_each_line_has_its_speaker_and_the_table(roadcall):
    lines = roadcall(
        f"play mille --players Isla,Theo --cards physical {SCRIPT}",
        "isla: green light",
        "discard",
        "Isla:100",
        "Radio: hello",
    ).json
    assert [(line["speaker"], line["heard"]) for line in lines] == [
        (None, None),
        ("Isla", "green light"),
        (None, "discard"),
        ("Isla", "100"),
        ("Radio", "hello"),
    ]
    assert (lines[-1]["table"]["turn"], lines[-1]["table"]["miles"]) == ("Theo", {"Isla": 100, "Theo": 0})


def test_only_a_pause_lets_time_pass(roadcall):
    start = [f"play mille --players Isla,Theo --seed 206 {SCRIPT}", "speed limit", ""]
    assert roadcall(*start, "(3 s)", "(0.5s)", "coup fourré").json[-1]["said"].startswith("Coup fourré!")
    *_, draw, late = roadcall(*start, "(3 s)", "(1 s)", "Roadcall, coup fourré").json
    assert (draw["heard"], "Theo draws" in draw["said"], late["said"][:8]) == (None, True, "Too late")


def test_the_table_tells_nothing_of_a_hidden_hand(roadcall):
    tables = [
        roadcall(f"play mille --players Isla --bot Robo --seed {seed} {SCRIPT}").json[0]["table"] for seed in (1, 2)
    ]
    assert tables[0] == tables[1]
