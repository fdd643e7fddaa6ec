"""Broken engines for one test each, and a quick way to judge them."""

from tests.naive import cube, dish, toe
from tests.naive.adapter import make_handler
from tests.zoo.engines import broken_handler
from tests.zoo.fault import Fault
from tests.zoo.judging import THINNEST, judged, two_players_and_default_readings
from tictacspec.conformance.report.as_json import report_data
from tictacspec.conformance.report.as_text import report_text
from tictacspec.conformance.rerun import from_word

CUBE_LINES = "LINES = [[index(*hole) for hole in line] for line in all_lines()]"
ROWS = "ROWS = ACROSS + DOWN + DIAGONALS"

TOE = "tic-tac-toe"
NO_DRAW = {'self.status = "drawn"': "pass"}
PLAYS_ON = {'if self.status != "playing":': 'if self.status == "drawn":'}
ANY_NINTH_MOVE_DRAWS = {"if self.has_row(mark):": "if EMPTY in self.cells and self.has_row(mark):"}
NEVER_CLEARED = {
    "class TicTacToe:": "class TicTacToe:\n    cells = [EMPTY] * 9",
    "self.cells = [EMPTY] * 9": "pass",
}
SEVEN_BALLS = {"7 - self.score[other(player)]": "7"}


def patched(game, *patches, **arguments):
    """A naive engine with these replacements in its source."""
    return broken_handler(*(Fault(game, "", "", patch) for patch in patches), **arguments)


def with_lines(game, missing=(), false=()):
    """A patch that takes lines out of a naive engine's table, and puts others in."""
    places = {"tictactactic": dict(zip(dish.INDENTS, dish.INDENTS, strict=True))}
    places = (places | {"tic-tac-toe": toe.INDENTS}).get(game, cube.HOLES)
    gone, added = (
        [sorted(map(places.get, it.split())) for it in lines] for lines in (missing, false)
    )
    old = CUBE_LINES if places is cube.HOLES else ROWS
    table = old.split()[0]
    return {old: f"{old}\n{table} = [it for it in {table} if sorted(it) not in {gone}] + {added}"}


def changing(change, game="tic-tac-toe", **arguments):
    """A sound engine whose every observation is passed through `change`."""
    handle = make_handler(games=[game], **arguments)

    def changed(request):
        reply = handle(request)
        for step in reply.get("steps", ()):
            change(step)
        return reply

    return changed


def quickly(handler, known=None, **plan):
    defaults = {"cases": 20, "shortened": THINNEST}
    return judged(two_players_and_default_readings(handler), known, **defaults | plan)


def findings(report, kind=None):
    return [it for it in report_data(report)["findings"] if kind in (None, it["kind"])]


def statuses(report):
    [rules] = report_data(report)["rules"].values()
    return {rule: it["status"] for rule, it in rules.items()}


def failed(report):
    return [rule for rule, status in statuses(report).items() if status == "failed"]


def rerun(handler, failure):
    """Do what a failure's Rerun line says."""
    flags = [word.partition("=") for word in failure["rerun"].split()]
    records = [from_word(value) for flag, _, value in flags if flag == "--moves"]
    rules = [value for flag, _, value in flags if flag == "--rule"]
    assert records
    return judged(handler, records=records, only_rules=rules)


def named(report):
    return [failure.rule for failure in report.failures]


def text(report):
    """On one line, so that a test needn't know where it wraps."""
    return " ".join(report_text(report).split())
