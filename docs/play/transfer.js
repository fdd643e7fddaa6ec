// Records on their way in and out: the clipboard, files, and the box for typing one.
(function (Play) {
  "use strict";
  const { html, byId, RecordError } = Play;

  const MOST_BYTES = 8 * 2 ** 20;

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

  // Gives { record, text } from what was typed or pasted: a record, or a link to one.
  function readTyped(typed) {
    const fragment = Play.fragmentOfLink(typed.trim());
    return fragment ? Play.readFragment(fragment) : { record: Play.readRecord(typed), text: typed };
  }

  // `current` gives the game on the board, and `open` gets a record and its text, if it was typed.
  function connectTransfers({ current, open }) {
    function tryToOpen(read, name) {
      try {
        const { record, text = "" } = read();
        open(record, text);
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
      if (bytes) tryToOpen(() => ({ record: Play.readRecord(bytes) }), file.name);
      else byId("paste-error").replaceChildren(...Play.tellFailure(file.name, "it can't be read"));
    }

    Play.onClicks({
      open: () => tryToOpen(() => readTyped(byId("paste").value), "This record"),
      "choose-file": () => byId("file").click(),
      edit: () => editPosition(current()),
      download: () => download(current()),
      "copy-record": () => copy("record"),
      "copy-link": () => copy("link"),
    });
    byId("file").addEventListener("change", openFile);
    byId("paste").addEventListener("input", () => byId("paste-error").replaceChildren());
  }

  Object.assign(Play, { connectTransfers });
})(Play);
