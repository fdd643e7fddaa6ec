// Keeps games in the browser. Each has a key of its own, so that two tabs never overwrite a list.
(function (Play) {
  "use strict";

  const PREFIX = "tictacspec.game.";
  const VERSION = 1;
  const MOST_RECENT = 20;

  // What the browser wouldn't take, which then lasts only as long as the page.
  const unsaved = new Map();
  // Each game as this tab last read or wrote it.
  const known = new Map();
  const contentOf = ({ record, shown, draft }) => JSON.stringify([record, shown, draft]);

  // Storage may be switched off, full, or hold something else.
  function unlessItFails(action, otherwise) {
    try {
      return action();
    } catch {
      return otherwise;
    }
  }

  function entry(id) {
    const found = unsaved.get(id) ?? unlessItFails(() => JSON.parse(localStorage[PREFIX + id]));
    return found?.version === VERSION && found.game in Play.GAMES ? { ...found, id } : null;
  }

  // The latest first.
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

  // Throws a RecordError if the saved record is damaged.
  function load(saved) {
    const game = Play.fromRecord(Play.readRecord(saved.record));
    known.set(saved.id, contentOf(saved));
    return {
      ...game,
      id: saved.id,
      shown: saved.shown,
      draft: saved.draft,
      isPlayed: saved.isPlayed,
    };
  }

  function kindOf(game) {
    if (Play.isEmpty(game)) return "empty";
    return game.isPlayed && Play.positionOf(game).status === "playing" ? "in progress" : "recent";
  }

  // Gives the game's id, which is a new one if another tab has played on in the meantime.
  function save(game) {
    const others = entries();
    const before = others.find(({ id }) => id === game.id);
    const id = before && contentOf(before) !== known.get(game.id) ? Play.newId() : game.id;
    const saved = {
      id,
      version: VERSION,
      game: game.record.game,
      record: Play.writeRecord(game.record),
      shown: game.shown,
      draft: game.draft,
      isPlayed: game.isPlayed,
      kind: kindOf(game),
      standing: Play.standing(Play.positionOf(game)),
      time: Math.max(Date.now(), (others[0]?.time ?? 0) + 1),
    };
    put(saved);
    known.set(id, contentOf(saved));

    // An empty game is kept only for its options, until the next of its kind.
    const ofKind = (kind) => others.filter((other) => other.kind === kind && other.id !== id);
    const empty = ofKind("empty").filter((other) => other.game === saved.game);
    const old = ofKind("recent").slice(MOST_RECENT - (saved.kind === "recent"));
    for (const other of [...empty, ...old]) remove(other.id);
    return id;
  }

  Play.storage = { entry, entries, load, save, put, remove, holds: (id) => !unsaved.has(id) };
})(Play);
