"""Measure how many broken engines the machines catch, each with its own settings.

    python -m tests.testing.measure                    # the zoo's faults in play, refusals and undo
    python -m tests.testing.measure 'node a.js' ...    # each argument is an adapter's command

An adapter can be in any language. A machine's moves never depend on the engine's answers, so the
games of a run are collected first, and each is then sent whole and checked by the machine.
"""

import argparse
import json
import shlex
import subprocess
import time
from functools import cache
from unittest.mock import patch

from hypothesis.errors import Flaky

from tests.naive.adapter import OPTIONS
from tests.testing.engines import FAULTS_IN_REACH, MACHINES, naive_machine, run
from tictacspec.records.record import record_from_json


def first_line(error):
    return " ".join(str(error).split("\n\n")[0].split())[:150]


def catch_in_the_zoo(fault, seed, all_keys):
    """Return the first words of the report on a fault, or None if the machine passes it."""
    try:
        with patch("tictacspec.testing.base.shrink"):  # to save time
            run(naive_machine(fault.game, fault, all_keys=all_keys), seed)
    except (AssertionError, Flaky) as error:  # Flaky if state outlives a game
        return first_line(error)
    return None


@cache
def games_of_a_run(game, offer_as_json, seed):
    """Return the options and moves of every game that a machine plays on a sound engine."""
    offer, games = json.loads(offer_as_json), []
    sound = naive_machine(game)

    class Collector(MACHINES[game]):
        options, refuses = offer["options"], offer["refuses"]
        observe = sound.observe

        def start(self, options):
            games.append(({name: options[name] for name in offer["options"]}, []))
            sound.start(self, options)

        def play(self, move):
            games[-1][1].append(move)
            return sound.play(self, move)

    def undo(self):
        games[-1][1].append("undo")
        sound.undo(self)

    if "undo" in offer["can"]:
        Collector.undo = undo
    run(Collector, seed)
    return games


def check_replies(game, refuses):
    """Return a function that has a machine check an adapter's observations of one game."""

    class Replies(MACHINES[game]):
        steps = ()

        def start(self, options):
            self.played = 0

        def play(self, move):
            self.played += 1
            return not self.observe().get("refused")

        def undo(self):
            self.played += 1

        def observe(self):
            return self.steps[self.played]

    Replies.refuses = refuses

    def check(options, moves, steps):
        Replies.steps = steps
        return Replies._replay(record_from_json({"game": game, "options": options, "moves": moves}))

    return check


def catch_in_an_adapter(command, seed, readings):
    """Return the first words of the report on an adapter, or None if the machines pass it."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(shlex.split(command), text=True, **pipes) as process:

        def ask(request):
            print(json.dumps(request), file=process.stdin, flush=True)
            replies = (json.loads(line) for line in process.stdout if line.startswith("{"))
            return next(replies, {"error": "the adapter stopped"})

        for game, offer in ask({"type": "hello", "protocol": 1})["games"].items():
            offer = {"options": {}, "refuses": "all", "can": ["play"]} | offer
            listed = list(offer["options"])
            built_in = {name: [value] for name, value in readings if name in OPTIONS[game]}
            offer["options"] = built_in | offer["options"]
            if "play" not in offer["can"]:
                continue
            check = check_replies(game, offer["refuses"])
            for options, moves in games_of_a_run(game, json.dumps(offer), seed):
                chosen = {name: options[name] for name in listed}
                reply = ask(
                    {"type": "play", "id": 1, "game": game, "options": chosen, "moves": moves}
                )
                if "steps" not in reply:
                    return f"{game}: {reply.get('error')}"
                if failure := check(options, moves, reply["steps"]):
                    return f"{game}: {failure.check}: {first_line(failure.error)} {failure.rules}"
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("commands", nargs="*", metavar="COMMAND")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--all-keys", action="store_true", help="the zoo sends optional keys too")
    parser.add_argument(
        "--reading",
        action="append",
        default=[],
        type=lambda text: text.split("=", 1),
        metavar="NAME=VALUE",
        help="a reading that the adapters have built in, if it isn't the default",
    )
    arguments = parser.parse_args()
    engines, caught = arguments.commands or FAULTS_IN_REACH, 0
    for engine in engines:
        began = time.process_time()
        if arguments.commands:
            name, report = engine, catch_in_an_adapter(engine, arguments.seed, arguments.reading)
        else:
            name, report = engine.name, catch_in_the_zoo(engine, arguments.seed, arguments.all_keys)
        caught += report is not None
        verdict = f"caught: {report}" if report else "PASSED"
        print(f"{time.process_time() - began:5.1f} s  {name}: {verdict}", flush=True)
    print(f"Caught {caught} of {len(engines)} ({caught / len(engines):.0%}).")


if __name__ == "__main__":
    main()
