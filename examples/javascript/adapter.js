// An adapter for the engine behind the site's play page:
//
//   tictacspec conform -- node examples/javascript/adapter.js
"use strict";

const readline = require("node:readline");
const engine = require("../../docs/play/engine.js");

function hello() {
  const games = Object.entries(engine.OPTIONS).map(([name, options]) => [name, { options }]);
  return { protocol: 1, name: "tictacspec play page", games: Object.fromEntries(games) };
}

function play({ id, game, options, moves }) {
  let position = engine.start(game, options);
  const steps = [engine.observe(position)];
  for (const move of moves) {
    const result = engine.play(position, move);
    position = result.position;
    steps.push(engine.observe(position, result.refusal));
  }
  return { id, steps };
}

function answer(line) {
  let request;
  try {
    request = JSON.parse(line);
    if (request.type === "hello") return hello();
    if (request.type === "play") return play(request);
    throw new Error(`unknown request type ${JSON.stringify(request.type)}`);
  } catch (error) {
    return { id: request?.id, error: error.message };
  }
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(answer(line)));
});
