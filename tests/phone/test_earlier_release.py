"""What the page of release 77815e1 left in a browser, opened by today's site."""

from pathlib import Path

from benchmarks.phone.browser import PATH, Phone, chromium

SAMPLE = Path(__file__).parents[1] / "roadcall/storage/formats/77815e1"
# The names and shapes are that release's: its games in IndexedDB, and its list of files in the cache.
RESTORE = """async ({ path, files, release }) => {
  const home = `/games${path.slice(0, -1)}`, opening = indexedDB.open(home, 21);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("FILE_DATA"), timestamp = new Date();
    store.createIndex("timestamp", "timestamp");
    for (const [name, bytes] of Object.entries(files)) {
      store.put({ timestamp, mode: 0o100644, contents: Uint8Array.from(bytes) }, `${home}/${name}`);
    }
  };
  await new Promise((done) => (opening.onsuccess = done));
  opening.result.close();
  await (await caches.open(`roadcall ${path}`)).put("stored/current", new Response(release));
}"""


def test_its_game_resumes_can_be_undone_and_plays_on(site, tmp_path):
    files = {path.name: list(path.read_bytes()) for path in (SAMPLE / "phone").iterdir()}
    with chromium(tmp_path / "profile") as context:
        page = context.new_page()
        page.goto(f"{site.url}licences.txt")  # the site's address, without starting Roadcall
        page.evaluate(RESTORE, {"path": PATH, "files": files, "release": (SAMPLE / "release.json").read_text()})
        page.close()

        phone = Phone(context, site)
        # The page loads itself again when it takes up the new release, which would upset a look at Start.
        phone.page.get_by_role("button", name="Start", disabled=False).wait_for()
        phone.start()
        assert "Carry on with spotting" in phone.lines[0]["said"]
        resumed = phone.type("yes")
        assert "First to 20 points" in resumed["said"]
        assert resumed["scores"] == {"Alice": 5, "Ben": 2}
        assert resumed["table"]["hands"] == {
            "Alice": ["grey car seven", "grey car one", "lorry", "white lorry seven"],
            "Ben": ["lorry", "blue car six", "grey car seven", "caravan"],
        }
        assert phone.type("undo")["scores"] == {"Alice": 5, "Ben": 0}
        phone.type("caravan")
        assert phone.type("Ben has got a caravan")["scores"] == {"Alice": 5, "Ben": 3}
