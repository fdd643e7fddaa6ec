"""The schemas work for anyone: one file at a time, with a plain validator, in any language."""

import json
import shutil
import subprocess

import jsonschema
import pytest

from tests.spec import generate
from tests.spec.schemas import FOLDER, references
from tests.tools import ROOT

SCHEMAS = {path.stem: json.loads(path.read_text("utf-8")) for path in FOLDER.glob("*.json")}
SHOT = {"direction": "cw", "travel": 270, "deflected_at": None, "lands": "b2", "displaced": {}}
OPENING = {"board": ".........", "status": "playing", "to_move": 1}
RECORD = {"game": "tic-tac-toe", "options": {}, "moves": []}
PLAY = {"type": "play", "id": 1, **RECORD}
JUDGE = {"type": "judge", "id": 1, "game": "qubic"}

COMPILE_EACH_ARGUMENT = """package main
import ("os"; "regexp")
func main() { for _, pattern := range os.Args[1:] { regexp.MustCompile(pattern) } }
"""


def hello(game, **offer):
    return {"protocol": 1, "name": "mine", "games": {game: offer}}


def shots(*moves):
    return {"game": "tictactactic", "moves": list(moves)}


def values_of(key, data):
    if isinstance(data, dict) and isinstance(data.get(key), str):
        yield data[key]
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from values_of(key, item)


def test_no_generated_file_is_stale():
    stale = [path for path, text in generate.files() if path.read_text("utf-8") != text]
    assert [str(path.relative_to(ROOT)) for path in stale] == [], "run `make pins`"


@pytest.mark.parametrize("name", sorted(SCHEMAS))
def test_a_schema_has_an_id_and_refers_to_nothing_outside_itself(name):
    schema = SCHEMAS[name]
    assert list(values_of("$id", schema)) == [f"urn:tictacspec:schema:{name}"]
    assert all(target.startswith("#/$defs/") for target in values_of("$ref", schema))
    assert references(schema) == schema["$defs"].keys()


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("observation", OPENING | {"key": "9f"}, OPENING | {"key": 159}),
        ("observation", OPENING | {"choice": "b2"}, OPENING | {"choice": 4}),
        ("observation", OPENING | {"choice": SHOT}, OPENING | {"choice": {"lands": "b2"}}),
        ("record", RECORD | {"moves": ["a1", "undo"]}, RECORD | {"moves": ["a1", "redo"]}),
        ("record", shots("copy", SHOT, "back"), shots("b2")),
        (
            "record",
            shots(SHOT | {"displaced": {"a1": "b1", "b1": "out"}}),
            shots(SHOT | {"displaced": {"a1": "a1"}}),
        ),
        (
            "record",
            {"game": "tic-tac-turn", "options": {"players": 4}, "moves": ["1cw"]},
            {"game": "qubic", "options": {"players": 4}, "moves": []},
        ),
        ("request", PLAY | {"moves": ["save", "think", "reset"]}, PLAY | {"moves": ["judge"]}),
        ("request", JUDGE | {"boards": ["1" + "." * 63]}, JUDGE | {"boards": ["." * 9]}),
        ("reply", {"id": 1, "winners": [1, None]}, {"id": 1, "winners": ["x"]}),
        ("reply", {"id": 1, "steps": [OPENING]}, {"id": 1, "steps": [{"board": "........."}]}),
        ("reply", hello("qubic", can=["judge", "copy"]), hello("qubic", can=["back"])),
        (
            "reply",
            hello("tic-tac-turn", options={"ending": ["never"]}),
            hello("tic-tac-turn", options={"ending": ["soon"]}),
        ),
        (
            "vector",
            RECORD | {"id": "a", "rules": ["toe.setup"], "steps": [OPENING]},
            RECORD | {"id": "a", "rules": ["toe.setup"], "steps": [OPENING | {"status": "won"}]},
        ),
    ],
)
def test_a_plain_validator_tells_good_from_bad(name, good, bad):
    jsonschema.validate(good, SCHEMAS[name])
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(bad, SCHEMAS[name])


@pytest.mark.skipif(not shutil.which("go"), reason="Go is not installed")
def test_go_accepts_every_pattern(tmp_path):
    (tmp_path / "main.go").write_text(COMPILE_EACH_ARGUMENT, "utf-8")
    subprocess.run(["go", "build", "-o", "compile.exe", "main.go"], cwd=tmp_path, check=True)

    def accepts(*patterns):
        command = [tmp_path / "compile.exe", *patterns]
        return subprocess.run(command, capture_output=True, check=False).returncode == 0

    assert accepts(*set(values_of("pattern", SCHEMAS)))
    assert not accepts("^(?!a1)[a-c][1-3]$")
