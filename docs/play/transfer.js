// Records on their way in and out: the clipboard, files, and the box for typing one.
(function (Play) {
  "use strict";
  const { html, byId, RecordError } = Play;

  const MOST_BYTES = 8 * 2 ** 20;
  const MOST_NOTES = 100;

  async function copy(field) {
    try {
      await navigator.clipboard.writeText(byId(field).value);
      byId("copied").textContent = `The ${field} is copied.`;
    } catch {
      byId(field).select();
      byId("copied").textContent = `The ${field} is selected: copy it yourself.`;
    }
  }

  function download(game) {
    const href = URL.createObjectURL(new Blob([Play.textOf(game)], { type: "text/plain" }));
    const today = new Date().toLocaleDateString("sv"); // as 2030-12-31
    html("a", { href, download: `${game.record.game}-${today}.txt` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  // A key that follows from the others would only have to be kept in step with them.
  function fewestKeys(position) {
    const all = Play.keysOf(position);
    const giveTheSame = (keys) => {
      const other = Play.ifPossible({
        game: position.game,
        options: position.options,
        start: keys,
      });
      return other && JSON.stringify(Play.keysOf(other.opening)) === JSON.stringify(all);
    };
    return ["starter", "hand", "to_move"].reduce((keys, key) => {
      const { [key]: _, ...fewer } = keys;
      return giveTheSame(fewer) ? fewer : keys;
    }, all);
  }

  // The board is written row by row, to be easy to edit.
  function editPosition(game) {
    const position = Play.positionOf(game);
    const board = position.board.match(position.board.length === 9 ? /.../g : /..../g).join(" ");
    const start = { ...fewestKeys(position), board };
    byId("paste").value = Play.writeRecord({ ...game.record, start, moves: [], result: null });
    byId("paste-error").replaceChildren();
    byId("paste").focus();
  }

  // What the reader of a record should know: a false result, refused moves and skipped lines.
  function notesOn({ skipped }, { steps, wrongResult }) {
    const list = (title, items, tell) => {
      const shown = items.slice(0, MOST_NOTES).map((item) => html("li", {}, tell(item)));
      const more =
        items.length > MOST_NOTES && html("li", {}, `And ${items.length - MOST_NOTES} more.`);
      return items.length ? [html("p", {}, title), html("ul", {}, shown, more)] : [];
    };
    // The status line tells of the last move.
    const refused = steps.slice(0, -1).some((step) => step.refusal)
      ? steps.filter((step) => step.refusal)
      : [];
    return [
      ...list("The record's result is wrong:", wrongResult ? [wrongResult] : [], Play.sentence),
      ...list(
        "After a refused move, the record's next move goes to the same player:",
        refused,
        (step) => Play.tellRefusal(Play.moveName(step.number, step.move), step.refusal),
      ),
      ...list(
        "Skipped, as no part of the game:",
        skipped,
        ({ place, text }) => `${place}: ${text}`,
      ),
    ];
  }

  // `current` gives the game on the board, and `open` gets a record and its text, if it was typed.
  function connectTransfers({ current, open }) {
    function tryToOpen(input, name) {
      try {
        open(Play.readRecord(input), typeof input === "string" ? input : "");
      } catch (error) {
        if (!(error instanceof RecordError)) throw error;
        byId("paste-error").replaceChildren(...Play.tellFailure(name, error.message));
      }
    }

    // One byte past the limit is enough for the reader to refuse a file.
    async function openFile({ target }) {
      const [file] = target.files;
      if (!file) return;
      const bytes = await file
        .slice(0, MOST_BYTES + 1)
        .arrayBuffer()
        .catch(() => null);
      target.value = "";
      if (bytes) tryToOpen(bytes, file.name);
      else byId("paste-error").replaceChildren(...Play.tellFailure(file.name, "it can't be read"));
    }

    Play.onClicks({
      open: () => tryToOpen(byId("paste").value, "This record"),
      "choose-file": () => byId("file").click(),
      edit: () => editPosition(current()),
      download: () => download(current()),
      "copy-record": () => copy("record"),
      "copy-link": () => copy("link"),
    });
    byId("file").addEventListener("change", openFile);
    byId("paste").addEventListener("input", () => byId("paste-error").replaceChildren());
  }

  Object.assign(Play, { connectTransfers, notesOn });
})(Play);
