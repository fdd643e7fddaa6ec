// All that a record holds beside its moves: options, a start, a result, and what is skipped
// [notation.record]. Names and values are `plain` text, whether they came from a line or from JSON.
(function (Play) {
  "use strict";
  const { RecordError } = Play;
  const { demand, onLine, clip, quote, squashed, takesShots } = Play.recordParts;
  const { NUMBERS, readNumber, readPlayer, readChoice, standardBoard } = Play.recordParts;

  const MOST_SKIPPED = 1000;
  const START = ["board", "to_move", "hand", "starter", "rotations", "last_rotation"];
  const RESULT = ["result", "status", "winner", "score"];

  // Results

  const DRAWS = ["drawn", "the game is drawn", "draw", "tie", "1/2-1/2", "½-½"];
  const COUNTS = /^[[(]? ?\d{1,9}(?:(?: ?[-:] ?| )\d{1,9}){0,3} ?[\])]?$/;
  const readCounts = (text) => (COUNTS.test(text) ? text.match(/\d+/g).map(Number) : null);

  // Empty if the text isn't a result that can be checked, such as a person's name.
  function readResult(game, name, text) {
    const counts = readCounts(text) ?? [];
    if (["score", "result"].includes(name) && counts.length === 2) {
      if (takesShots(game)) return { score: counts };
      return counts[0] + counts[1] === 1 ? { winner: counts.indexOf(1) + 1 } : {};
    }
    if (name === "winner" && counts.length === 1) return { winner: counts[0] };
    const winner = readPlayer(game, text.replace(/ (?:wins|won)$/, ""));
    // A bare number or mark could mean anything else, unless it is called the winner.
    const isBare = ["x", "o"].includes(text) || readNumber(text) !== null;
    if (winner !== null && (name === "winner" || !isBare)) return { winner };
    if (DRAWS.includes(text)) return { status: "drawn" };
    return ["playing", "won"].includes(text) ? { status: text } : {};
  }

  function told(key, value) {
    if (key === "score") return `the score is ${value.join("-")}`;
    if (key === "winner") return `player ${value} wins`;
    return value === "playing" ? "the game isn't over" : `the game is ${value}`;
  }

  // How a stated result differs from the position after the moves, or null.
  function contradiction(stated, end) {
    const key = Object.keys(stated).find((key) => String(stated[key]) !== String(end[key]));
    if (!key) return null;
    const truth = key === "score" ? key : end.winner ? "winner" : "status";
    return `the record states that ${told(key, stated[key])}, but ${told(truth, end[truth])}`;
  }

  // What would be skipped, but looks like a setting

  const NUMBER = `\\d|${NUMBERS.join("|")}`;
  const SEAT = new RegExp(`^(?:(?:player ?)?(?:${NUMBER})|black|white)$`);
  const isRuling = (values) => typeof values[0] === "string";
  const isBoard = (text) => /^(?:[.1-4xo]{9}|[.1-4xo]{64})$/.test(text.replace(/[ /|]/g, ""));

  // Whether they differ by no more than a letter added, dropped, changed or moved.
  function isSlipFor(typed, name) {
    const shortened = (word) => [
      word,
      ...[...word].map((_, at, all) => all.filter((_, i) => i !== at).join("")),
    ];
    return (
      [...typed].length <= name.length + 1 &&
      shortened(typed).some((word) => shortened(name).includes(word))
    );
  }

  // The name that an unknown one was probably meant to be.
  function misspelt(game, name) {
    const known = [...Object.keys(TicTac.OPTIONS[game]), "options", "moves", "board", "to_move"];
    return known.find((meant) => isSlipFor(squashed(name), squashed(meant)));
  }

  // The words of every option, squashed once, as a file may hold a million keys to compare.
  const OPTIONS = Object.entries(Play.OPTION_WORDS).flatMap(([owner, options]) =>
    Object.entries(options).map(([name, { isRuling, choices }]) => {
      const [[byDefault, label], ...others] = choices;
      const defaults = [byDefault, label.toLowerCase()].map(squashed);
      const otherValues = others.map(([value]) => squashed(value));
      return { owner, name: squashed(name), isRuling, defaults, others: otherValues };
    }),
  );

  // Whether an unknown name has a value that only a setting would have.
  function isSetting(game, name, value) {
    const [typedName, typedValue] = [squashed(name), squashed(value)];
    for (const { owner, isRuling, defaults, others, name: optionName } of OPTIONS) {
      const isNamed = typedName === optionName;
      // Such as `players: 2` in a game that is always for two.
      if (isNamed && owner !== game && defaults.includes(typedValue)) return false;
      if ((isNamed || (owner === game && isRuling)) && others.includes(typedValue)) return true;
    }
    return isBoard(value) || (/player|first|start|turn|move/.test(name) && SEAT.test(value));
  }

  // Each option that stands next to a value, as in `a game for three players`.
  function* mentions(game, title) {
    const words = title.replace(/[^a-z0-9]+/g, " ");
    for (const [option, values] of Object.entries(TicTac.OPTIONS[game])) {
      const name = option.replaceAll("_", " ?");
      const value = isRuling(values) ? values.join("|").replaceAll("-", " ?") : NUMBER;
      const pattern = `\\b(?:${name} (?:is )?(${value})|(${value}) ${name.replace(/s$/, "")}s?)\\b`;
      for (const found of words.matchAll(new RegExp(pattern, "g"))) {
        const word = squashed(found[1] ?? found[2]);
        const known = values.find((choice) => squashed(choice) === word);
        yield [option, known ?? (NUMBERS.indexOf(word) + 1 || Number(word))];
      }
    }
  }

  // Gathering

  // What doesn't read as its key's type is left as text, for the engine to refuse.
  function startValue(game, name, text) {
    if (name === "board") return standardBoard(text);
    if (name === "hand") return readCounts(text) ?? text;
    const isPlayer = ["to_move", "starter"].includes(name);
    return (isPlayer ? readPlayer(game, text) : readNumber(text)) ?? text;
  }

  function set(settings, name, value) {
    const [old, given] = [(settings[name] ??= value), value].map((each) => JSON.stringify(each));
    demand(old === given, `${name} is set twice, to ${clip(old)} and ${clip(given)}`);
  }

  const orNull = (object) => (Object.keys(object).length ? object : null);
  const gameNamed = (text) =>
    Object.keys(TicTac.OPTIONS).find((game) => squashed(game) === squashed(text));

  // The position before the moves.
  const openingOf = ({ game, options, moves, start, result }) =>
    TicTac.start(game, options, start, moves.length ? null : result);

  class Headers {
    line = null; // the line being read, unless it is JSON
    afterMoves = false;
    #options = {};
    #start = {};
    #result = {};
    #startOrResult = {}; // which, depends on whether a board comes
    #startLine = null;
    #skipped = [];
    #mentions = [];

    constructor(typedGame) {
      this.game = gameNamed(typedGame) ?? TicTac.start(clip(typedGame)); // which throws
      this.offered = TicTac.OPTIONS[this.game];
    }

    known(typed) {
      const name = squashed(typed).replace(/^(?:numberof|num)/, "");
      const names = [...Object.keys(this.offered), ...START, ...RESULT];
      return name === "outcome" ? "result" : names.find((known) => squashed(known) === name);
    }

    // False if it is no setting, or a result that can't be checked.
    read(typedName, value) {
      const name = this.known(typedName) ?? this.#optionTitled(typedName, value);
      if (!name) return false;
      if (RESULT.includes(name)) return this.#readResult(name, value);
      demand(!this.afterMoves, `${name} is set after the first move: put it above the moves`);
      if (START.includes(name)) {
        if (name === "board" || !orNull(this.#start)) this.#startLine = this.line;
        set(this.#start, name, startValue(this.game, name, value));
      } else {
        const typed = /^\d{1,9}$/.test(value) ? Number(value) : clip(value);
        const choice = readChoice(this.game, name, value) ?? typed;
        set(this.#options, name, TicTac.start(this.game, { [name]: choice }).options[name]);
      }
      return true;
    }

    // Gives the option that has this title on the page, if it also has this value.
    #optionTitled(title, value) {
      const words = Play.OPTION_WORDS[this.game];
      const isTitled = (name) => squashed(words[name].title.toLowerCase()) === squashed(title);
      return Object.keys(words).find(
        (name) => isTitled(name) && readChoice(this.game, name, value),
      );
    }

    readOption(name, value) {
      const isOption = Object.hasOwn(this.offered, this.known(name));
      if (!isOption) TicTac.start(this.game, { [clip(name)]: value }); // throws, with the choices
      this.read(name, value);
    }

    #readResult(name, value) {
      const stated = Object.entries(readResult(this.game, name, value));
      for (const [key, claim] of stated) {
        const mayBeStart = name === key && (key === "score" || claim === "playing");
        set(mayBeStart && !this.afterMoves ? this.#startOrResult : this.#result, key, claim);
      }
      return stated.length > 0;
    }

    refuseLookalike(name, value) {
      const meant = misspelt(this.game, name);
      demand(!meant, `${quote(name)} is no setting; did you mean "${meant}"?`);
      if (!this.known(name) && isSetting(this.game, name, value)) throw this.noSetting(name);
    }

    noSetting(name) {
      const names = [...Object.keys(this.offered), "board"].join(", ");
      return new RecordError(`${quote(name)} is no setting of ${this.game}, which has ${names}`);
    }

    // A `title` may mention options, as long as it agrees with the record.
    skip(place, text, title = "") {
      const hasRoom = this.#skipped.length < MOST_SKIPPED;
      demand(hasRoom, "more than the limit of 1,000 lines or keys would be skipped");
      demand(!isBoard(title), "this looks like a position: write 'board:' before it");
      this.#skipped.push({ place, text: clip(text) });
      for (const found of mentions(this.game, title)) this.#mentions.push([this.line, ...found]);
    }

    record(moves) {
      for (const [line, name, value] of this.#mentions) {
        const inForce = this.#options[name] ?? this.offered[name][0];
        demand(value === inForce, `this looks like a setting: write '${name}: ${value}'`, line);
      }
      const start = orNull(this.#start);
      const cause = `${Object.keys(this.#start)[0]} is part of a position, which needs a board`;
      demand(!start || "board" in start, cause, this.#startLine);
      for (const [key, value] of Object.entries(this.#startOrResult)) {
        set(start && (moves.length || key === "score") ? start : this.#result, key, value);
      }
      const [game, options, skipped] = [this.game, this.#options, this.#skipped];
      const record = { game, options, moves, start, result: orNull(this.#result), skipped };
      onLine(this.#startLine, () => openingOf(record));
      return record;
    }
  }

  Object.assign(Play.recordParts, {
    Headers,
    gameNamed,
    misspelt,
    isSetting,
    openingOf,
    contradiction,
  });
})(Play);
