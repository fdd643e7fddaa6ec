// Keeps games in the browser. A saved game only ever grows: a game that parts from it is saved as
// another. Each has a key of its own, so that two tabs never overwrite one list. An entry holds:
//
//   game, record        the game's name, and its record as text
//   kind                "played" here, only "viewed", or "empty" and kept for its options
//   shown, draft        where it opens: after how many moves, and with what half-entered shot
//   standing, lastMove  what the list of games says of it
//   time                when it was last on the board
(function (Play) {
  "use strict";

  const PREFIX = "tictacspec.game.";
  const VERSION = 2;
  const MOST_VIEWED = 20;

  // What the browser wouldn't take, which then lasts only as long as the page.
  const unsaved = new Map();

  // Storage may be switched off, full, or hold something else.
  function unlessItFails(action, otherwise) {
    try {
      return action();
    } catch {
      return otherwise;
    }
  }

  // Version 1 is what release 1.1.0 saved. It sorted games into other kinds.
  function fromVersion1({ isPlayed, kind, ...rest }) {
    if (kind === "empty") return { ...rest, version: 2, kind };
    return { ...rest, version: 2, kind: isPlayed ? "played" : "viewed" };
  }

  function entry(id) {
    let found = unsaved.get(id) ?? unlessItFails(() => JSON.parse(localStorage[PREFIX + id]));
    if (found?.version === 1) found = fromVersion1(found);
    return found?.version === VERSION && found.game in Play.GAMES ? { ...found, id } : null;
  }

  // Lists every saved game, the latest first.
  function entries() {
    const keys = unlessItFails(() => Object.keys(localStorage), []);
    const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    const found = [...new Set([...ids, ...unsaved.keys()])].map(entry);
    return found.filter(Boolean).sort((a, b) => b.time - a.time);
  }

  function put({ id, ...saved }) {
    try {
      localStorage.setItem(PREFIX + id, JSON.stringify(saved));
      unsaved.delete(id);
    } catch {
      unsaved.set(id, saved);
    }
  }

  function remove(id) {
    unsaved.delete(id);
    unlessItFails(() => localStorage.removeItem(PREFIX + id));
  }

  // Gives an entry's game, or null if there is no entry or its record is damaged.
  function load(saved) {
    if (!saved) return null;
    const { id, record, shown, draft, kind } = saved;
    try {
      const game = Play.fromRecord(Play.readRecord(record));
      return { ...game, id, shown, draft, isPlayed: kind === "played" };
    } catch (error) {
      if (error instanceof Play.RecordError) return null;
      throw error;
    }
  }

  // Gives the game in a form whose saving takes no move away from any saved game.
  function withNothingLost(game) {
    const saved = entry(game.id);
    if (!saved) return game;
    const kept = load(saved);
    if (kept && Play.beginsWith(kept, game)) {
      const isPlayed = game.isPlayed || kept.isPlayed;
      return { ...kept, shown: game.shown, draft: game.draft, isPlayed };
    }
    if (kept && Play.beginsWith(game, kept)) return game;
    // The two have parted, so this is another game, though perhaps one that is saved already.
    const text = Play.writeRecord(game.record);
    const twin = entries().find(({ record }) => record === text);
    if (!twin) return { ...game, id: Play.newId() };
    return { ...game, id: twin.id, isPlayed: game.isPlayed || twin.kind === "played" };
  }

  function kindOf(game) {
    if (Play.isEmpty(game)) return "empty";
    return game.isPlayed ? "played" : "viewed";
  }

  // Undone moves are the tab's affair, so an entry tells of the game after its last move.
  function entryFor(game, time) {
    const last = game.steps.at(-1);
    return {
      id: game.id,
      version: VERSION,
      game: game.record.game,
      record: Play.writeRecord(game.record),
      kind: kindOf(game),
      shown: game.steps.length,
      draft: game.shown === game.steps.length ? game.draft : null,
      standing: Play.standing(last?.position ?? game.opening),
      lastMove: last && Play.writeMove(last.move),
      time,
    };
  }

  // Saves a game, and gives it back as it is saved. It has a new id if it has parted from the game
  // that had its old one, and more moves to redo if another tab has played on.
  function save(wanted) {
    const game = withNothingLost(wanted);
    const others = entries().filter(({ id }) => id !== game.id);
    const saved = entryFor(game, Math.max(Date.now(), (others[0]?.time ?? 0) + 1));
    put(saved);

    const empty = others.filter((other) => other.kind === "empty" && other.game === saved.game);
    const viewed = [saved, ...others].filter(({ kind }) => kind === "viewed");
    for (const { id } of [...empty, ...viewed.slice(MOST_VIEWED)]) remove(id);
    return game;
  }

  // Each tab keeps its own place in a game, so that an undo in one tab changes nothing in another.
  function rememberPlace({ id, shown, draft }) {
    unlessItFails(() => sessionStorage.setItem(PREFIX + id, JSON.stringify({ shown, draft })));
  }

  // As `load`, but the game opens where this tab last had it.
  function loadAsLeft(saved) {
    const game = load(saved);
    const place = game && unlessItFails(() => JSON.parse(sessionStorage[PREFIX + game.id]));
    return place && place.shown <= game.steps.length ? { ...game, ...place } : game;
  }

  const holds = (id) => !unsaved.has(id);
  Play.storage = { entry, entries, load, loadAsLeft, save, rememberPlace, put, remove, holds };
})(Play);
