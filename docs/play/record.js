// Reads and writes records [notation.record]: { game, options, moves }.
(function (Play) {
  "use strict";

  const LIMITS = { bytes: 8 * 2 ** 20, depth: 100, containers: 250000, moves: 100000 };
  const MOST_DEGREES = 36000;
  const FAIR_TRAVEL = 270;
  const SHOT_PARTS = ["direction", "travel", "deflected_at", "lands", "displaced"];
  const DIRECTIONS = ["cw", "ccw"];
  const LANDINGS = [...TicTac.INDENTS, "miss", "off"];

  class RecordError extends Error {}

  function demand(condition, cause) {
    if (!condition) throw new RecordError(cause);
  }

  function at(place, read) {
    try {
      return read();
    } catch (error) {
      // The engine throws a RangeError for an unknown game, option or value.
      if (!(error instanceof RecordError || error instanceof RangeError)) throw error;
      throw new RecordError(`${place}: ${error.message}`);
    }
  }

  const clip = (text) => (text.length > 60 ? `${text.slice(0, 60)}…` : text);
  const quote = (value) => clip(JSON.stringify(value));
  const lower = (value) => (typeof value === "string" ? value.toLowerCase() : value);
  const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
  const takesShots = (game) => !TicTac.MOVES[game];
  const usualTravel = (deflectedAt) => Math.max(FAIR_TRAVEL, deflectedAt ?? 0);

  function checkMoveCount(count) {
    demand(count <= LIMITS.moves, "a record may have at most 100,000 moves");
  }

  // [notation.move]
  function checkedMove(game, move) {
    const known = TicTac.MOVES[game];
    if (known.includes(lower(move))) return lower(move);
    const hint = `moves look like ${known[0]} or ${known.at(-1)}`;
    throw new RecordError(`${quote(move)} is no move of ${game}; ${hint}`);
  }

  // [notation.shot]
  function checkedShot(shot) {
    demand(isObject(shot), `a shot is an object with the parts ${SHOT_PARTS.join(", ")}`);
    for (const part of SHOT_PARTS) demand(part in shot, `the shot has no "${part}"`);
    const { travel, deflected_at } = shot;
    const [direction, lands] = [lower(shot.direction), lower(shot.lands)];
    const within = (degrees, most) => Number.isInteger(degrees) && degrees >= 0 && degrees <= most;
    demand(DIRECTIONS.includes(direction), `${quote(direction)} is neither cw nor ccw`);
    demand(LANDINGS.includes(lands), `${quote(lands)} is not an indent, miss or off`);
    demand(within(travel, MOST_DEGREES), "travel must be whole degrees from 0 to 36,000");
    demand(
      deflected_at === null || within(deflected_at, travel),
      `the deflector must be hit at whole degrees from 0 to the travel, ${travel}`,
    );
    demand(isObject(shot.displaced), '"displaced" must be an object');
    const displaced = {};
    for (const [from, to] of Object.entries(shot.displaced).map((pair) => pair.map(lower))) {
      demand(TicTac.INDENTS.includes(from), `${quote(from)} is no indent`);
      demand(to === "out" || TicTac.INDENTS.includes(to), `${quote(to)} is not an indent or out`);
      demand(from !== to, `the ball in ${from} is displaced to its own indent`);
      demand(!(from in displaced), `the ball in ${from} is displaced twice`);
      displaced[from] = to;
    }
    return { direction, travel, deflected_at, lands, displaced };
  }

  function readShot(words) {
    const parts = {};
    const displaced = {};
    const give = (part, value) => {
      demand(!(part in parts), `the shot gives "${part}" twice; each shot takes its own line`);
      parts[part] = value;
    };
    for (const word of words) {
      const degrees = /^(travel|deflected)=(\d+)°?$/.exec(word);
      const knock = /^([a-z]\d)(?:->|>|→)(\w+)$/.exec(word);
      if (degrees) give(degrees[1], Number(degrees[2]));
      else if (DIRECTIONS.includes(word)) give("direction", word);
      else if (LANDINGS.includes(word)) give("lands", word);
      else {
        demand(knock, `${quote(word)} is no part of a shot, such as b2, travel=170 or a1>out`);
        demand(!(knock[1] in displaced), `the ball in ${knock[1]} is displaced twice`);
        displaced[knock[1]] = knock[2];
      }
    }
    demand("lands" in parts, "the shot doesn't say where it lands: an indent, miss or off");
    const { lands, direction = "cw", deflected = null, travel = usualTravel(deflected) } = parts;
    return checkedShot({ direction, travel, deflected_at: deflected, lands, displaced });
  }

  // People part the words of a name with spaces, hyphens or underscores, as they please.
  function joined(name, joint) {
    if (typeof name !== "string") return name;
    return /[^\w -]/.test(name) ? clip(name) : clip(name.toLowerCase()).replace(/[ _-]+/g, joint);
  }
  const checkedGame = (name) => TicTac.start(joined(name, "-")).game;

  function setOption({ game, options }, written, value) {
    const name = joined(written, "_");
    const chosen = TicTac.start(game, { [name]: joined(value, "-") }).options[name];
    demand((options[name] ?? chosen) === chosen, `"${name}" is given two values`);
    options[name] = chosen;
  }

  function readMoves({ game, moves }, line) {
    const words = line
      .replace(/\s+/g, " ")
      .replace(/ ?(->|[>→=]) ?/g, "$1")
      .split(/[ ,;]+/)
      .map((word) => word.replace(/^\d+[.)]/, ""))
      .filter(Boolean);
    if (!takesShots(game)) {
      checkMoveCount(moves.length + words.length);
      for (const word of words) moves.push(checkedMove(game, word));
    } else if (words.length) checkMoveCount(moves.push(readShot(words)));
  }

  function readLine(record, { content, name, value }) {
    if (!name) return readMoves(record, content);
    demand(name !== "game", "a record holds only one game");
    demand(!record.moves.length, `${quote(name)} must come before the moves`);
    setOption(record, name, /^\d$/.test(value) ? Number(value) : value);
  }

  function readText(text) {
    const lines = text.split(/\r\n|\r|\n/).flatMap((line, index) => {
      const content = line.split("#", 1)[0].trim().toLowerCase();
      const [, name, value] = /^([a-z][\w -]*):\s*(.*)$/s.exec(content) ?? [];
      return content ? [{ place: `line ${index + 1}`, content, name: name?.trim(), value }] : [];
    });
    const gameLine = lines.find(({ name }) => name === "game");
    demand(gameLine, 'a record needs a line "game: NAME" before its moves');
    const game = at(gameLine.place, () => checkedGame(gameLine.value));
    const record = { game, options: {}, moves: [] };
    const isHeader = ({ name }) =>
      name === "game" || Object.hasOwn(TicTac.OPTIONS[game], joined(name, "_"));
    // Whatever is above the first header is a title.
    for (const line of lines.slice(lines.findIndex(isHeader))) {
      if (line !== gameLine) at(line.place, () => readLine(record, line));
    }
    return record;
  }

  function checkNesting(json) {
    let [depth, containers, inString] = [0, 0, false];
    for (let i = 0; i < json.length; i++) {
      if (inString && json[i] === "\\") i++;
      else if (json[i] === '"') inString = !inString;
      else if (!inString && "]}".includes(json[i])) depth--;
      else if (!inString && "[{".includes(json[i])) {
        demand(++depth <= LIMITS.depth, "JSON may be nested at most 100 deep");
        demand(
          ++containers <= LIMITS.containers,
          "JSON may hold at most 250,000 arrays and objects",
        );
      }
    }
  }

  function readJson(json) {
    checkNesting(json);
    let parsed;
    try {
      parsed = JSON.parse(json);
    } catch (error) {
      throw new RecordError(`it isn't valid JSON: ${error.message}`);
    }
    const [written, moves] = [parsed.options ?? {}, parsed.moves];
    demand(typeof parsed.game === "string", '"game" must be the name of a game');
    demand(isObject(written), '"options" must be an object');
    demand(Array.isArray(moves), '"moves" must be an array');
    checkMoveCount(moves.length);
    const [game, options] = [at('"game"', () => checkedGame(parsed.game)), {}];
    for (const option of Object.entries(written)) {
      at('"options"', () => setOption({ game, options }, ...option));
    }
    const checked = (move) => (takesShots(game) ? checkedShot(move) : checkedMove(game, move));
    return {
      game,
      options,
      moves: moves.map((move, i) => at(`move ${i + 1}`, () => checked(move))),
    };
  }

  // Text or JSON. Throws a RecordError that gives the place and the cause.
  function readRecord(text) {
    demand(new Blob([text]).size <= LIMITS.bytes, "a record may be at most 8 MiB");
    const start = text.search(/^[\ufeff \t]*\{\s*["}]/m);
    if (start < 0 || /game:/i.test(text.slice(0, start))) return readText(text);
    return readJson(text.slice(start).trim().replace(/```$/, ""));
  }

  // The comment that a text record starts with, if any.
  const captionOf = (text) => clip(/^\s*#(.*)/.exec(text)?.[1].trim() ?? "");

  function writeShot({ direction, travel, deflected_at, lands, displaced }) {
    const words = [lands];
    if (direction !== "cw") words.push(direction);
    if (travel !== usualTravel(deflected_at)) words.push(`travel=${travel}`);
    if (deflected_at !== null) words.push(`deflected=${deflected_at}`);
    return [...words, ...Object.entries(displaced).map((knock) => knock.join(">"))].join(" ");
  }

  function writeRecord({ game, options, moves }) {
    const lines = [`game: ${game}`];
    for (const [name, value] of Object.entries(options)) {
      if (value !== TicTac.OPTIONS[game][name][0]) lines.push(`${name}: ${value}`);
    }
    const [perLine, write] = takesShots(game) ? [1, writeShot] : [options.players ?? 2, String];
    for (let i = 0; i < moves.length; i += perLine) {
      const round = moves.slice(i, i + perLine);
      lines.push(round.map(write).join(" "));
    }
    return `${lines.join("\n")}\n`;
  }

  Object.assign(Play, {
    RecordError,
    readRecord,
    captionOf,
    writeRecord,
    FAIR_TRAVEL,
    MOST_DEGREES,
  });
})((globalThis.Play ??= {}));
