"""Shared code, phrase files and pages name no game's intent, slot, question or card.

Each file is read as statements, without comments. A game's name that is not plain English, such as "coup" or
"flat-tire", counts wherever it stands. A plain word, such as "stop", counts only as a whole key, and only where the
statement deals in meanings or cards: it mentions them, it has a second key of the same game, or it is in `grammars`.
"""

import ast
import re
import tomllib
from pathlib import Path
from typing import NamedTuple

import pytest

from grammars.games import PHRASES, book_of
from grammars.phrase_files import ordinary_words

ROOT = Path(__file__).parents[3]
SHARED = ("grammars", "voice", "roadcall", "phone/web")
MEANINGS = r"(?i:meanings?|intents?|context|expecting)"
TOPICS = {"meaning", "intent", "slot", "expecting", "card"}
WEB_TOKEN = re.compile(r"""//.*|/\*[\s\S]*?\*/|"(.*?)"|'(.*?)'|`(.*?)`|([\w-]+(?:\.[\w-]+)*)|(\n)""")


class Statement(NamedTuple):
    identifiers: list[str]
    strings: list[str]
    keys: list[str]  # whatever is used as an intent or a slot would be


def declared_in(book):
    intents = book.intents.values()
    return {
        *(label.split()[0] for label in book.intents),
        *book.slots,
        *(name for intent in intents for name in (*intent.slots, *intent.answers)),
        *(card for main in book.face[:1] for card in book.names[main]),
    }


OWN = {game: declared_in(book_of(game)) - declared_in(book_of(None)) for game in PHRASES}


def words_of(text):
    return re.findall("[a-z0-9]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", text).lower())


def keys_in(string):
    """The string itself, and the keys of a label ("play card=stop") or of a template ("{kind}")."""
    label = re.split("[ =,]", string) if re.fullmatch(r"[\w-]+( [\w-]+=[\w,-]+)+", string) else [string]
    slots = re.findall(r"[{:](\w+)(?=[:}])", string)
    return [key.removeprefix("after-") for key in (*label, *slots)]


def python(text):
    tree = ast.parse(text)
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef) and re.fullmatch(MEANINGS, node.name)]
    members = {node for each in classes for node in ast.walk(each)}
    for statement in (node for node in ast.walk(tree) if isinstance(node, ast.stmt)):
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):  # a docstring
            continue
        nodes, found = [statement], Statement([], [], [])
        for node in nodes:
            nodes += (child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.stmt))
            names = [name for field in ("id", "attr", "arg", "name", "module") if (name := getattr(node, field, None))]
            found.identifiers.extend(names)
            match node:
                case ast.Constant(str(string)):
                    found.strings.append(string)
                    found.keys.extend(keys_in(string))
                case ast.Attribute(owner, name) if re.search(f"{MEANINGS}$", ast.unparse(owner)):
                    found.keys.append(name)
                case ast.Call(called, _, keywords) if re.search(r"(Meaning|Context|\.but)$", ast.unparse(called)):
                    found.keys.extend(keyword.arg or "" for keyword in keywords)
                case ast.Name(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()) if node in members:
                    found.keys.extend(names)
        yield found


def toml(text):
    def statements(table, path):
        for key, value in table.items():
            if (*path, key) == ("terms", "share"):  # its keys are percentages, and no cards
                continue
            if isinstance(value, dict):
                yield Statement([], [key], keys_in(key))
                yield from statements(value, (*path, key))
                continue
            values = [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]
            declares = {"intents", "adds", "slots", "parts"} & {*path}  # elsewhere a value is English
            keys = [found for each in values for found in keys_in(each)[0 if declares else 1 :]]
            yield Statement([], [key, *(values if declares else ())], [*keys_in(key), *keys])

    return statements(tomllib.loads(text), ())


def web(text):
    found = Statement([], [], [])
    for *quoted, name, end in WEB_TOKEN.findall(text + "\n"):
        found.identifiers.append(name)
        found.strings.extend([*quoted, *name.split(".")])  # a class in a style sheet is a string in a script
        found.keys.extend([*quoted, *re.findall(rf"{MEANINGS}\.(\w+)", name)])
        if end:
            yield found
            found = Statement([], [], [])


READERS = {".py": python, ".toml": toml, ".js": web, ".ts": web, ".css": web, ".html": web}


