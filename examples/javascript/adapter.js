// An adapter for `tictacspec conform`. Only the part marked YOUR ENGINE is yours to fill in.

"use strict";

const readline = require("node:readline");

const on = {};

// ---- YOUR ENGINE: from here ----
const engine = require("../../docs/play/engine.js");

const NAME = "the play page's engine";
const GAMES = Object.fromEntries(
  Object.entries(engine.OPTIONS).map(([game, options]) => [game, { options }]),
);

function newGame(game, options) {
  return engine.start(game, options);
}

function play(state, move) {
  const { position, refusal } = engine.play(state, move);
  if (refusal) throw new Refused(refusal.reason);
  return position;
}

function observe(state) {
  return engine.observe(state);
}

// ---- YOUR ENGINE: to here ----

// The move is illegal. The protocol's reason, such as "occupied", may be the argument.
class Refused {
  constructor(reason) {
    this.reason = reason;
  }
}

// Arrays are copied, as the engine may go on to change its own.
function snapshot(state) {
  const seen = { ...observe(state) };
  for (const key in seen) if (Array.isArray(seen[key])) seen[key] = [...seen[key]];
  return seen;
}

function playThrough(request) {
  let state = newGame(request.game, request.options);
  let original = state;
  const steps = [snapshot(state)];
  for (const move of request.moves) {
    let more;
    if (move === "copy") [original, state] = [state, on.copy(state)];
    else if (move === "back") state = original;
    else if (move === "think") more = { choice: on.think(state) };
    else if (move === "undo" || move === "save" || move === "reset") state = on[move](state);
    else {
      try {
        state = play(state, move);
      } catch (thrown) {
        if (!(thrown instanceof Refused)) throw thrown;
        more = { refused: true, reason: thrown.reason };
      }
    }
    steps.push(Object.assign(snapshot(state), more));
  }
  return steps;
}

function handle(request) {
  const { type, id, game } = request;
  if (type === "hello") {
    const can = ["play", ...Object.keys(on)];
    const games = Object.entries(GAMES).map(([name, offer]) => [name, { can, ...offer }]);
    return { protocol: 1, name: NAME, games: Object.fromEntries(games) };
  }
  if (type === "play") return { id, steps: playThrough(request) };
  if (type === "judge" && on.judge) {
    return { id, winners: request.boards.map((board) => on.judge(game, board)) };
  }
  return { id, error: "unknown request type" };
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  try {
    console.log(JSON.stringify(handle(request)));
  } catch (error) {
    console.error(error);
    console.log(JSON.stringify({ id: request.id, error: String(error) }));
  }
});
