// The list of saved games.
(function (Play) {
  "use strict";
  const { html, button, byId, storage } = Play;

  const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

  function picture(position) {
    const isRound = position.board.length === TicTac.INDENTS.length;
    const drawing = isRound ? Play.dishPicture(position) : Play.levelsPicture(position);
    return html("span", { class: "play-picture", "aria-hidden": true }, drawing);
  }

  function tellMoves({ steps, shown, draft }) {
    const last = steps.length > 0 && Play.writeMove(steps.at(-1).move);
    const begun = draft ? ", and part of a shot" : "";
    if (shown === steps.length)
      return `${Play.count(shown, "move")}${last ? ` up to ${last}` : ""}${begun}`;
    return `At move ${shown} of ${steps.length}${begun}; Redo leads to ${last}`;
  }

  // Names the options that aren't the defaults, as two games may differ in nothing else.
  function tellOptions({ game, options }) {
    const changed = Object.entries(Play.OPTION_WORDS[game]).filter(
      ([name]) => options[name] !== TicTac.OPTIONS[game][name][0],
    );
    return changed
      .map(([name, { title, choices }]) => `${title}: ${new Map(choices).get(options[name])}`)
      .join("; ");
  }

  function describe(entry, when) {
    const game = storage.load(entry);
    const { title } = Play.GAMES[entry.game];
    const words = (heading, ...lines) =>
      html(
        "span",
        {},
        html("b", {}, `${title}: ${heading}`),
        lines.map((line) => line && html("small", {}, line)),
      );
    if (!game) return words("a damaged record", when);
    const position = Play.positionOf(game);
    return [
      picture(position),
      words(Play.standing(position), tellMoves(game), tellOptions(position), when),
    ];
  }

  // `resume` gets the entry that is chosen. The result shows the list, given the game on the board.
  Play.savedList = function (resume) {
    const panel = byId("saved-panel");
    let current;
    let rows = new Map();
    // Removed games stay listed until the page is left, so that a slip can be put right.
    const removed = new Map();

    function toggleRemoved(entry) {
      if (removed.delete(entry.id)) storage.saved.put(entry.id, entry);
      else {
        removed.set(entry.id, entry);
        storage.saved.remove(entry.id);
      }
      show(current);
      byId(`remove-${entry.id}`).focus();
    }

    function row(entry, isCurrent) {
      const open = button(
        { class: "play-resume", "aria-current": isCurrent, click: () => resume(entry) },
        describe(entry, isCurrent ? "On the board" : WHEN.format(entry.time)),
      );
      open.disabled = removed.has(entry.id);
      const remove = button(
        { id: `play-remove-${entry.id}`, click: () => toggleRemoved(entry) },
        removed.has(entry.id) ? "Put back" : "Remove",
      );
      return html("li", {}, open, !isCurrent && remove);
    }

    const isOnTheBoard = ({ id, shown, record }) =>
      id === current.id && shown === current.shown && record === Play.writeRecord(current.record);

    // A row plays its game through, so it is made only when it can be seen, and only once.
    function showRows(entries) {
      const made = rows;
      rows = new Map();
      for (const entry of entries) {
        const key = JSON.stringify([entry, isOnTheBoard(entry), removed.has(entry.id)]);
        rows.set(key, made.get(key) ?? row(entry, isOnTheBoard(entry)));
      }
      byId("saved").replaceChildren(...rows.values());
    }

    function show(game) {
      current = game;
      const kept = storage.saved.all().filter((entry) => !storage.isEmpty(entry));
      byId("saved-summary").textContent = kept.length || "none yet";
      for (const entry of kept) removed.delete(entry.id);
      const listed = panel.open ? [...kept, ...removed.values()] : [];
      showRows(listed.sort((a, b) => b.time - a.time));
    }

    panel.addEventListener("toggle", () => show(current));
    addEventListener("storage", () => show(current));
    return show;
  };
})(Play);