def named_in(path, text, own):
    """Those of one game's names that this file uses."""
    coined = {name for name in own if name.isalpha() and name not in ordinary_words()}
    joined = {name for name in own if "-" in name}
    for identifiers, strings, keys in READERS[path.suffix](text):
        yield from coined & {*words_of(" ".join([*identifiers, *strings]))}
        yield from joined & {word for string in strings for word in re.findall(r"[\w-]+", string)}
        used = own & {key.lower().replace("_", "-") if key.isupper() or "_" in key else key for key in keys}
        topics = TOPICS & {word.removesuffix("s") for word in words_of(" ".join(identifiers))} - used
        if (
            topics
            or sum(not key.isdecimal() for key in used) > 1
            or (path.parts[0] == "grammars" and "sentences" not in path.parts)
        ):
            yield from used


def shared_files():
    paths = (path.relative_to(ROOT) for folder in SHARED for path in sorted((ROOT / folder).rglob("*")))
    shared = [path for path in paths if path.suffix in READERS and PHRASES.keys().isdisjoint(path.parts)]
    assert {path.suffix for path in shared} == {*READERS}
    return {path: (ROOT / path).read_text("utf-8") for path in shared}


@pytest.mark.parametrize("game", OWN)
def test_nothing_shared_names_what_a_game_declares(game):
    named = {str(path): {*named_in(path, text, OWN[game])} for path, text in shared_files().items()}
    assert {path: names for path, names in named.items() if names} == {}


def test_only_the_registries_name_the_games():
    def names_a_game(path, text):
        statements = READERS[path.suffix](text)
        return any(OWN.keys() & words_of(" ".join([*each.identifiers, *each.strings])) for each in statements)

    naming = {path.as_posix() for path, text in shared_files().items() if names_a_game(path, text)}
    assert naming == {"grammars/games.py", "roadcall/games/__init__.py"}


@pytest.mark.parametrize(
    ("path", "text", "leaks"),
    [
        ("roadcall/a.py", 'if meaning.intent == "claim": pass', {"claim"}),
        ("roadcall/a.py", "x = Intent.TAKE_BACK", {"take-back"}),
        ("roadcall/a.py", 'x = last_meaning.get("kind") or meaning.digits', {"kind", "digits"}),
        ("roadcall/a.py", "x = Meaning(y, target=z)", {"target"}),
        ("roadcall/a.py", 'x = ["caravan", "tanker"]', {"caravan", "tanker"}),
        ("roadcall/a.py", 'x = card.name == "stop"', {"stop"}),
        ("voice/a.py", 'x = f"{y}/flat-tire.svg"', {"flat-tire"}),
        ("voice/a.py", "def has_campervan(): pass", {"campervan"}),
        ("grammars/meaning.py", "class Meaning:\n def __init__(self, x):\n  self.cones = x", {"cones"}),
        ("grammars/a.py", 'x = {"{kind}", "after-play"}', {"kind", "play"}),
        ("grammars/phrases/a.toml", '[pieces]\n"not when=discard" = "no"', {"discard"}),
        ("grammars/phrases/a.toml", '[intents]\nanswer = { slots = ["border"] }', {"border"}),
        ("grammars/phrases/a.toml", '[phrasings]\nanswer = ["plate {digits}"]', {"digits"}),
        ("grammars/sentences/a.toml", '[refused]\npack-empty = "No cards."', {"pack-empty"}),
        ("phone/web/a.js", 'send({ intent: "swap" });', {"swap"}),
        ("phone/web/a.js", "show(reply.meaning.colour);", {"colour"}),
        ("roadcall/pages/static/a.css", ".hand .speed-limit { color: red; }", {"speed-limit"}),
        # Plain English, which only happens to be a game's word too.
        ("voice/a.py", 'worker.send("stop")\nspeaker.play(sound, level=3)', set()),
        ("roadcall/a.py", '"""A coup."""\nsay(f"Play a card, or stop, {meaning.player}.")  # flat-tire', set()),
        ("roadcall/a.py", 'x = counted(len(cards), "card")', set()),
        ("phone/web/a.js", 'track.stop(); event.target.classList.add("card"); // caravan', set()),
        ("roadcall/pages/static/a.css", ".card { border: 0; }", set()),
    ],
)
def test_the_guard_tells_a_leak_from_plain_english(path, text, leaks):
    assert {name for own in OWN.values() for name in named_in(Path(path), text, own)} == leaks
