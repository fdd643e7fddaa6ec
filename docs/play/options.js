// The words for each game's options. `make pins` writes this file from games/.
(globalThis.Play ??= {}).OPTION_WORDS = {
  "tic-tac-turn": {
    "players": {
      "title": "Players",
      "rule": "turn.setup.players",
      "isRuling": false,
      "choices": [[2, "2"], [3, "3"], [4, "4"]]
    },
    "simultaneous": {
      "title": "Lines for several players",
      "rule": "turn.win.simultaneous",
      "isRuling": true,
      "choices": [["turn-order", "Turn order decides"], ["draw", "A draw"]]
    },
    "take_back": {
      "title": "Turning a level back",
      "rule": "turn.rotate.take-back",
      "isRuling": true,
      "choices": [["allowed", "Allowed"], ["forbidden", "Forbidden"]]
    },
    "ending": {
      "title": "Draws",
      "rule": "turn.end.draw",
      "isRuling": true,
      "choices": [["24-rotations", "24 rotations"], ["last-peg", "Last peg"], ["never", "Never"]]
    }
  },
  "tictactactic": {
    "first": {
      "title": "Who shoots first",
      "rule": "tactic.setup.first",
      "isRuling": false,
      "choices": [[1, "Black"], [2, "White"]]
    },
    "halfway": {
      "title": "Exactly half way",
      "rule": "tactic.foul.halfway",
      "isRuling": true,
      "choices": [["more-than", "Foul"], ["at-least", "Fair"]]
    },
    "foul_displacement": {
      "title": "Balls moved by a foul",
      "rule": "tactic.foul.displacement",
      "isRuling": true,
      "choices": [["stands", "Stay"], ["restored", "Go back"]]
    },
    "both_rows": {
      "title": "Rows of both colours",
      "rule": "tactic.row.both",
      "isRuling": true,
      "choices": [["shooter", "Shooter wins"], ["replay", "Replay"]]
    },
    "extra_rows": {
      "title": "Three rows or more",
      "rule": "tactic.row.extra",
      "isRuling": true,
      "choices": [["two", "Two balls"], ["per-row", "A ball a row"]]
    },
    "next_starter": {
      "title": "Who starts the next round",
      "rule": "tactic.round.next-starter",
      "isRuling": true,
      "choices": [
        ["alternate", "Alternate"],
        ["loser", "Loser"],
        ["winner", "Winner"],
        ["same", "Same player"]
      ]
    },
    "full_board": {
      "title": "A full board with balls in hand",
      "rule": "tactic.round.full-early",
      "isRuling": true,
      "choices": [["replay", "Replay"], ["play-on", "Play on"]]
    },
    "replay_starter": {
      "title": "Who starts a replay",
      "rule": "tactic.round.replay",
      "isRuling": true,
      "choices": [["same", "Same player"], ["other", "Other player"]]
    },
    "final_score": {
      "title": "A score past five",
      "rule": "tactic.game.past-five",
      "isRuling": true,
      "choices": [["actual", "Counts"], ["five", "Stops at five"]]
    }
  },
  "qubic": {},
  "tic-tac-toe": {}
};
