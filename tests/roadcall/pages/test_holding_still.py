"""Nothing that can be tapped moves, or changes its meaning, under a finger."""

from playwright.sync_api import expect

BOXES = """() => [...document.querySelectorAll("#page button, nav button")].map((button) => {
  const box = button.getBoundingClientRect();
  return [box.x, box.y, box.width].map(Math.round);
})"""
# The clock is held, so that the tap comes just after the redraw however slow the machine is.
HOLD_THE_CLOCK = "() => { const now = performance.now(); performance.now = () => now; }"


def test_no_view_moves_as_time_passes_and_calls_come_and_go(car, open_page):
    car.deal(Alice=["caravan", "tanker"], caller="Mum")
    pages = [open_page("Alice"), open_page("Mum"), open_page()]
    pages[2].get_by_text("Who are you?").wait_for()
    car.say("motorbike")
    for page in pages:
        expect(page.locator("#said")).to_contain_text("Motorbike")
    before = [page.evaluate(BOXES) for page in pages]
    car.wait(25)
    car.say("caravan")
    for page in pages:
        expect(page.locator("#said")).to_contain_text("Caravan")
    assert [page.evaluate(BOXES) for page in pages] == before


def test_the_pictures_are_in_view_and_stay_put_as_cards_are_picked(car, open_page):
    car.start("spotting", cards="physical")
    page = open_page("Ben", viewport={"width": 360, "height": 640})
    picture = page.locator(".pictures button").first
    place = picture.bounding_box()
    for held in (1, 2, 3):
        picture.press("Enter")
        expect(page.locator(".hand button")).to_have_count(held)
        assert picture.bounding_box() == place
    expect(picture).to_be_in_viewport(ratio=1)


def test_a_tap_on_a_card_that_has_just_replaced_another_does_nothing(car, open_page):
    car.deal(Alice=["caravan"], then=["tanker"])
    page = open_page("Alice")
    page.get_by_role("button", name="Caravan").wait_for()
    page.evaluate(HOLD_THE_CLOCK)
    car.say("caravan", "mine")
    page.get_by_role("button", name="Tanker").tap()
    expect(page.get_by_role("alert")).to_contain_text("just changed")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_the_callers_page_ends_on_the_scores(car, open_page):
    car.deal(Alice=[], caller="Mum")
    mum = open_page("Mum")
    car.say("we're here", "yes")
    expect(mum.get_by_text("0 cards won")).to_be_in_viewport()
    expect(mum.get_by_role("button", name="Motorway")).to_have_count(0)


def test_a_round_that_is_finished_again_shows_its_sheet_again(car, open_page):
    car.start("mille", cards="physical")
    ben = open_page("Ben")
    car.say("green light", "green light", "Alice's on 900", "hundred")
    onwards = ben.get_by_role("button", name="On to the next round")
    onwards.press("Enter")
    car.say("undo")
    expect(ben.locator("#said")).to_contain_text("Undone")
    car.say("hundred")
    expect(onwards).to_be_visible()
