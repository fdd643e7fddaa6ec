// An adapter for `tictacspec conform`. Only the part marked YOUR ENGINE is yours to fill in.
"use strict";

const readline = require("node:readline");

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

function handle(request) {
  if (request.type === "hello") return { protocol: 1, name: NAME, games: GAMES };
  if (request.type !== "play") return { id: request.id, error: "unknown request type" };
  let state = newGame(request.game, request.options);
  const steps = [snapshot(state)];
  for (const move of request.moves) {
    try {
      state = play(state, move);
      steps.push(snapshot(state));
    } catch (thrown) {
      if (!(thrown instanceof Refused)) throw thrown;
      steps.push({ ...snapshot(state), refused: true, reason: thrown.reason });
    }
  }
  return { id: request.id, steps };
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
