// Reads, plays and writes records [notation.record].
//
// A record is { game, options, moves, start, result, skipped }. `start` is null or an observation's
// keys. `result` is null or what the record states of its end. `skipped` has a { place, text } for
// each line or key that is no part of the record.
(function (Play) {
  "use strict";
  const { RecordError, writeMove } = Play;
  const { demand, onLine, clip, quote, plain, squashed, decode, parseJson } = Play.recordParts;
  const { SHOT_PARTS, takesShots, isWord, readMove, moveFromJson } = Play.recordParts;
  const { Headers, gameNamed, misspelt, isSetting, openingOf, contradiction } = Play.recordParts;

  const MOST_MOVES = 100000;
  const checkMoveCount = (count) =>
    demand(count <= MOST_MOVES, "there are more moves than the limit of 100,000");

  // The page plays no words such as `undo`, so they are followed here: `moves` becomes the plain
  // game that they leave, `written` keeps what the record has, and `refused` its illegal moves.
  function followWords(record, lines = []) {
    const written = record.moves;
    if (!written.some(isWord)) return { ...record, written };
    const opening = { position: openingOf(record) };
    let [now, original, undoable] = [opening, null, []];
    const refused = [];
    written.forEach((move, index) => {
      const needs = (holds, what) =>
        demand(holds, `move ${index + 1}: ${move} ${what}`, lines[index]);
      if (!isWord(move)) {
        const { position, refusal } = TicTac.play(now.position, move);
        if (refusal) refused.push({ number: index + 1, move, refusal });
        else undoable.push(now);
        now = { position, move, before: now };
      } else if (move === "undo") {
        needs(
          undoable.length,
          "needs a move that was accepted since the last copy, back, save or reset",
        );
        now = undoable.pop();
      } else if (move === "think") {
        needs(now.position.status === "playing", "needs a game that isn't over");
      } else {
        if (move === "back") needs(original, "needs an earlier copy");
        else if (move !== "save") needs(!original, "can't come between a copy and its back");
        if (move === "copy") original = now;
        if (move === "back") [now, original] = [original, null];
        if (move === "reset") now = opening;
        undoable = [];
      }
    });
    const moves = [];
    for (; now.before; now = now.before) moves.push(now.move);
    return { ...record, moves: moves.reverse(), written, refused };
  }

  // The text form

  const HEADER = /^([a-z][a-z_ -]{0,40}?) ?([:=]) ?(.*)$/;
  const PAIR = /^([a-z][a-z_-]*)=([^ =]+)$/;
  // Such as [Result "1-0"], as in the files of chess programs, which also end the moves with a result.
  const TAG = /[ \t]*\[ *([A-Za-z][\w -]{0,40}?) *["“]((?:[^"”\\]|\\[^\n]){0,255})["”] *\]/uy;
  const FINAL_RESULT = /(?<![^ ])(?:1-0|0-1|1\/2-1\/2|½-½|\*)$/;
  const MOVE_NUMBER = /^\d{1,6}(?:\.{1,3}|\))/;
  const LIKE_A_MOVE = /(?:^|[^a-z])(?:[a-z]\d|c?cw(?![a-z]))/;
  // Headers that only describe a game, and so may stand under the line that names it.
  const CAPTIONS = ["title", "date", "event", "site", "place", "round", "note", "notes", "comment"];

  function tagAt(typed, index) {
    TAG.lastIndex = index;
    return TAG.exec(typed);
  }

  // Yields each tag, and each other line that has content. `text` is plain, and without its
  // comment. `name`, `sign` and `value` are those of a header or a tag.
  function* linesOf(whole) {
    let number = 0;
    for (const typed of whole.split("\n")) {
      number++;
      let afterTags = 0;
      for (let tag; (tag = tagAt(typed, afterTags)); afterTags += tag[0].length) {
        const [name, value] = [plain(tag[1]), plain(tag[2])];
        const text = `${name} ${value}`;
        yield { number, typed: tag[0].trim(), text, name, sign: ":", value, isTag: true };
      }
      const rest = typed.slice(afterTags);
      const text = rest && plain(rest).split("#", 1)[0].trim();
      if (!text || /^```[a-z]*$/.test(text)) continue;
      const [, name = "", sign = "", value = ""] = HEADER.exec(text) ?? [];
      yield { number, typed: rest.trim(), text, name, sign, value, isTag: false };
    }
  }

  function findLine(whole, isWanted) {
    let count = 0;
    for (const line of linesOf(whole)) {
      if (isWanted(line)) return line;
      if (++count === MOST_MOVES) break; // No record has more lines above its game.
    }
    return null;
  }

  const namesTheGame = (line) => squashed(line.name) === "game";
  const listed = (line) => (line.name === "moves" ? line.value : line.text);
  const skipLine = (headers, line) => headers.skip(`line ${line.number}`, line.typed, line.text);
  const pairsIn = (text) => text.replace(/ ?= ?/g, "=").split(" ").filter(Boolean);
  const wordsIn = (text) =>
    text
      .split(" ")
      .map((word) => word.replace(MOVE_NUMBER, ""))
      .filter(Boolean);

  // `players: 3`, `players=3 ending=never`, or the same after `options:`.
  function readSettings(headers, { name, sign, value, text }) {
    if (name === "options") {
      for (const word of pairsIn(value)) {
        demand(PAIR.test(word), `${quote(word)} is no option: write each as NAME=VALUE`);
        headers.readOption(...word.split("="));
      }
      return true;
    }
    if (sign === "=" && value.includes("=") && headers.known(name)) {
      for (const word of pairsIn(text)) {
        if (!(PAIR.test(word) && headers.read(...word.split("=")))) throw headers.noSetting(word);
      }
      return true;
    }
    return name !== "" && headers.read(name, value);
  }

  // The error that `read` throws, or null.
  function failureOf(read) {
    try {
      read();
      return null;
    } catch (error) {
      if (error instanceof RecordError) return error;
      throw error;
    }
  }

  // Whether the text is moves, or mostly moves. A word such as `Copy` is a fair title.
  function holdsMoves(game, text) {
    const isMove = (word) => !failureOf(() => readMove(game, word));
    const words = wordsIn(text).slice(0, 100);
    return 2 * words.filter(isMove).length > words.length || isMove(words.join(" "));
  }

  // Reads a tag as the header of that name. One that is no setting is skipped, wherever it is.
  function readTag(headers, tag) {
    const named = namesTheGame(tag) && gameNamed(tag.value);
    if (named) {
      demand(!headers.afterMoves, "a game is named after the first move: a record holds one game");
      const cause = `the game is given twice, as ${headers.game} and as ${named}`;
      return demand(named === headers.game, cause);
    }
    const isTableNumber = tag.name === "board" && /^\d{1,4}$/.test(tag.value);
    if (!isTableNumber && readSettings(headers, tag)) return;
    const isNumbered = /\d$/.test(tag.name); // such as [Player1 "Black"]
    if (!isNumbered && isSetting(headers.game, tag.name, tag.value))
      throw headers.noSetting(tag.name);
    headers.skip(`line ${tag.number}`, tag.typed, tag.value);
  }

  // Above the game's line all is title, but for settings and moves, which mustn't be lost.
  function readTitle(headers, line) {
    if (readSettings(headers, line)) return;
    demand(!holdsMoves(headers.game, listed(line)), "a move comes before the game is named");
    if (line.sign === "=") throw headers.noSetting(line.name);
    if (line.name && line.name !== "moves") headers.refuseLookalike(line.name, line.value);
    skipLine(headers, line);
  }

  // Under the game's line. False if it is no header, and so should be moves.
  function readHeader(headers, line) {
    if (readSettings(headers, line)) return true;
    if (!line.name || line.name === "moves") return false;
    demand(!namesTheGame(line), "a second 'game:' line: a record holds one game");
    const name = headers.known(line.name);
    const example = name === "score" ? "2-1" : "player 1 wins";
    demand(!name, `${quote(line.value)} is no ${name}: write one such as '${example}'`);
    if (CAPTIONS.includes(line.name)) {
      skipLine(headers, line);
      return true;
    }
    const mayBeAShot = line.sign === "=" && takesShots(headers.game);
    if (mayBeAShot && !misspelt(headers.game, line.name)) return false;
    headers.refuseLookalike(line.name, line.value);
    throw headers.noSetting(line.name);
  }

  function readText(whole) {
    const gameLine =
      findLine(whole, (line) => namesTheGame(line) && !line.isTag) ??
      findLine(whole, (line) => namesTheGame(line) && gameNamed(line.value));
    demand(gameLine, "no line names the game: start with one such as 'game: tic-tac-turn'", 1);
    const headers = onLine(gameLine.number, () => new Headers(gameLine.value));
    const { game } = headers;
    const [moves, moveLines] = [[], []];
    // Under the game's line, a title is told from a mistyped move by the header that follows it.
    let unlessAHeaderFollows = null;

    function readMoves(line) {
      const result = FINAL_RESULT.exec(listed(line));
      const text = listed(line).slice(0, result?.index);
      const words = takesShots(game)
        ? [text.replace(MOVE_NUMBER, "").trim()].filter(Boolean)
        : wordsIn(text);
      checkMoveCount(moves.length + words.length);
      let found = [];
      const error = failureOf(
        () => (found = words.map((word) => (isWord(word) ? word : readMove(game, word)))),
      );
      for (const move of found) moveLines[moves.push(move) - 1] = line.number;
      if (!error && result) headers.read("result", result[0]);
      if (!error) return;
      if (moves.length || line.name || LIKE_A_MOVE.test(line.text))
        throw unlessAHeaderFollows ?? error;
      skipLine(headers, line);
      unlessAHeaderFollows ??= new RecordError(error.message, line.number);
    }

    for (const line of linesOf(whole)) {
      Object.assign(headers, { line: line.number, afterMoves: moves.length > 0 });
      onLine(line.number, () => {
        const isGameLine = line.number === gameLine.number && !gameLine.isTag;
        if (line.isTag) {
          readTag(headers, line);
          unlessAHeaderFollows = null;
        } else if (line.number < gameLine.number) readTitle(headers, line);
        else if (isGameLine || readHeader(headers, line)) unlessAHeaderFollows = null;
        else readMoves(line);
      });
      if (moves.length && unlessAHeaderFollows) break;
    }
    if (unlessAHeaderFollows) throw unlessAHeaderFollows;
    return followWords(headers.record(moves), moveLines);
  }

  // The JSON form

  // What a web page or a word processor puts in place of a space.
  const SPACES = /[\u00a0\u2000-\u200b\u202f\u2060\u3000]/g;
  const JSON_START =
    /^[ \t\n]*\[[ \t\n]*[[{]|(?:^|\n)[ \t\u00a0\u200b]*\{[ \t\u00a0\u200b]*(?:["\u201c}\n]|$)/;

  const MOST_ITEMS = 100; // The longest list that means anything is a board, of 64.

  // Writes a value as it would stand in a header. A long list is cut short.
  function asText(value, tidy = plain) {
    if (Array.isArray(value)) {
      const items = value.flat(Infinity).slice(0, MOST_ITEMS);
      return items.map((item) => asText(item, tidy)).join(" ");
    }
    if (value instanceof Map) return "{...}";
    return typeof value === "string" ? tidy(value) : String(value);
  }

  function refuseNestedSettings({ game, offered }, key, value) {
    for (const [name, inner] of value instanceof Map ? value : []) {
      const where = Object.hasOwn(offered, name) ? "inside options" : "beside game and moves";
      const cause = `${quote(name)} in ${quote(key)} looks like a setting: put it ${where}`;
      demand(!isSetting(game, name, asText(inner)), cause);
    }
  }

  function readKeys(headers, data) {
    // A failure from a report has observations and options of its own, about the same moves.
    const isFailure = data.has("rerun");
    for (const [key, value] of data) {
      if (value === null && (key === "options" || headers.known(key))) continue;
      if (key === "board" && Array.isArray(value))
        demand(value.flat(Infinity).length <= MOST_ITEMS, "the board has more than 64 places");
      if (key === "options") {
        demand(value instanceof Map, `options is an object, not ${quote(value)}`);
        for (const [name, choice] of value) headers.readOption(name, asText(choice));
      } else if (key === "result" && value instanceof Map) {
        headers.afterMoves = true;
        readKeys(headers, value);
        headers.afterMoves = false;
      } else if (!headers.read(key, asText(value))) {
        if (!isFailure && key !== "last_board") {
          headers.refuseLookalike(key, asText(value));
          refuseNestedSettings(headers, key, value);
        }
        headers.skip(`"${clip(key)}"`, asText(value, String));
      }
    }
  }

  function readJsonMoves(headers, data) {
    demand(Array.isArray(data), `moves is an array, not ${quote(data)}`);
    checkMoveCount(data.length);
    const named = new Set(SHOT_PARTS);
    return data.map((given, index) => {
      let move;
      const error = failureOf(() => (move = moveFromJson(headers.game, given)));
      demand(!error, `move ${index + 1}: ${error?.message}`);
      for (const [key, value] of given instanceof Map ? given : []) {
        if (!named.has(key))
          headers.skip(`"${clip(key)}", first in move ${index + 1}`, asText(value, String));
        named.add(key);
      }
      return move;
    });
  }

  function readJson(titles, json) {
    const data = parseJson(json.replace(SPACES, " ").replace(/```[ \t\n]*$/, ""));
    demand(data instanceof Map, "a record is an object with game, options and moves");
    demand(data.has("game"), "the record has no game");
    const headers = new Headers(asText(data.get("game")));
    for (const line of linesOf(titles))
      onLine((headers.line = line.number), () => (line.isTag ? readTag : readTitle)(headers, line));
    headers.line = null;
    readKeys(headers, new Map([...data].filter(([key]) => key !== "game" && key !== "moves")));
    demand(data.has("moves") || data.has("board"), "the record has no moves");
    const moves = readJsonMoves(headers, data.has("moves") ? data.get("moves") : []);
    return followWords(headers.record(moves));
  }

  // From a string or a file's bytes. Throws a RecordError that gives the place and the cause.
  function readRecord(input) {
    const text = decode(input);
    const start = text.search(JSON_START);
    const titles = text.slice(0, start);
    const isText =
      start < 0 ||
      findLine(titles, (line) => !line.isTag && namesTheGame(line) && gameNamed(line.value));
    return onLine(null, () => (isText ? readText(text) : readJson(titles, text.slice(start))));
  }

  // Each step is { number, before, move, position, refusal }. `refused` has the { number, move,
  // refusal } of each illegal move, even one that a word such as `undo` has taken out of the steps.
  // `wrongResult` is null, or says how the result that the record states is false.
  function playRecord(record) {
    const opening = openingOf(record);
    let position = opening;
    const steps = record.moves.map((move, index) => {
      const step = { number: index + 1, before: position, move, ...TicTac.play(position, move) };
      position = step.position;
      return step;
    });
    const refused =
      record.refused ??
      steps
        .filter((step) => step.refusal)
        .map(({ number, move, refusal }) => ({ number, move, refusal }));
    return { opening, steps, refused, wrongResult: contradiction(record.result ?? {}, position) };
  }

  // The comment that a text record starts with, if any.
  const captionOf = (text) => clip(/^\s*#(.*)/.exec(text)?.[1].trim() ?? "");

  function writeRecord({ game, options, moves, start, result }) {
    const header = (name, value) => `${name}: ${[value].flat().join("-")}`;
    const isChosen = ([name, value]) => value !== TicTac.OPTIONS[game][name][0];
    const settings = [...Object.entries(options).filter(isChosen), ...Object.entries(start ?? {})];
    const lines = [`game: ${game}`, ...settings.map((setting) => header(...setting))];
    const perLine = takesShots(game) ? 1 : (options.players ?? 2);
    for (let i = 0; i < moves.length; i += perLine) {
      lines.push(
        moves
          .slice(i, i + perLine)
          .map(writeMove)
          .join(" "),
      );
    }
    for (const [key, value] of Object.entries(result ?? {})) {
      lines.push(header(key === "winner" ? key : "result", value));
    }
    return `${lines.join("\n")}\n`;
  }

  Object.assign(Play, { readRecord, playRecord, writeRecord, captionOf });
})(Play);
