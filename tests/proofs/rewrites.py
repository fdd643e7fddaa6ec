"""Harmless rewrites of the rule code. With all of them made, the theorems must still be proved."""

from tests.proofs.judge import in_the_rules

REWRITES = {
    "any(...) over the lines": in_the_rules(
        "turn/rules.py",
        "bool(mover.pegs.filled_lines(LINES_THROUGH[hole.name]))",
        "any(line <= mover.pegs for line in GRID.lines)",
    ),
    "a generator of refusals": in_the_rules(
        "tactic/rules.py",
        """\
    reasons = [GAME_OVER] if is_over(position) else []
    return reasons + impossibilities(position.round.occupied, shot)
""",
        """\
    return list(each_refusal(position, shot))


def each_refusal(position, shot):
    if is_over(position):
        yield GAME_OVER
    yield from impossibilities(position.round.occupied, shot)
""",
    ),
    "plain ifs in displace": in_the_rules(
        "tactic/rules.py",
        """\
    targets = [target for source, target in shot.displaced if INDENT_NAMED[source] in player.balls]
    staying = player.balls - vacated_indents(shot)
    return Player(
        balls=staying | knocked_into_indents(targets),
        hand=player.hand,
        out=player.out + knocked_out(targets),
    )
""",
        """\
    balls = player.balls - vacated_indents(shot)
    out = player.out
    for source, target in shot.displaced:
        if INDENT_NAMED[source] in player.balls:
            if target == "out":
                out += 1
            else:
                balls = balls.adding(INDENT_NAMED[target])
    return Player(balls, player.hand, out)
""",
    ),
    "a match": in_the_rules(
        "turn/rules.py",
        """\
    if isinstance(move, Rotation):
        return rotate(position, move)
    return place(position, move)
""",
        """\
    match isinstance(move, Rotation):
        case True:
            return rotate(position, move)
        case _:
            return place(position, move)
""",
    ),
    "a dict lookup": in_the_rules(
        "tactic/rules.py",
        """\
    match options.next_starter:
        case "alternate":
            return opponent(starter)
        case "loser":
            return opponent(winner)
        case "winner":
            return winner
        case "same":
            return options.first
""",
        """\
    starters = {
        "alternate": opponent(starter),
        "loser": opponent(winner),
        "winner": winner,
        "same": options.first,
    }
    return starters[options.next_starter]
""",
    ),
    "a renamed function": in_the_rules("turn/rules.py", "end_turn(", "finish_the_move("),
}

# These lemmas run every rewritten line, so `make prove` checks them.
MAIN_LEMMAS = (
    "moves.placing-does-what-the-rules-say",
    "shots.a-whole-shot-does-what-the-rules-say",
)

# These are the other theorems that follow the rewritten functions. `make soak` checks them.
OTHER_THEOREMS = (
    "moves.a-refusal-has-its-ground",
    "moves.turning-does-what-the-rules-say",
    "moves.nothing-follows-the-end",
    "tic-tac-turn.a-reading-matters-only-where-it-is-named",
    "shots.every-form-of-a-shot-is-played-alike",
    "shots.a-refusal-has-its-ground",
    "shots.a-foul-has-its-rule",
    "tictactactic.a-reading-matters-only-where-it-is-named",
)
