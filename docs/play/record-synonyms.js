// The other words that a record may use for a player, a number, a board's marks or a shot. Most of
// them are what this page shows. All text here is `plain` [notation.record].
(function (Play) {
  "use strict";
  const { squashed } = Play.recordParts;

  const NUMBERS = ["one", "two", "three", "four"];
  const MARKS = ["x", "o"];
  const COLOURS = ["black", "white"];
  const GAMES_WITH_BALLS = ["tictactactic", "tic-tac-toe"];
  const BOARD_MARKS = { x: "1", o: "2", "-": ".", _: "." };
  const SHOT_WORDS = {
    missed: "miss",
    "off the board": "off",
    clockwise: "cw",
    anticlockwise: "ccw",
    counterclockwise: "ccw",
    short: "travel=90",
    "just half way": "travel=180",
    "deflected early": "deflected=90",
  };
  const SHOT_WORD = new RegExp(`(?<![^ ])(?:${Object.keys(SHOT_WORDS).join("|")})(?![^ ])`, "g");

  // Counts from 1, and gives null for a word that isn't listed.
  const placeAmong = (words, word) => (words.includes(word) ? words.indexOf(word) + 1 : null);

  // Gives the number that is written as `3` or `three`, or null for any other text.
  const readNumber = (text) => (/^\d{1,9}$/.test(text) ? Number(text) : placeAmong(NUMBERS, text));

  // Gives the player that is written as `2`, `player two`, `o` or `white`, or else null.
  function readPlayer(game, text) {
    const name = text.replace(/^player ?/, "");
    const colours = GAMES_WITH_BALLS.includes(game) ? COLOURS : [];
    return placeAmong(colours, name) ?? placeAmong(MARKS, name) ?? readNumber(name);
  }

  // Gives the value of an option that the text names, by itself or by its label, or null.
  function readChoice(game, option, text) {
    for (const [value, label] of Play.OPTION_WORDS[game][option].choices) {
      if ([value, label.toLowerCase()].map(squashed).includes(squashed(text))) return value;
    }
    const number = option === "first" ? readPlayer(game, text) : readNumber(text);
    return TicTac.OPTIONS[game][option].includes(number) ? number : null;
  }

  // Writes a board as the protocol does: with digits and dots, and nothing between its rows.
  const standardBoard = (text) => text.replace(/[xo_ /|-]/g, (mark) => BOARD_MARKS[mark] ?? "");

  // Replaces the words on the page's buttons with the notation that they stand for.
  const standardShot = (text) => text.replace(SHOT_WORD, (word) => SHOT_WORDS[word]);

  Object.assign(Play.recordParts, { NUMBERS, readNumber, readPlayer, readChoice });
  Object.assign(Play.recordParts, { standardBoard, standardShot });
})(Play);
