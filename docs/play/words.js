// What the page calls things, and how it tells what happened.
(function (Play) {
  "use strict";
  const { ruleLink } = Play;

  const PEGS = { piece: Play.peg, playerNames: [1, 2, 3, 4].map((player) => `Player ${player}`) };
  const BALLS = { piece: Play.ball, playerNames: ["Black", "White"] };
  const GAMES = {
    "tic-tac-turn": {
      title: "Tic Tac Turn",
      ...PEGS,
      goal: "Place a peg or turn a level. Four in a row wins.",
    },
    tictactactic: {
      title: "tictactactic",
      ...BALLS,
      goal: "A row of three wins a ball. Five balls win the game.",
    },
    qubic: { title: "Qubic", ...PEGS, goal: "Place a peg. Four in a row wins." },
    "tic-tac-toe": { title: "Tic-tac-toe", ...BALLS, goal: "Place a ball. Three in a row wins." },
  };

  const REFUSALS = {
    "game-over": "the game is over",
    occupied: "that place is taken",
    "no-pegs": "there are no pegs left to place, so turn a level",
    "fixed-level": "the base never turns",
    "take-back": "that level can't be turned straight back",
    "no-ball": "there was no ball there to knock",
  };
  const FOULS = {
    "tactic.foul.no-indent": "it reached no indent",
    "tactic.foul.short": "short of half way",
    "tactic.foul.halfway": "exactly half way",
    "tactic.deflector.early": "deflected too soon",
  };
  const REPLAYS = {
    "tactic.row.both": "rows of both colours",
    "tactic.round.full": "a full board",
    "tactic.round.out-of-balls": "no balls left",
  };
  const WAYS = { cw: "clockwise", ccw: "anticlockwise" };

  const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
  const nameOf = (position, player) => GAMES[position.game].playerNames[player - 1];
  const foulLink = (rule) => ruleLink(rule, FOULS[rule]);
  const tellKnocks = (displaced) =>
    Object.entries(displaced)
      .map(([from, to]) => (to === "out" ? `${from} out` : `${from} to ${to}`))
      .join(", ");

  function headline(position) {
    if (position.status === "drawn") return "The game is drawn";
    if (position.status === "won") return `${nameOf(position, position.winner)} wins`;
    return `${nameOf(position, position.toMove)} to ${position.score ? "shoot" : "move"}`;
  }

  const standing = (position) =>
    headline(position) + (position.score ? `, score ${position.score.join("–")}` : "");
  const moveName = (number, move) => `Move ${number} (${Play.writeMove(move)})`;
  const stopped = (text) => (/[.?]$/.test(text) ? text : `${text}.`);
  const sentence = (text) => stopped(text[0].toUpperCase() + text.slice(1));

  // The rest give a list of strings and links.

  // The reader's messages end with a rule's id in brackets, where a rule is the cause.
  function tellFailure(what, message) {
    const [, cause, rule] = /^(.*) \[([a-z.-]+)\]$/s.exec(message) ?? [];
    if (!Object.hasOwn(Play.RULES, rule)) return [stopped(`${what} can't be opened: ${message}`)];
    return [`${what} can't be opened: ${cause}. See `, ruleLink(rule), "."];
  }

  const tellRefusal = (what, { reason, rule }) => [
    `${what} is refused: ${REFUSALS[reason]}. See `,
    ruleLink(rule),
    ".",
  ];

  function tellRound(position) {
    const { winner, balls, rule } = position.lastRound;
    if (!winner) return ["The round is replayed: ", ruleLink(rule, REPLAYS[rule]), "."];
    return [
      `${nameOf(position, winner)} won the round and `,
      ruleLink(rule, count(balls, "ball")),
      ".",
    ];
  }

  function tellShot(before, shot, after) {
    const did =
      { miss: "missed", off: "shot off the board" }[shot.lands] ?? `landed in ${shot.lands}`;
    const knocks = tellKnocks(shot.displaced);
    const told = [`${nameOf(before, before.toMove)} ${did}${knocks && `, knocking ${knocks}`}. `];
    const foul = TicTac.foulRule(shot, before.options);
    const isInIndent = TicTac.INDENTS.includes(shot.lands);
    if (foul) told.push("Foul: ", foulLink(foul), isInIndent ? ", so it is removed. " : ". ");
    if (foul && knocks && before.options.foul_displacement === "restored") {
      told.push(ruleLink("tactic.foul.displacement", "The balls go back"), ". ");
    }
    return after.lastRound === before.lastRound ? told : [...told, ...tellRound(after)];
  }

  function tellEnding({ board, lines, rule }) {
    const places = board.length === TicTac.HOLES.length ? TicTac.HOLES : TicTac.INDENTS;
    const told = lines.map((line) => ` Line: ${line.map((i) => places[i]).join(" ")}.`);
    return [...told, " See ", ruleLink(rule), "."];
  }

  // One attempt at a move: { before, move, position, refusal }.
  function tellStep({ before, move, position, refusal }) {
    if (refusal) return tellRefusal(typeof move === "string" ? move : "The shot", refusal);
    if (typeof move !== "string") return tellShot(before, move, position);
    const way = WAYS[move.slice(1)];
    const did = way ? `turned level ${move[0]} ${way}` : `played ${move}`;
    const told = `${nameOf(before, before.toMove)} ${did}.`;
    return position.status === "playing" ? [told] : [told, ...tellEnding(position)];
  }

  // Before any move: the aim, unless the game starts from a position in which it is already over.
  const tellOpening = (position) =>
    position.status === "playing" ? [GAMES[position.game].goal] : tellEnding(position);

  Object.assign(Play, { GAMES, WAYS, count, nameOf, foulLink, headline, standing, moveName });
  Object.assign(Play, { sentence, tellKnocks, tellRound, tellStep, tellOpening });
  Object.assign(Play, { tellFailure, tellRefusal });
})(Play);
