// A saved game is its moves and the place where it was left: it opens there, and never loses a move,
// as playing differently after an undo saves a new game. Each tab keeps its own copy of the games
// that it shows, so nothing that is done in another tab changes its board.
//
// Saved games are in localStorage, each under a key of its own, so that two tabs never overwrite
// one list. A tab's copies are in sessionStorage, one for each of the four games. An entry holds:
//
//   id            which saved game it is, or is a copy of
//   game, record  the game's name, and its record as text, with the moves that were undone
//   shown, draft  where it was left: after how many moves, and with what half-entered shot
//   time          when it was last on the board
//
// A tab's copy also has the `notes` and `isSaved` that game.js describes.
(function (Play) {
  "use strict";

  const VERSION = 3;

  // Releases 1.1.0 and 1.2.0 wrote versions 1 and 2. Those have the id only in their key, and hold
  // more, which only the list of games used.
  function migrated(stored, id) {
    if (stored?.version !== 1 && stored?.version !== 2) return stored;
    const { game, record, shown, draft, time } = stored;
    return { version: VERSION, id, game, record, shown, draft, time };
  }

  const isEntry = (entry) =>
    entry?.version === VERSION &&
    Object.hasOwn(Play.GAMES, entry.game) &&
    typeof entry.record === "string" &&
    entry.shown >= 0;

  // Storage may be switched off, full, or hold something else.
  function unlessItFails(action, otherwise) {
    try {
      return action();
    } catch {
      return otherwise;
    }
  }

  // Gives access to the entries in one of the browser's two storages.
  function entriesIn(storageName, prefix) {
    // What the browser wouldn't take lasts only as long as the page.
    const refused = new Map();
    const storage = () => window[storageName];

    function get(key) {
      const stored = refused.get(key) ?? unlessItFails(() => JSON.parse(storage()[prefix + key]));
      const entry = migrated(stored, key);
      return isEntry(entry) ? entry : null;
    }

    // Lists every entry, the latest first.
    function all() {
      const keys = unlessItFails(() => Object.keys(storage()), [])
        .filter((key) => key.startsWith(prefix))
        .map((key) => key.slice(prefix.length));
      const found = [...new Set([...keys, ...refused.keys()])].map(get);
      return found.filter(Boolean).sort((a, b) => b.time - a.time);
    }

    // Says whether the browser took the entry.
    function put(key, entry) {
      try {
        storage().setItem(prefix + key, JSON.stringify(entry));
        refused.delete(key);
        return true;
      } catch {
        refused.set(key, entry);
        return false;
      }
    }

    function remove(key) {
      refused.delete(key);
      unlessItFails(() => storage().removeItem(prefix + key));
    }

    return { get, all, put, remove };
  }

  const saved = entriesIn("localStorage", "tictacspec.game.");
  const ownCopies = entriesIn("sessionStorage", "tictacspec.tab.");

  // Gives an entry's game, or null if there is no entry or its record is damaged.
  function load(entry) {
    if (!entry) return null;
    const { id, record, shown, draft, notes, isSaved = true } = entry;
    try {
      const game = Play.fromRecord(Play.readRecord(record));
      return { ...game, id, shown: Math.min(shown, game.shown), draft, notes, isSaved };
    } catch (error) {
      if (error instanceof Play.RecordError) return null;
      throw error;
    }
  }

  // Says whether an entry has nothing but options. Only one that is at its start needs loading.
  function isEmpty(entry) {
    const game = entry.shown === 0 && load(entry);
    return Boolean(game) && Play.isEmpty(game);
  }

  // Two changes may come within a millisecond, and the list must still have them in order.
  function now() {
    const latest = [saved, ownCopies].map((entries) => entries.all()[0]?.time ?? 0);
    return Math.max(Date.now(), Math.max(...latest) + 1);
  }

  function entryFor({ id, record, shown, draft }) {
    const text = Play.writeRecord(record);
    return { version: VERSION, id, game: record.game, record: text, shown, draft, time: now() };
  }

  // Gives an id under which the game can be saved without taking a move from any saved game.
  function idFor(game) {
    const own = load(saved.get(game.id));
    if (own && Play.beginsWith(game, own)) return game.id;
    const text = Play.writeRecord(game.record);
    const twin = saved.all().find(({ record, draft }) => record === text && !draft);
    return twin?.id ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
  }

  function keepInTab(game) {
    const { notes, isSaved } = game;
    ownCopies.put(game.record.game, { ...entryFor(game), notes, isSaved });
    return game;
  }

  // Saves a game that has changed, and gives it back with the id that it is saved under.
  function save(game) {
    const id = idFor(game);
    const entry = entryFor({ ...game, id });
    // A saved game with no moves only remembers options, and this game's options replace those.
    for (const other of saved.all()) {
      if (other.game === entry.game && isEmpty(other)) saved.remove(other.id);
    }
    return keepInTab({ ...game, id, isSaved: saved.put(id, entry) });
  }

  // Puts a game back on the board unchanged. Another tab may since have saved it at another move,
  // so only the saved game's time is brought up to date.
  function reopen(game) {
    const entry = game.isSaved && saved.get(game.id);
    if (!entry) return save(game);
    saved.put(entry.id, { ...entry, time: now() });
    return keepInTab(game);
  }

  // Gives the latest game whose entry is wanted, or null. The tab's own games come first.
  function find(isWanted) {
    for (const entry of [...ownCopies.all(), ...saved.all()]) {
      const game = isWanted(entry) && load(entry);
      if (game) return game;
    }
    return null;
  }

  Play.storage = { saved, load, isEmpty, save, reopen, find };
})(Play);
