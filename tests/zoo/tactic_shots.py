"""Mistakes in shots, fouls and displacement in tictactactic, as patches to tests/naive/dish.py."""

from tests.zoo.fault import table

REFUSE = "if reasons:"
SPEND = "self.hand[shooter] -= 1"
JUDGE = "self.judge(shooter)"
SHORT = "if travel < 180:"
READ_SHOT = 'shot["travel"], shot["deflected_at"]'
EARLY = "deflected_at is not None and deflected_at < 180"
RESTORED = 'foul and self.options["foul_displacement"] == "restored"'
ARRIVE = "self.balls[target] = lifted[source]"
LIFT = "lifted = {source: self.balls.pop(source) for source in displaced}"
NO_BALL = "any(source not in self.balls for source in displaced)"
CROWDED = "len(set(at_rest)) < len(at_rest)"

FAULTS = table(
    "tictactactic",
    {
        "tactic.setup.balls": {
            "eight balls each": {"{player: 7 -": "{player: 8 -"},
            "six balls each": {"{player: 7 -": "{player: 6 -"},
            "a foul spends no ball": {SPEND: "self.hand[shooter] -= not foul"},
        },
        "tactic.setup.first": {
            "Black always starts": {'start_round(options["first"])': "start_round(1)"},
        },
        "tactic.shot.turns": {
            "a foul is shot again": {
                JUDGE: (
                    "hand = self.hand\n"
                    f"{JUDGE}\n"
                    "if foul and hand is self.hand and hand[shooter]:\n"
                    "    self.to_move = shooter"
                )
            },
        },
        "tactic.shot.lands": {
            "travel is taken modulo 360": {READ_SHOT: 'shot["travel"] % 360, shot["deflected_at"]'},
            "more than two laps is a foul": {SHORT: "if not 180 <= travel <= 720:"},
            "travel overflows 16 signed bits": {SHORT: "if travel < 180 or travel > 32767:"},
            "181 degrees is short": {SHORT: "if travel < 180 or travel == 181:"},
        },
        "tactic.shot.direction": {
            "anticlockwise travel is measured clockwise": {
                SHORT: f'if shot["direction"] == "ccw":\n    travel = 360 - travel\n{SHORT}'
            },
            "anticlockwise shots are never short": {
                SHORT: 'if travel < 180 and shot["direction"] == "cw":'
            },
        },
        "tactic.deflector.optional": {
            "any deflection is a foul": {EARLY: "deflected_at is not None"},
            "a deflection at 180 is a foul": {"deflected_at < 180": "deflected_at <= 180"},
            "the deflection is taken modulo 360": {
                "deflected_at < 180": "deflected_at % 360 < 180"
            },
        },
        "tactic.deflector.anew": {
            "the deflector can't move during a round": {
                "self.balls = {}": "self.balls = {}\nself.deflectors = {}",
                "return " + EARLY: (
                    "if deflected_at is None:\n"
                    "    return False\n"
                    "stands_at = self.deflectors.setdefault(self.to_move, deflected_at)\n"
                    "return deflected_at < 180 or deflected_at != stands_at"
                ),
            },
        },
        "tactic.deflector.early": {
            "the deflector is ignored": {EARLY: "False"},
            "a deflection at 0 is taken for none": {
                EARLY: "bool(deflected_at) and deflected_at < 180"
            },
            "a deflection at 179 is fair": {"deflected_at < 180": "deflected_at < 179"},
            "a full lap makes up for an early deflection": {EARLY: EARLY + " and travel < 360"},
        },
        "tactic.shot.impossible": {
            "a ball may land on another": {'at_rest.append(shot["lands"])': "pass"},
            "a foul ball may land on another": {
                'if shot["lands"] in INDENTS:': "if not self.is_foul(shot):"
            },
            "a displacement from an empty indent is ignored": {
                NO_BALL: "False",
                'self.displace(shot["displaced"])': (
                    'self.displace({a: b for a, b in shot["displaced"].items() if a in self.balls})'
                ),
            },
            "two balls may be knocked into one indent": {
                "in displaced.values() if": "in set(displaced.values()) if"
            },
            "a foul that will be undone isn't checked": {
                REFUSE: (
                    "undone = self.is_foul(shot) "
                    'and self.options["foul_displacement"] == "restored"\n'
                    "if reasons and (self.winner or not undone):"
                )
            },
        },
        "tactic.shot.refused": {
            "a refused shot spends a ball": {
                REFUSE: (
                    "if reasons and self.hand[self.to_move] > 1:\n"
                    "    self.hand[self.to_move] -= 1\n"
                    f"{REFUSE}"
                )
            },
            "a refused shot passes the turn": {
                REFUSE: (
                    "if reasons and self.hand[other(self.to_move)]:\n"
                    "    self.to_move = other(self.to_move)\n"
                    f"{REFUSE}"
                )
            },
            "a refused shot leaves balls lifted": {
                REFUSE: REFUSE
                + '\n    for source in shot["displaced"]:\n        self.balls.pop(source, None)'
            },
        },
        "tactic.foul.no-indent": {
            "a ball that leaves the board is shot again": {
                SPEND: 'self.hand[shooter] -= shot["lands"] != "off"'
            },
            "a ball that leaves the board is won by the opponent": {
                SPEND: SPEND
                + (
                    "\n"
                    'if shot["lands"] == "off" and self.score[other(shooter)] < 4:\n'
                    "    self.score[other(shooter)] += 1"
                )
            },
        },
        "tactic.foul.short": {
            "no shot is too short": {SHORT: "if travel < 0:"},
            "179 degrees is far enough": {SHORT: "if travel < 179:"},
            "a travel of 0 is taken for the default": {
                READ_SHOT: 'shot["travel"] or 270, shot["deflected_at"]'
            },
        },
        "tactic.foul.halfway": {
            "exactly half way is always a foul": {
                ' and self.options["halfway"] == "more-than"': ""
            },
            "exactly half way is fair off the deflector": {
                "if travel == 180 and": "if travel == 180 and deflected_at is None and"
            },
        },
        "tactic.foul.displacement": {
            "a foul's damage always stands": {RESTORED: "False"},
            "a miss never displaces anything": {
                RESTORED: f'shot["lands"] == "miss" or ({RESTORED})'
            },
            "an early deflection's damage isn't undone": {
                RESTORED: RESTORED + ' and shot["deflected_at"] is None'
            },
            "balls knocked out aren't restored": {
                "if not foul:": (
                    f"if {RESTORED}:\n"
                    f'    self.displace({{a: b for a, b in shot["displaced"].items() '
                    'if b == "out"})\n'
                    "if not foul:"
                )
            },
            "undoing a foul gives the ball back": {
                SPEND: f'self.hand[shooter] -= not ({RESTORED} and shot["displaced"])'
            },
        },
        "tactic.displace.lands": {
            "a displaced ball takes the shooter's colour": {
                ARRIVE: "self.balls[target] = self.to_move"
            },
            "the shooter's own displaced balls are lost": {
                ARRIVE: "if lifted[source] != self.to_move:\n    " + ARRIVE
            },
            "a ball knocked into a1 is lost": {
                'if target != "out":': 'if target != "out" and INDENTS.index(target):'
            },
        },
        "tactic.displace.out": {
            "a ball knocked out goes back to its hand": {
                'if target != "out":': (
                    'if target == "out":\n    self.hand[lifted[source]] += 1\nelse:'
                )
            },
            "a ball knocked out stays out in later rounds": {
                "self.winner = None": "self.winner = None\nself.gone = {1: 0, 2: 0}",
                'if target != "out":': (
                    'if target == "out":\n    self.gone[lifted[source]] = 1\nelse:'
                ),
                "{player: 7 -": "{player: 7 - self.gone[player] -",
            },
            "only one ball a shot can be knocked out": {
                'if target != "out":': (
                    'if target == "out" '
                    'and "out" in list(displaced.values())[: list(displaced).index(source)]:\n'
                    "    target = source\n"
                    'if target != "out":'
                )
            },
        },
        "tactic.displace.chains": {
            "balls are moved one by one": {
                LIFT: "lifted = {}",
                'if target != "out":': (
                    'lifted[source] = self.balls.pop(source)\nif target != "out":'
                ),
            },
            "a ball can't be knocked to where another left": {
                CROWDED: CROWDED + " or any(target in displaced for target in displaced.values())"
            },
            "two balls can't swap": {
                CROWDED: CROWDED + " or any(displaced.get(b) == a for a, b in displaced.items())"
            },
            "only the first three displacements are read": {
                'self.displace(shot["displaced"])': (
                    'self.displace(dict(list(shot["displaced"].items())[:3]))'
                )
            },
        },
    },
)
