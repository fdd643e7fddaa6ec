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
    const balls = Math.min(rows.length, most);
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

  // Each option's values, the default first.
  const GAMES = {
    "tic-tac-turn": {
      options: {
        players: [2, 3, 4],
        simultaneous: ["turn-order", "draw"],
        take_back: ["allowed", "forbidden"],
        ending: ["24-rotations", "last-peg", "never"],
      },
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
      },
      opening: ({ first }) => openRound([0, 0], first),
      overRule: "tactic.game.over",
      check: checkShot,
      settle: settleShot,
    },
    qubic: classic(HOLES, FOURS, {
      taken: "turn.place.occupied",
      win: "turn.win.four",
      draw: "qubic.draw",
      over: "turn.end.game-over",
    }),
    "tic-tac-toe": classic(INDENTS, THREES, {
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
    throw new RangeError(`${JSON.stringify(value)} is no ${what}; ${hint}`);
  }

  // The opening position. Options left out are the defaults; an unknown name or value throws.
  function start(game, chosen = {}) {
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
    return { game, options, status: "playing", lines: [], ...GAMES[game].opening(options) };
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
