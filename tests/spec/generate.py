"""`make pins`: write whatever repeats the games' options, so that they are typed only once."""

import json
import re

from tests.spec import schemas
from tests.tools import ROOT
from tictacspec.games import GAMES
from tictacspec.records import spec_text

OPTIONS_HEADING = "| Option | Values, the default first | Rule |\n| --- | --- | --- |\n"


def options_table(game):
    rows = []
    for name, option in game.options.items():
        kind = "" if option.is_ruling else " (set-up)"
        values = ", ".join(f"`{value}`" for value in option.values)
        title = spec_text.rules()[option.rule].title
        rows.append(f"| `{name}`{kind} | {values} | [{title}](#{option.rule}) |\n")
    return OPTIONS_HEADING + "".join(rows)


def labels_script():
    labels = {
        game.name: {
            name: {
                "title": option.title,
                "rule": option.rule,
                "isRuling": option.is_ruling,
                "choices": list(zip(option.values, option.labels, strict=True)),
            }
            for name, option in game.options.items()
        }
        for game in GAMES.values()
    }
    heading = "// The words for each game's options. `make pins` writes this file from games/.\n"
    data = schemas.laid_out(json.loads(json.dumps(labels)), "", "")
    return f"{heading}(globalThis.Play ??= {{}}).OPTION_WORDS = {data};\n"


def files():
    """Each file that is generated in whole or in part, and the text that it should have."""
    for path in sorted(schemas.FOLDER.glob("*.json")):
        yield path, schemas.to_text(schemas.completed(json.loads(path.read_text("utf-8"))))
    for game in GAMES.values():
        if game.options:
            path = ROOT / "spec" / f"{game.name}.md"
            table = re.escape(OPTIONS_HEADING) + r"(?:\|.*\n)*"
            before, after = re.split(table, path.read_text("utf-8"))
            yield path, before + options_table(game) + after
    yield ROOT / "docs/play/options.js", labels_script()


if __name__ == "__main__":
    for path, text in list(files()):
        path.write_text(text, "utf-8", newline="\n")
