// Plays the `undo` vectors on an engine, with no Python. Run it in the folder that holds `vectors`:
//
//     node --test examples/javascript/undo.test.js

"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const test = require("node:test");

// ---- YOUR ENGINE: from here ----
const engine = require("../../docs/play/engine.js");

const GAMES = ["tic-tac-turn", "tictactactic", "qubic", "tic-tac-toe"];

// Says whether your engine plays by these options. This one plays by them all.
const follows = (options) => true;

// Gives an observation of the start, and then one after each move or undo.
function observations({ game, options, moves }) {
  const positions = [engine.start(game, options)];
  const seen = [engine.observe(positions[0])];
  for (const move of moves) {
    if (move === "undo") {
      positions.pop(); // Call your engine's own undo here.
      seen.push(engine.observe(positions.at(-1)));
    } else {
      const { position, refusal } = engine.play(positions.at(-1), move);
      if (!refusal) positions.push(position);
      seen.push(engine.observe(position, refusal));
    }
  }
  return seen;
}
// ---- YOUR ENGINE: to here ----

const REQUIRED = ["board", "status", "to_move", "score"];
const OPTIONAL = ["reason", "hand", "legal", "last_board"];

function compare(game, actual, expected, where) {
  const isBoardIgnored = game === "tictactactic" && expected.status !== "playing";
  const keys = [...REQUIRED, ...OPTIONAL.filter((key) => actual[key] !== undefined)]
    .filter((key) => key in expected)
    .filter((key) => !(isBoardIgnored && ["board", "hand"].includes(key)));
  const compared = (observation) => ({
    where,
    refused: Boolean(observation.refused),
    winner: observation.winner ?? null,
    ...Object.fromEntries(
      keys.map((key) => [key, key === "legal" ? [...observation.legal].sort() : observation[key]]),
    ),
  });
  assert.deepEqual(compared(actual), compared(expected));
}

for (const game of GAMES) {
  test(`undo in ${game}`, () => {
    const lines = fs.readFileSync(`vectors/undo/${game}.jsonl`, "utf8").trim().split("\n");
    const vectors = lines.map((line) => JSON.parse(line)).filter(({ options }) => follows(options));
    assert.ok(vectors.length > 0, "no vector has your engine's options");
    for (const vector of vectors) {
      const seen = observations(vector);
      vector.steps.forEach((expected, step) =>
        compare(game, seen[step], expected, `${vector.id}, step ${step}`),
      );
    }
  });
}
