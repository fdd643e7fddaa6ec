// The four games, written from the specification alone. Rule ids are in brackets or quotes.
//
//   const opening = TicTac.start("tic-tac-turn", { players: 3 });
//   const { position, refusal } = TicTac.play(opening, "2b3");
//   TicTac.observe(position);
//
// A position is never changed, so keeping the old ones is all that undo needs. Its `lines` are the
// lines that ended the game, as board indexes, and its `rule` says why it ended.
// Moves must be well-formed [notation.move].
// A page gets the global `TicTac`; Node gets the same object from `require`.
(function () {
  "use strict";

  const range = (count) => Array.from({ length: count }, (_, index) => index);
  const emptyBoard = (places) => ".".repeat(places.length);
  const put = (board, index, mark) => board.slice(0, index) + mark + board.slice(index + 1);
  const spend = (hand, player) => hand.map((count, seat) => count - (seat + 1 === player ? 1 : 0));
  const refuse = (reason, rule) => ({ reason, rule });
  const won = (winner, rule) => ({ status: "won", winner, rule });
  const shown = (value) => String(JSON.stringify(value)).slice(0, 62);
  const drawn = (rule) => ({ status: "drawn", rule });

  // Names in the order of the board [protocol.board].
  const HOLES = range(64).map((i) => `${(i >> 4) + 1}${"abcd"[i % 4]}${((i >> 2) % 4) + 1}`);
  const INDENTS = range(9).map((i) => `${"abc"[i % 3]}${Math.floor(i / 3) + 1}`);
  const ROTATIONS = [1, 2, 3, 4].flatMap((level) => [`${level}cw`, `${level}ccw`]);
  const INDEX = new Map([HOLES, INDENTS].flatMap((names) => names.map((name, i) => [name, i])));

  // Along a straight line each coordinate stays put, rises or falls, and not all stay put.
  function straightLines(side, dimensions) {
    const rising = range(side);
    const courses = [...rising.map((at) => rising.map(() => at)), rising, [...rising].reverse()];
    let lines = [rising.map(() => 0)];
    for (let axis = 0; axis < dimensions; axis++) {
      lines = lines.flatMap((line) => courses.map((c) => line.map((at, k) => at * side + c[k])));
    }
    return lines.filter((line) => line[0] < line[1]);
  }
  const FOURS = straightLines(4, 3); // [turn.win.four]
  const THREES = straightLines(3, 2); // [tactic.row.eight] [toe.win]

  const completed = (lines, board) =>
    lines.filter(
      (line) => board[line[0]] !== "." && line.every((i) => board[i] === board[line[0]]),
    );
  const ownedBy = (lines, board, player) => lines.filter(([i]) => Number(board[i]) === player);

  // Qubic and tic-tac-toe: fill places in turn until there is a line or no room.
  function classic(places, lines, rules) {
    return {
      options: {},
      places,
      keys: [],
      resume: (_, given) => resumeClassic(given, lines, rules),
      moves: places,
      opening: () => ({ board: emptyBoard(places), toMove: 1 }),
      overRule: rules.over,
      check: ({ board }, move) => board[INDEX.get(move)] !== "." && refuse("occupied", rules.taken),
      settle(before, move) {
        const board = put(before.board, INDEX.get(move), before.toMove);
        const made = completed(lines, board);
        const after = { board, lastMove: move, lines: made };
        // [qubic.line-first] [toe.row-first]
        if (made.length) return { ...after, ...won(before.toMove, rules.win) };
        if (!board.includes(".")) return { ...after, ...drawn(rules.draw) };
        return { ...after, toMove: 3 - before.toMove };
      },
    };
  }

  // Tic Tac Turn

  const isRotation = (move) => move.endsWith("cw");
  const opposite = (rotation) => rotation[0] + (rotation.endsWith("ccw") ? "cw" : "ccw");

  // [turn.rotate.quarter] [turn.rotate.one-level]
  function rotate(board, rotation) {
    const first = 16 * (rotation[0] - 1);
    const turned = [...board];
    for (let i = 0; i < 16; i++) {
      const [column, row] = [i % 4, i >> 2];
      const [toColumn, toRow] = rotation.endsWith("ccw") ? [row, 3 - column] : [3 - row, column];
      turned[first + 4 * toRow + toColumn] = board[first + i];
    }
    return turned.join("");
  }

  function checkTurn({ board, hand, toMove, lastMove, options }, move) {
    if (!isRotation(move)) {
      if (board[INDEX.get(move)] !== ".") return refuse("occupied", "turn.place.occupied");
      return hand[toMove - 1] === 0 && refuse("no-pegs", "turn.place.empty-tray");
    }
    if (move[0] === "1") return refuse("fixed-level", "turn.rotate.base-fixed");
    const banned = options.take_back === "forbidden" && lastMove === opposite(move);
    return banned && refuse("take-back", "turn.rotate.take-back");
  }

  function judgeLines({ options, toMove: mover }, board, lines) {
    const inTurnOrder = range(options.players).map((i) => ((mover - 1 + i) % options.players) + 1);
    const [winner, rival] = inTurnOrder.filter((player) => ownedBy(lines, board, player).length);
    const alone = winner === mover ? "turn.win.four" : "turn.win.for-another";
    const rule = rival ? "turn.win.simultaneous" : alone;
    if (rival && options.simultaneous === "draw") return { lines, ...drawn(rule) };
    return { lines: ownedBy(lines, board, winner), ...won(winner, rule) };
  }

  function settleTurn(before, move) {
    const { options, toMove: mover } = before;
    const turns = isRotation(move);
    const board = turns ? rotate(before.board, move) : put(before.board, INDEX.get(move), mover);
    const hand = turns ? before.hand : spend(before.hand, mover);
    const after = { board, hand, rotations: turns ? before.rotations + 1 : 0, lastMove: move };

    const lines = completed(FOURS, board);
    if (lines.length) return { ...after, ...judgeLines(before, board, lines) }; // [turn.end.line-first]
    const ends =
      (options.ending === "24-rotations" && after.rotations === 24) ||
      (options.ending === "last-peg" && hand.every((pegs) => pegs === 0));
    if (ends) return { ...after, ...drawn("turn.end.draw") };
    return { ...after, toMove: (mover % options.players) + 1 }; // [turn.move.one-each]
  }

  // tictactactic

  // [tactic.round.balls-won]
  const openRound = (score, starter) => ({
    board: emptyBoard(INDENTS),
    hand: [7 - score[1], 7 - score[0]],
    score,
    starter,
    toMove: starter,
  });

  // The rule by which a shot is a foul, or null if it is fair.
  function foulRule(shot, options) {
    if (!INDEX.has(shot.lands)) return "tactic.foul.no-indent";
    if (shot.travel < 180) return "tactic.foul.short";
    if (shot.travel === 180 && options.halfway === "more-than") return "tactic.foul.halfway";
    if (shot.deflected_at !== null && shot.deflected_at < 180) return "tactic.deflector.early";
    return null;
  }

  function checkShot({ board }, { lands, displaced }) {
    const holdsBall = (indent) => board[INDEX.get(indent)] !== ".";
    if (!Object.keys(displaced).every(holdsBall))
      return refuse("no-ball", "tactic.shot.impossible");
    const ends = [...INDENTS.filter(holdsBall).map((from) => displaced[from] ?? from), lands];
    const resting = ends.filter((place) => INDEX.has(place));
    return new Set(resting).size < resting.length && refuse("occupied", "tactic.shot.impossible");
  }

  function boardAtRest({ board, toMove, options }, shot) {
    const foul = foulRule(shot, options);
    if (foul && options.foul_displacement === "restored") return board; // [tactic.foul.displacement]
    const after = [...emptyBoard(INDENTS)];
    INDENTS.forEach((from, i) => {
      const to = shot.displaced[from] ?? from; // [tactic.displace.chains]
      if (board[i] !== "." && to !== "out") after[INDEX.get(to)] = board[i];
    });
    if (!foul) after[INDEX.get(shot.lands)] = toMove;
    return after.join("");
  }

  function winRound(before, board, hand, winner, rows) {
    const { options } = before;
    // [tactic.row.wins] [tactic.row.double] [tactic.row.extra]
    const most = options.extra_rows === "two" ? 2 : 7 - before.score[winner - 1];
    // [tactic.game.past-five]
    const needed = options.final_score === "five" ? 5 - before.score[winner - 1] : most;
    const balls = Math.min(rows.length, most, needed);
    const score = before.score.map((had, seat) => had + (seat + 1 === winner ? balls : 0));
    const lastRound = { board, rule: "tactic.row.wins", winner, balls, lines: rows };
    if (score[winner - 1] >= 5) {
      return { board, hand, score, lastRound, lines: rows, ...won(winner, "tactic.game.five") };
    }
    // [tactic.round.next-starter]
    const starters = {
      alternate: 3 - before.starter,
      loser: 3 - winner,
      winner,
      same: options.first,
    };
    return { ...openRound(score, starters[options.next_starter]), lastRound };
  }

  function settleShot(before, shot) {
    const { options, toMove: shooter } = before;
    const opponent = 3 - shooter;
    const board = boardAtRest(before, shot);
    const hand = spend(before.hand, shooter);
    const rows = completed(THREES, board);
    const [own, others] = [shooter, opponent].map((player) => ownedBy(rows, board, player));
    // [tactic.round.replay]
    const starter = options.replay_starter === "other" ? 3 - before.starter : before.starter;
    const replay = (rule) => ({
      ...openRound(before.score, starter),
      lastRound: { board, rule, lines: rows },
    });

    if (own.length && others.length && options.both_rows === "replay")
      return replay("tactic.row.both");
    if (own.length) return winRound(before, board, hand, shooter, own);
    if (others.length) return winRound(before, board, hand, opponent, others); // [tactic.row.opponent]
    if (!board.includes(".") && options.full_board === "replay") return replay("tactic.round.full");
    if (hand.every((balls) => balls === 0)) return replay("tactic.round.out-of-balls");
    return { board, hand, toMove: hand[opponent - 1] ? opponent : shooter }; // [tactic.round.solo]
  }

  // Starting from a position, as spec/positions.md says. Each gives what differs from the opening.

  function must(holds, message) {
    if (!holds) throw new RangeError(message);
  }
  const arises = (holds, reason, rule) =>
    must(holds, `the position can't arise: ${reason} [${rule}]`);
  const countOf = (board, player) => board.split(player).length - 1;
  const sharePlace = (lines) => lines[0].some((i) => lines.every((line) => line.includes(i)));
  const NOT_ONE_MOVE = "no one move makes all the lines on the board";

  function moverIn({ to_move }) {
    must(to_move, "the position needs to_move: the board can't tell whose turn it is");
    return to_move;
  }

  function resumeClassic({ board, to_move }, allLines, rules) {
    const [first, second] = [1, 2].map((player) => countOf(board, player));
    const counts = `player 1 has ${first} pieces and player 2 has ${second}`;
    const inTurn = [0, 1].includes(first - second);
    arises(inTurn, `the players move in turn, but ${counts}`, rules.turns);
    const toMove = first > second ? 2 : 1;
    const lines = completed(allLines, board);
    const late = ownedBy(lines, board, toMove).length;
    arises(!late, `play went on after player ${toMove} had a line`, rules.over);
    arises(!lines.length || sharePlace(lines), NOT_ONE_MOVE, rules.over);
    if (lines.length) return { lines, ...won(3 - toMove, rules.win) };
    if (!board.includes(".")) return drawn(rules.draw);
    const reason = `by the count of pieces, player ${toMove} is to move`;
    arises((to_move ?? toMove) === toMove, reason, rules.turns);
    return { toMove };
  }

  function rotationsIn(options, { rotations, last_rotation: last }) {
    const isUpper = last === undefined || ROTATIONS.slice(2).includes(last);
    must(isUpper, `last_rotation is a rotation of level 2, 3 or 4, not ${shown(last)}`);
    const count = rotations ?? (last ? 1 : 0);
    arises(count || !last, "the last move was a rotation, but rotations is 0", "turn.end.draw");
    must(last || !count, "the position needs last_rotation, as rotations is above 0");
    const isPast = options.ending === "24-rotations" && count > 24;
    arises(!isPast, "play went on after the 24th rotation in a row", "turn.end.draw");
    return { rotations: count, lastMove: last };
  }

  function endedByLines(options, { board, winner }, lines) {
    const noneInALevel = lines.every((line) => line[0] >> 4 !== line[3] >> 4);
    arises(noneInALevel || sharePlace(lines), NOT_ONE_MOVE, "turn.end.game-over");
    const owners = new Set(lines.map(([i]) => Number(board[i])));
    if (owners.size === 1) return { lines, ...won(...owners, "turn.win.four") };
    if (options.simultaneous === "draw") return { lines, ...drawn("turn.win.simultaneous") };
    must(owners.has(winner), "the position needs a winner among the players who have a line");
    return { lines: ownedBy(lines, board, winner), ...won(winner, "turn.win.simultaneous") };
  }

  function resumeTurn(options, given) {
    const hand = range(options.players).map((seat) => 16 - countOf(given.board, seat + 1));
    hand.forEach((left, seat) => {
      const reason = `player ${seat + 1} has ${16 - left} pegs on the board, but only 16 in all`;
      arises(left >= 0, reason, "turn.setup.pegs");
    });
    const reason = `the pegs on the board leave ${hand.join("-")} in hand`;
    arises(String(given.hand ?? hand) === String(hand), reason, "turn.setup.pegs");
    const now = { hand, ...rotationsIn(options, given) };
    const lines = completed(FOURS, given.board);
    if (lines.length) return { ...now, ...endedByLines(options, given, lines) };
    const isSaid = given.rotations === undefined && given.status === "drawn";
    const ends =
      (options.ending === "24-rotations" && (isSaid || given.rotations === 24)) ||
      (options.ending === "last-peg" && hand.every((pegs) => pegs === 0));
    return { ...now, ...(ends ? drawn("turn.end.draw") : { toMove: moverIn(given) }) };
  }

  // Whoever can have begun a round with the balls `dealt`, if it has come to `hand`.
  function starterIn(given, dealt, hand) {
    const toMove = moverIn(given);
    const starters = [1, 2].filter((starter) => {
      let [left, shooter] = [dealt, starter];
      while (left[0] + left[1] > hand[0] + hand[1]) {
        left = spend(left, shooter);
        if (left[2 - shooter]) shooter = 3 - shooter;
      }
      return left[0] === hand[0] && shooter === toMove && (given.starter ?? starter) === starter;
    });
    const reason = [
      `shooting in turn never leaves ${hand.join("-")} in hand with player ${toMove} to move`,
      given.starter ? `, if player ${given.starter} starts` : "",
      given.hand ? "" : "; give hand if any ball is out",
    ];
    arises(starters.length, reason.join(""), "tactic.shot.turns");
    must(starters.length < 2, "the position needs starter: either player may have begun the round");
    return starters[0];
  }

  function resumeTactic(options, given) {
    const { board, score = [0, 0] } = given;
    const [behind, ahead] = [Math.min(...score), Math.max(...score)];
    const highest = options.final_score === "five" ? 5 : options.extra_rows === "two" ? 6 : 7;
    const isPossible = behind < 5 && ahead <= highest;
    arises(isPossible, `the game ends before the score is ${score.join("-")}`, "tactic.game.five");
    const dealt = openRound(score, options.first).hand;
    const lines = completed(THREES, board);
    if (ahead >= 5) {
      const winner = score.indexOf(ahead) + 1;
      const rows = ownedBy(lines, board, winner);
      return { score, hand: dealt, lines: rows, ...won(winner, "tactic.game.five") };
    }
    arises(!lines.length, "a row would have ended the round", "tactic.row.at-once");
    const isReplayed = !board.includes(".") && options.full_board === "replay";
    arises(!isReplayed, "a full board would have been replayed", "tactic.round.full");
    const spare = dealt.map((balls, seat) => balls - countOf(board, seat + 1));
    const hand = given.hand ?? spare;
    hand.forEach((held, seat) => {
      const reason = `player ${seat + 1} has more than seven balls on the board, in hand and lost`;
      arises(held >= 0 && held <= spare[seat], reason, "tactic.setup.balls");
    });
    const goesOn = hand.some(Boolean);
    arises(goesOn, "with no balls in hand the round is over", "tactic.round.out-of-balls");
    return { score, hand, starter: starterIn(given, dealt, hand), toMove: given.to_move };
  }

  function checkValue(key, value, players) {
    const isCount = (it) => Number.isInteger(it) && it >= 0;
    const counts = [
      Array.isArray(value) && value.length === players && value.every(isCount),
      `a count for each of the ${players} players`,
    ];
    const isPlayer = isCount(value) && value >= 1 && value <= players;
    const kinds = {
      hand: counts,
      score: counts,
      status: [["playing", "won", "drawn"].includes(value), "playing, won or drawn"],
      rotations: [isCount(value), "a count"],
      last_rotation: [typeof value === "string", "a rotation such as 3cw"],
    };
    const [fits, expected] = kinds[key] ?? [isPlayer, `a player from 1 to ${players}`];
    must(fits, `${key} is ${expected}, not ${shown(value)}`);
  }

  function checkBoard(board, places, players) {
    const size = places.length;
    must(typeof board === "string", `the position needs a board: a string of ${size} characters`);
    must(board.length === size, `the board needs ${size} places, and has ${board.length}`);
    const at = board.search(`[^.1-${players}]`);
    const expected = `write '.' or a player from 1 to ${players}`;
    must(at < 0, `the board has ${shown(board[at])} at ${places[at]}: ${expected}`);
  }

  // `result` may say how the game ended where the board can't. It is the caller's to check.
  function resume(opening, keys, result) {
    const { game, options } = opening;
    const unused = ["refused", "reason", "legal", "last_board", "key", "choice"];
    const entries = Object.entries(keys).filter(([key, it]) => it != null && !unused.includes(key));
    const known = ["board", "status", "winner", "to_move", ...GAMES[game].keys];
    for (const [key] of entries) mustBeOneOf(known, key, `key of a position of ${game}`);
    const { board, ...given } = Object.fromEntries(entries);
    const players = options.players ?? 2;
    checkBoard(board, GAMES[game].places, players);
    for (const [key, value] of Object.entries(given)) checkValue(key, value, players);
    const { status = given.status, winner = given.winner } = result ?? {};
    const found = GAMES[game].resume(options, { ...given, board, status, winner });
    const position = { ...opening, board, ...found };
    for (const key of ["status", "winner"]) {
      const truth = position.winner ? `won by player ${position.winner}` : position.status;
      const isTrue = (given[key] ?? position[key]) === position[key];
      must(isTrue, `${key} is ${given[key]}, but the position is: ${truth}`);
    }
    return position;
  }

  // Each option's values, the default first.
  const GAMES = {
    "tic-tac-turn": {
      options: {
        players: [2, 3, 4],
        simultaneous: ["turn-order", "draw"],
        take_back: ["allowed", "forbidden"],
        ending: ["24-rotations", "last-peg", "never"],
      },
      places: HOLES,
      keys: ["hand", "rotations", "last_rotation"],
      resume: resumeTurn,
      moves: [...HOLES, ...ROTATIONS],
      opening: ({ players }) => ({
        board: emptyBoard(HOLES),
        hand: Array(players).fill(16),
        toMove: 1,
        rotations: 0,
      }),
      overRule: "turn.end.game-over",
      check: checkTurn,
      settle: settleTurn,
    },
    tictactactic: {
      options: {
        first: [1, 2],
        halfway: ["more-than", "at-least"],
        foul_displacement: ["stands", "restored"],
        both_rows: ["shooter", "replay"],
        extra_rows: ["two", "per-row"],
        next_starter: ["alternate", "loser", "winner", "same"],
        full_board: ["replay", "play-on"],
        replay_starter: ["same", "other"],
        final_score: ["actual", "five"],
      },
      places: INDENTS,
      keys: ["hand", "score", "starter"],
      resume: resumeTactic,
      opening: ({ first }) => openRound([0, 0], first),
      overRule: "tactic.game.over",
      check: checkShot,
      settle: settleShot,
    },
    qubic: classic(HOLES, FOURS, {
      turns: "turn.move.one-each",
      taken: "turn.place.occupied",
      win: "turn.win.four",
      draw: "qubic.draw",
      over: "turn.end.game-over",
    }),
    "tic-tac-toe": classic(INDENTS, THREES, {
      turns: "toe.move",
      taken: "toe.occupied",
      win: "toe.win",
      draw: "toe.draw",
      over: "toe.game-over",
    }),
  };
  const perGame = (key) =>
    Object.fromEntries(Object.entries(GAMES).map(([name, game]) => [name, game[key]]));

  function mustBeOneOf(choices, value, what) {
    if (choices.includes(value)) return;
    const hint = choices.length ? `the choices are ${choices.join(", ")}` : "there are none";
    throw new RangeError(`${shown(value)} is no ${what}; ${hint}`);
  }

  // The opening position, or the one that an observation's `keys` describe. Options left out are
  // the defaults. An unknown name or value, or a position against the rules, throws a RangeError.
  function start(game, chosen = {}, keys = null, result = null) {
    mustBeOneOf(Object.keys(GAMES), game, "game");
    const offered = GAMES[game].options;
    const options = Object.fromEntries(
      Object.entries(offered).map(([name, values]) => [name, values[0]]),
    );
    for (const [name, value] of Object.entries(chosen)) {
      mustBeOneOf(Object.keys(offered), name, `option of ${game}`);
      mustBeOneOf(offered[name], value, `value of ${name}`);
      options[name] = value;
    }
    const opening = {
      game,
      options,
      status: "playing",
      lines: [],
      ...GAMES[game].opening(options),
    };
    return keys ? resume(opening, keys, result) : opening;
  }

  // Why a move would be refused, as { reason, rule }, or null if it is legal.
  function refusalOf(position, move) {
    const { overRule, check } = GAMES[position.game];
    return position.status === "playing"
      ? check(position, move) || null
      : refuse("game-over", overRule);
  }

  // Tries a move. After a refusal the position is the one passed in.
  function play(position, move) {
    const refusal = refusalOf(position, move);
    if (refusal) return { position, refusal };
    return { position: { ...position, ...GAMES[position.game].settle(position, move) }, refusal };
  }

  // [protocol.observation] Keys that don't apply are undefined, which JSON leaves out.
  function observe(position, refusal = null) {
    return {
      board: position.board,
      status: position.status,
      to_move: position.status === "playing" ? position.toMove : undefined,
      winner: position.winner,
      refused: refusal ? true : undefined,
      reason: refusal?.reason,
      score: position.score,
      hand: position.hand,
      legal: GAMES[position.game].moves?.filter((move) => !refusalOf(position, move)),
      last_board: position.lastRound?.board,
    };
  }

  // MOVES has every well-formed move of each game but tictactactic, whose shots are too many.
  const [OPTIONS, MOVES] = [perGame("options"), perGame("moves")];
  const api = { OPTIONS, MOVES, HOLES, INDENTS, start, play, observe, foulRule };
  if (typeof module === "object") module.exports = api;
  else globalThis.TicTac = api;
})();
