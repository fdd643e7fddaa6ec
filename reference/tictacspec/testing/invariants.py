"""What the machines check after each move. Each function raises `Violation` if its check fails."""

from tictacspec.games.core import Game
from tictacspec.testing.comparison import Comparison, Violation, describe, differences

BALLS = 7
PEGS = 16

# The rules that decide an ending, for when an engine reports one and the reference sees none.
_RULES_OF_STATUS = {
    "tic-tac-turn": {"won": "turn.win.four", "drawn": "turn.end.draw"},
    "qubic": {"won": "turn.win.four", "drawn": "qubic.draw"},
    "tic-tac-toe": {"won": "toe.win", "drawn": "toe.draw"},
    "tictactactic": {"won": "tactic.game.five", "drawn": "tactic.round.replay"},
}
_RULE_OF_REFUSALS = {
    "tic-tac-turn": "turn.move.refused",
    "qubic": "turn.move.refused",
    "tic-tac-toe": "toe.refused",
    "tictactactic": "tactic.shot.refused",
}


def nothing_follows_the_end(game: Game, latest: Comparison) -> None:
    if latest.position_before.outcome and latest.step.refusals:
        problems = ["the engine accepted a move after the end"] if latest.accepted else []
        if problems := problems + _changes(game, latest):
            raise Violation(problems, [latest.step.refusals[0].rule])


def a_refusal_changes_nothing(game: Game, latest: Comparison) -> None:
    if not latest.accepted and (changes := _changes(game, latest)):
        raise Violation(changes, [_RULE_OF_REFUSALS[game.name]])


def _changes(game: Game, latest: Comparison) -> list[str]:
    before, after = latest.before, latest.after
    # An optional key may come and go.
    keys = [key for key in differences(game, before, after) if key in before]
    return describe(game, keys, before, after)


def a_rotation_moves_one_level(latest: Comparison) -> None:
    if not (latest.both_accepted and str(latest.move).endswith("cw")):
        return
    turned = int(str(latest.move)[0])
    for level in (1, 2, 3, 4):
        holes = slice(16 * (level - 1), 16 * level)
        if level != turned and latest.before["board"][holes] != latest.after["board"][holes]:
            problem = f"turning level {turned} changed level {level}"
            raise Violation([problem], ["turn.rotate.one-level"])


def pieces_are_conserved(latest: Comparison) -> None:
    """Check that a placement adds one piece of the mover's, and that nothing else adds or takes."""
    board = latest.after["board"]
    for player in range(1, len(latest.position_before.hand) + 1):
        count = board.count(str(player))
        if latest.both_accepted:
            is_placing = not str(latest.move).endswith("cw")
            placed = is_placing and player == latest.position_before.to_move
            due = latest.before["board"].count(str(player)) + placed
            if count != due:
                problem = f"player {player} has {count} on the board, and should have {due}"
                raise Violation([problem], latest.step.rules)
        if "hand" in latest.after and (tray := latest.after["hand"][player - 1]) != PEGS - count:
            problem = f"player {player} has {count} on the board and {tray} in the tray, not {PEGS}"
            raise Violation([f"{problem} in all"], ["turn.setup.pegs"])


def balls_are_conserved(latest: Comparison) -> None:
    """Check that a round starts with every ball not yet lost, and that no ball comes or goes.

    No observation shows the balls that are out of play, so the shot says how many may have left.
    """
    seen, step = latest.after, latest.step
    if seen["status"] != "playing" or step.position.outcome:
        return
    is_empty = not seen["board"].strip(".")
    if is_empty and (step.last_board or not latest.before):
        _check_new_round(latest)
    elif latest.both_accepted and not step.last_board:
        # An empty board could also mean that the engine has ended the round, by mistake.
        has_fewer_in_hand = sum(seen.get("hand", [])) < sum(latest.before.get("hand", []))
        if not is_empty or has_fewer_in_hand:
            _check_shot(latest)


def _check_new_round(latest: Comparison) -> None:
    for player, hand in enumerate(latest.after.get("hand", []), 1):
        lost = latest.after["score"][2 - player]
        if hand + lost != BALLS:
            problem = f"player {player} has {hand} in hand and has lost {lost}, not {BALLS} in all"
            raise Violation([problem], ["tactic.setup.balls", "tactic.round.balls-won"])


def _check_shot(latest: Comparison) -> None:
    before, after, shot = latest.before, latest.after, latest.move
    assert shot is not None
    knocked_out = [source for source, target in shot.displaced if target == "out"]
    owners = [latest.position_before.owner(indent) for indent in knocked_out]
    for player in (1, 2):
        shot_by_player = player == latest.position_before.to_move
        had, has = before["board"].count(str(player)), after["board"].count(str(player))
        if not had - owners.count(player) <= has <= had + shot_by_player:
            problem = f"player {player}'s balls on the board went from {had} to {has}"
            raise Violation([problem], ["tactic.setup.balls", *latest.step.rules])
        if "hand" in before and "hand" in after:
            had, has = before["hand"][player - 1], after["hand"][player - 1]
            if has != had - shot_by_player:
                problem = f"player {player} had {had} in hand, and has {has}"
                raise Violation([problem], ["tactic.setup.balls", *latest.step.rules])


def a_tie_replays_the_round(game: Game, latest: Comparison) -> None:
    """Check that a tie leaves the score, clears the board, and gives the balls back."""
    step = latest.step
    is_tie = step.last_board is not None and step.position.score == latest.position_before.score
    if latest.both_accepted and is_tie:
        keys = differences(game, latest.expected, latest.after)
        if set(keys) - {"last_board"}:
            raise Violation(describe(game, keys, latest.expected, latest.after), step.rules)


def agrees_with_the_reference(game: Game, latest: Comparison) -> None:
    """Check that the engine takes exactly the legal moves, and that all that it shows is right."""
    step = latest.step
    if latest.accepted and step.refusals:
        refusal = step.refusals[0]
        raise Violation([f"the engine accepted an illegal move: {refusal.why}"], [refusal.rule])
    if not latest.accepted and not step.refusals:
        raise Violation(["the engine refused a legal move"], step.rules)
    if keys := differences(game, latest.expected, latest.after):
        if "legal" in keys and len(keys) > 1:
            keys.remove("legal")  # the list follows from whatever else is wrong
        problems = describe(game, keys, latest.expected, latest.after)
        raise Violation(problems, _rules_in_dispute(game, latest, keys) or ["protocol.observation"])


def _rules_in_dispute(game: Game, latest: Comparison, keys: list[str]) -> list[str]:
    """Return the rules that decide the right values of the keys that are wrong."""
    step, seen = latest.step, latest.after
    if keys == ["legal"]:
        for move in game.moves:
            if (move in seen["legal"]) != (move in latest.expected["legal"]):
                return list(game.explain(step.position, move).rules)
        return []
    rules = list(step.rules)
    if "status" in keys and seen["status"] != "playing":
        rules.append(_RULES_OF_STATUS[game.name][seen["status"]])
    if "score" in keys and latest.both_accepted and not step.last_board:
        rules.append("tactic.row.eight")  # the engine has scored where there is no row
    return rules
