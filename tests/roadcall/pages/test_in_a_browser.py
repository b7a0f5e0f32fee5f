"""Real Chromium at phone size, playing alongside recorded voices."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from audio_fixtures import clip, in_noise
from roadcall.listening.ear import Ear


def aloud(car, *lines, speaker=None):
    ear = Ear(car.conversation.settings, lambda: (car.conversation.grammar, car.conversation.context))
    for heard in ear.feed(in_noise([clip(line) for line in lines], 20, margin_s=2)):
        car.hear(heard.proposal, speaker)


def tap(page, name, **options):
    page.wait_for_timeout(750)  # any sooner may be taken for a finger that was on its way to another button
    page.get_by_role("button", name=name, **options).first.tap()


def test_three_pages_and_voices_play_spotting(car, open_page):
    car.deal(Alice=["caravan", "tanker"], Ben=["white van 6"], caller="Mum", then=["motorbike"])
    pages = alice, ben, mum = open_page("Alice"), open_page("Ben"), open_page("Mum")
    aloud(car, "There's a caravan.")
    for page in pages:
        expect(page.locator("#said")).to_contain_text("Caravan")
    alice.get_by_role("button", name="Caravan").dblclick()
    expect(alice.get_by_role("button", name="Motorbike")).to_be_visible()
    aloud(car, "White van, sixty eight.", "Ben's got that.")
    tap(alice, "Tanker")
    tap(alice, "I saw one")
    tap(mum, "Allow")
    expect(ben.locator("#said")).to_contain_text("Allowed")
    aloud(car, "We're here.", "Yes.")
    assert car.scores == {"Alice": 6, "Ben": 2}
    for page in pages:
        tap(page, "Scores")
        expect(page.get_by_role("heading", name="Alice wins!")).to_be_visible()


def test_three_pages_and_voices_play_mille_bornes(car, open_page):
    alices = ["roll", "puncture proof", "200", "200", "100", "100"]
    car.race(Alice=alices, Ben=["flat tire"], then=["100"] * 24, rules=["one-round"])
    pages = alice, ben, watcher = open_page("Alice"), open_page("Ben"), open_page("Just watch")
    aloud(car, "Green light.")
    tap(alice, "Yes")
    for page in pages:
        expect(page.locator("#said")).to_contain_text("Green light")
    tap(ben, "Puncture")
    tap(ben, "Play puncture on Alice")
    tap(alice, "Coup Fourré!", exact=True)
    expect(watcher.get_by_role("img", name="as a Coup Fourré")).to_be_visible()
    for line in ["Play two hundred."] * 2 + ["A hundred miles."] * 6:
        aloud(car, line, speaker="Alice")
        if not car.over:
            car.play("discard 100")
    assert car.scores == {"Alice": 2300, "Ben": 0}
    expect(watcher.get_by_role("heading", name="Alice wins!")).to_be_visible()
    expect(watcher.get_by_role("row", name="Shut-out")).to_contain_text("500")


def test_a_page_catches_up_after_a_gap_a_reload_and_a_resume(car, open_page):
    car.deal(Alice=["caravan"], then=["tanker", "motorbike"])
    alice = open_page("Alice")
    alice.context.set_offline(True)
    expect(alice.get_by_role("alert")).to_contain_text("Looking for Roadcall")
    car.say("caravan", "mine")
    alice.context.set_offline(False)
    expect(alice.get_by_role("button", name="Tanker")).to_be_visible()
    alice.reload()
    expect(alice.get_by_role("button", name="Tanker")).to_be_visible()
    car.restart()
    car.say("tanker", "mine")
    expect(alice.get_by_role("button", name="Motorbike")).to_be_visible()


def test_a_second_claim_moves_no_button_and_a_settled_one_leaves_a_gap(car, open_page):
    car.deal(Alice=["caravan"], Ben=["tanker"], caller="Mum")
    mum = open_page("Mum")
    car.say("I've got a caravan")
    first, second = (
        mum.get_by_role("button", name=f"Allow {name}", exact=True) for name in ("Alice's caravan", "Ben's tanker")
    )
    place, road = first.bounding_box(), mum.get_by_role("button", name="Motorway").bounding_box()
    car.say("I've got a tanker")
    below = second.bounding_box()
    assert (first.bounding_box(), mum.get_by_role("button", name="Motorway").bounding_box()) == (place, road)
    car.say("allow Alice's caravan")
    first.wait_for(state="detached")
    assert second.bounding_box() == below


def test_a_round_ends_on_its_score_sheet(car, open_page):
    car.start("mille", cards="physical")
    ben = open_page("Ben")
    car.say("green light", "green light", "Alice's on 900", "hundred")
    expect(ben.get_by_role("row", name="Safe Trip")).to_contain_text("300")
    tap(ben, "On to the next round")
    expect(ben.get_by_role("heading", name="Your turn!")).to_be_visible()


def test_back_closes_a_close_up_and_stays_on_the_site(car, open_page):
    car.race(Alice=["gasoline"], Ben=[])
    page = open_page("Alice")
    car.say("talk American")
    tap(page, "Gas")
    expect(page.get_by_role("dialog")).to_be_visible()
    picture = page.request.get(car.invitation.url + page.locator("dialog use").get_attribute("href")).text()
    assert ">Gas" in picture and "Petrol" not in picture
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.get_by_role("heading", name="Your turn!")).to_be_visible()


def test_a_name_with_markup_shows_as_typed(car, open_page):
    car.deal(**{"<b>Al</b>": ["caravan"]})
    page = open_page("<b>Al</b>")
    expect(page.locator("header")).to_contain_text("<b>Al</b>")
    tap(page, "Scores")
    expect(page.get_by_role("heading", name="<b>Al</b>")).to_be_visible()
    assert page.locator("b").count() == 0


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious_on_any_page(car, open_page, scheme):
    faults = []

    def examine(page, shows):
        page.get_by_text(shows).first.wait_for()
        violations = Axe().run(page).response["violations"]
        faults.extend(
            (shows, v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")
        )

    car.deal(Alice=["caravan", "tanker"], Ben=["motorbike"], caller="Mum")
    car.say("motorbike", "mine", "caravan", "I've got a tanker")
    page = open_page(scanned=False, color_scheme=scheme)
    examine(page, "Join the game")
    page.get_by_label("Type the four-digit code").fill(car.invitation.code)
    tap(page, "Join")
    examine(page, "Who are you?")
    tap(page, "Mum")
    examine(page, "must say yes")
    car.agree_as_caller()
    examine(page, "Motorway")
    for button, shows in [
        ("Seats", "Who are you?"),
        ("Alice", "Tap me!"),
        ("Scores", "1 card won"),
    ]:
        tap(page, button)
        examine(page, shows)
    car.race(Cara=["roll", "100"], Ben=[])
    page = open_page("Cara", color_scheme=scheme)
    examine(page, "Your turn!")
    for button, shows in [
        ("Give me a hint", "Your turn!"),
        ("Scores", "Score sheet"),
        ("My cards", "Playable"),
        ("100 miles", "Back to my cards"),
    ]:
        tap(page, button)
        examine(page, shows)
    assert faults == []
