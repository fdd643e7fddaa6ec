// The list of saved games.
(function (Play) {
  "use strict";
  const { html, button, byId, storage } = Play;

  const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

  // `resume` gets the entry that is chosen. The result shows the list, given the game on the board.
  Play.savedList = function (resume) {
    let currentId;
    // Removed games stay listed until the page is left, so that a slip can be put right.
    const removed = new Map();

    function toggleRemoved(saved) {
      if (removed.delete(saved.id)) storage.put(saved);
      else {
        removed.set(saved.id, saved);
        storage.remove(saved.id);
      }
      show(currentId);
      byId(`remove-${saved.id}`).focus();
    }

    function row(saved) {
      const [isCurrent, isRemoved] = [saved.id === currentId, removed.has(saved.id)];
      const moves = [
        Play.count(saved.shown, "move"),
        saved.lastMove ? ` up to ${saved.lastMove}` : "",
        saved.draft ? " and part of a shot" : "",
      ].join("");
      const open = button(
        { class: "play-resume", "aria-current": isCurrent, click: () => resume(saved) },
        html("b", {}, `${Play.GAMES[saved.game].title}: ${saved.standing}`),
        html("small", {}, `${moves}, ${isCurrent ? "on the board" : WHEN.format(saved.time)}`),
      );
      open.disabled = isRemoved;
      const remove = button(
        { id: `play-remove-${saved.id}`, click: () => toggleRemoved(saved) },
        isRemoved ? "Put back" : "Remove",
      );
      return html("li", {}, open, !isCurrent && remove);
    }

    function show(id) {
      currentId = id;
      const kept = storage.entries().filter(({ kind }) => kind !== "empty");
      for (const saved of kept) removed.delete(saved.id);
      const listed = [...kept, ...removed.values()].sort((a, b) => b.time - a.time);
      byId("saved").replaceChildren(...listed.map(row));
      byId("saved-summary").textContent = kept.length || "none yet";
    }

    addEventListener("storage", () => show(currentId));
    return show;
  };
})(Play);
