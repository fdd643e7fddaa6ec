// Moves and shots, as text and as JSON [notation.move] [notation.shot].
(function (Play) {
  "use strict";
  const { RecordError } = Play;
  const { demand, quote, plain, standardShot } = Play.recordParts;

  const MOST_DEGREES = 36000;
  const FAIR_TRAVEL = 270;
  const SHOT_PARTS = ["direction", "travel", "deflected_at", "lands", "displaced"];
  const DIRECTIONS = ["cw", "ccw"];
  const LANDINGS = [...TicTac.INDENTS, "miss", "off"];
  const WORDS = ["undo", "copy", "back", "save", "reset", "think"];

  const takesShots = (game) => !TicTac.MOVES[game];
  const usualTravel = (deflectedAt) => Math.max(FAIR_TRAVEL, deflectedAt ?? 0);
  const plainIfText = (value) => (typeof value === "string" ? standardShot(plain(value)) : value);
  const isWord = (move) => WORDS.includes(move);

  function checkedMove(game, move) {
    const known = TicTac.MOVES[game];
    if (known.includes(move)) return move;
    const hint = `moves look like ${known[0]} or ${known.at(-1)}`;
    throw new RecordError(`${quote(move)} is no move of ${game}; ${hint}`);
  }

  function checkedShot({ direction, travel, deflected_at, lands }, knocks) {
    const within = (degrees, most) => Number.isInteger(degrees) && degrees >= 0 && degrees <= most;
    demand(DIRECTIONS.includes(direction), `${quote(direction)} is neither cw nor ccw`);
    demand(LANDINGS.includes(lands), `${quote(lands)} is not an indent, miss or off`);
    demand(within(travel, MOST_DEGREES), "travel is whole degrees from 0 to 36000");
    demand(
      deflected_at === null || within(deflected_at, travel),
      `the deflector is hit at whole degrees from 0 to the travel, ${travel}`,
    );
    const displaced = {};
    for (const [from, to] of knocks) {
      demand(TicTac.INDENTS.includes(from), `${quote(from)} is no indent`);
      const arrives = to === "out" || (TicTac.INDENTS.includes(to) && to !== from);
      demand(arrives, `the ball in ${from} goes to another indent or out, not ${quote(to)}`);
      demand(!(from in displaced), "a shot displaces the ball of an indent only once");
      displaced[from] = to;
    }
    return { direction, travel, deflected_at, lands, displaced };
  }

  function readShot(text) {
    const words = standardShot(text)
      .replace(/ ?(?:→|->|>) ?/g, ">")
      .replace(/ ?= ?/g, "=")
      .replaceAll(" °", "°")
      .split(" ");
    const [parts, knocks] = [{}, []];
    for (const word of words) {
      const give = (part, value) => {
        demand(
          !(part in parts),
          `${quote(word)} repeats a part of the shot: write one shot a line`,
        );
        parts[part] = value;
      };
      const degrees = /^(travel|deflected)(?:_at)?=(\d{1,9})°?$/.exec(word);
      if (degrees) give(degrees[1], Number(degrees[2]));
      else if (DIRECTIONS.includes(word)) give("direction", word);
      else if (LANDINGS.includes(word)) give("lands", word);
      else {
        const knock = /^([^>]*)>(.*)$/.exec(word);
        demand(knock, `${quote(word)} is no part of a shot, such as b2, travel=170 or a1>out`);
        demand(knocks.push(knock.slice(1)) < 100, "it is too long for a shot");
      }
    }
    demand("lands" in parts, "the shot doesn't say where it lands: write an indent, miss or off");
    const { lands, direction = "cw", deflected = null, travel = usualTravel(deflected) } = parts;
    return checkedShot({ direction, travel, deflected_at: deflected, lands }, knocks);
  }

  // One move, from `plain` text.
  const readMove = (game, text) => (takesShots(game) ? readShot(text) : checkedMove(game, text));

  // One move or word, from what `parseJson` gives.
  function moveFromJson(game, data) {
    if (isWord(plainIfText(data))) return plain(data);
    if (!takesShots(game)) return checkedMove(game, plainIfText(data));
    demand(data instanceof Map, `a shot is an object with ${SHOT_PARTS.join(", ")}`);
    for (const part of SHOT_PARTS) demand(data.has(part), `the shot has no ${part}`);
    demand(data.get("displaced") instanceof Map, "displaced is an object");
    const parts = Object.fromEntries(SHOT_PARTS.map((part) => [part, plainIfText(data.get(part))]));
    const knocks = [...parts.displaced].map(([from, to]) => [from, plainIfText(to)]);
    return checkedShot(parts, knocks);
  }

  function writeMove(move) {
    if (typeof move === "string") return move;
    const { direction, travel, deflected_at, lands, displaced } = move;
    const words = [lands];
    if (direction !== "cw") words.push(direction);
    if (travel !== usualTravel(deflected_at)) words.push(`travel=${travel}`);
    if (deflected_at !== null) words.push(`deflected=${deflected_at}`);
    return [...words, ...Object.entries(displaced).map((knock) => knock.join(">"))].join(" ");
  }

  Object.assign(Play, { writeMove, FAIR_TRAVEL, MOST_DEGREES });
  Object.assign(Play.recordParts, { SHOT_PARTS, takesShots, isWord, readMove, moveFromJson });
})(Play);
