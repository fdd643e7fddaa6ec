// The page's address. `#record=RECORD` holds a game, and `?game=NAME` asks for a board.
(function (Play) {
  "use strict";
  const { RecordError } = Play;

  const PREFIX = "#record=";
  const PAGE = location.href.split(/[?#]/)[0];
  const LONGEST_LINK = 1e6; // Browsers drop addresses not much longer.
  // What a sentence or a chat program leaves at the end of a link.
  const STRAY = /[.,;:!?)\]}>*_'"’”»…]$/;
  const MOST_STRAYS = 5;

  function decoded(text) {
    try {
      return decodeURIComponent(text);
    } catch {
      throw new RecordError("its %-encoding is broken, so it may have been cut short");
    }
  }

  // A board ends in dots of its own, so a character is dropped only if the text fails with it.
  function withoutStrays(text, read, strays = 0) {
    try {
      return read(text);
    } catch (error) {
      if (!(error instanceof RecordError) || strays === MOST_STRAYS || !STRAY.test(text))
        throw error;
      return withoutStrays(text.slice(0, -1), read, strays + 1);
    }
  }

  function gameNamed(name) {
    if (Object.hasOwn(Play.GAMES, name)) return { game: name };
    throw new RecordError(`it names no game; the games are ${Object.keys(Play.GAMES).join(", ")}`);
  }

  // Gives { record, text }, { game }, or {} if the address has neither. Throws a RecordError.
  function readLink() {
    const fragment = location.hash.slice(1);
    if (!fragment || document.getElementById(fragment)) {
      const name = new URLSearchParams(location.search).get("game");
      return name === null ? {} : withoutStrays(name, gameNamed);
    }
    return readFragment(location.hash);
  }

  // Gives the part from "#record=" on, if the text is a link to a record and nothing else.
  const fragmentOfLink = (text) => /^[^\s#]*(#record=.*)$/.exec(text)?.[1];

  // Gives { record, text }. Throws a RecordError.
  function readFragment(fragment) {
    if (!fragment.startsWith(PREFIX))
      throw new RecordError(`a link to a game has "${PREFIX}" and then the record`);
    const text = decoded(fragment.slice(PREFIX.length));
    return withoutStrays(text, (kept) => ({ record: Play.readRecord(kept), text: kept }));
  }

  // The link to a record, or null if it is too long for one.
  function linkTo(text) {
    const fragment = PREFIX + encodeURIComponent(text);
    return fragment.length <= LONGEST_LINK ? PAGE + fragment : null;
  }

  // The id lets a reload find what the link lacks: the undone moves, and a half-entered shot.
  function showLink(link, id) {
    if (link === location.href && id === history.state?.id) return;
    try {
      history.replaceState({ id }, "", link ?? PAGE);
    } catch (error) {
      // Browsers limit how often an address may change. The next move puts it right.
      if (error.name !== "SecurityError") throw error;
    }
  }

  Object.assign(Play, { readLink, fragmentOfLink, readFragment, linkTo, showLink });
})(Play);
