// Plays the vectors on the scorekeeper. It needs only Node. Run it in the folder that holds
// `vectors`, or set VECTORS to that folder's path:
//
//     node --test examples/scorekeeper/scorekeeper.test.js
"use strict";

const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { test } = require("node:test");

const { Scorekeeper } = require("./scorekeeper.js");

// A vector names the options that it depends on. These are the values that the scorekeeper follows.
const OPTIONS = {
  first: [1, 2],
  halfway: ["more-than", "at-least"], // each shot says whether it is a foul
  foul_displacement: ["stands"],
  both_rows: ["shooter"],
  extra_rows: ["two"],
  next_starter: ["alternate"],
  full_board: ["replay"],
  replay_starter: ["same"],
  final_score: ["actual"],
};

const file = join(process.env.VECTORS ?? "vectors", "tictactactic.jsonl");
const vectors = readFileSync(file, "utf8").trim().split("\n").map(JSON.parse).filter(isFollowed);

function isFollowed({ options }) {
  return Object.entries(options).every(([name, value]) => OPTIONS[name]?.includes(value));
}

function check(game, refused, step, where) {
  assert.equal(refused, step.refused ?? false, `${where}: refused`);
  assert.deepEqual([game.score[1], game.score[2]], step.score, `${where}: score`);
  assert.equal(game.winner, step.winner ?? null, `${where}: winner`);
  if (game.winner) return; // the board and the hands mean nothing now
  assert.equal(game.board(), step.board, `${where}: board`);
  assert.equal(game.shooter, step.to_move, `${where}: to_move`);
  assert.deepEqual([game.hand[1], game.hand[2]], step.hand, `${where}: hand`);
}

test(`the scorekeeper follows ${vectors.length} vectors`, () => {
  assert.ok(vectors.length > 0, `${file} has no vector for these readings`);
  for (const { id, options, moves, steps } of vectors) {
    const game = new Scorekeeper(options.first);
    check(game, false, steps[0], `${id}, at the opening`);
    moves.forEach((shot, at) => check(game, !game.shoot(shot), steps[at + 1], `${id}, shot ${at + 1}`));
  }
});
