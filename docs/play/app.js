// The game on the board: what each control does to it, and which game the page opens.
(function (Play) {
  "use strict";
  const { byId, storage, positionOf, fromRecord, GAMES, RecordError } = Play;

  let game, table;

  // Says which move is on show, unless it is the last.
  function placeInGame() {
    if (game.shown === game.steps.length) return "";
    return game.shown ? `At move ${game.shown} of ${game.steps.length}.` : "At the start.";
  }

  // Every message is written anew, so that none outlasts what it was about.
  function draw({ message, preface, afterword, justPlayed } = {}) {
    const { caption, lists = [] } = game.notes ?? {};
    preface ||= caption ? `Opened “${caption}”.` : placeInGame();
    const name = game.record.game;
    if (table?.game !== name) table = Play.table(name, { tryMove, setDraft, setOption });
    games.show(name);
    table.show(positionOf(game), { draft: game.draft, justPlayed });
    table.tell(positionOf(game), Play.latestStep(game), { message, preface, afterword });
    // Not `disabled`, which would throw the focus off the button just pressed.
    byId("undo").setAttribute("aria-disabled", !canUndo());
    byId("redo").setAttribute("aria-disabled", !canRedo());
    byId("notes").replaceChildren(...Play.drawNotes(lists));
    for (const each of ["link-error", "paste-error", "copied"]) byId(each).replaceChildren();
    byId("storage-error").textContent =
      game.isSaved === false
        ? "This browser can't keep this game. Before you leave, copy its link or download its record."
        : "";
    showSaved(game);

    const text = Play.textOf(game);
    const link = Play.linkTo(text);
    byId("record").value = text;
    byId("link").value = link ?? "This game is too long for a link.";
    byId("copy-link").disabled = !link;
    return link;
  }

  function show(next, telling) {
    game = next;
    Play.showLink(draw(telling), game.id);
  }

  // The notes on an opened record last until the game changes.
  const save = (next) => storage.save({ ...next, notes: null });
  const update = (next, telling) => show(save(next), telling);
  const reopen = (next) => show(storage.reopen(next));

  // Puts another game on the board, with a way back to the one that was there.
  function replace(next) {
    const left = game;
    const goBack = () => {
      reopen(left);
      showBoard();
    };
    const back = Play.button({ class: "play-back", click: goBack }, "Go back to it");
    update(next, { message: !Play.isEmpty(left) && ["Your last game is saved. ", back] });
  }

  function tryMove(move) {
    const before = positionOf(game);
    const step = { before, move, ...TicTac.play(before, move) };
    if (step.refusal) {
      draw();
      table.tell(before, step);
      return;
    }
    const next = save(Play.withStep(game, step));
    const hasParted = next.id !== game.id && !Play.isEmpty(game);
    show(next, { justPlayed: move, afterword: hasParted && "The other version is in Your games." });
  }

  const setDraft = (draft) => update({ ...game, draft });
  const canUndo = () => Boolean(game.draft) || game.shown > 0;
  const canRedo = () => !game.draft && game.shown < game.steps.length;

  const goTo = (shown) => update({ ...game, shown });

  function undo() {
    if (game.draft) setDraft(Play.undoInShot(game.draft));
    else if (canUndo()) goTo(game.shown - 1);
  }

  const newGame = (name, options = {}) => replace(fromRecord({ game: name, options }));

  function setOption(name, value) {
    const old = positionOf(game);
    if (old.options[name] === value) return;
    const options = { ...old.options, [name]: value };
    if (!Play.OPTION_WORDS[old.game][name].isRuling) return newGame(old.game, options);
    Play.changeReading(game, options, {
      update(next) {
        const passes = positionOf(next).toMove !== old.toMove;
        const lost = game.steps.length - next.steps.length;
        update(next, {
          preface: passes && "The new reading changes who is next.",
          afterword:
            lost > 0 &&
            `${Play.count(lost, "undone move")} can't be redone under this reading. ` +
              "The game with the old reading is in Your games.",
        });
      },
      replace(next) {
        replace(next);
        showBoard();
      },
    });
  }

  function showBoard() {
    byId("status").focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  function resume(entry) {
    const next = storage.load(storage.saved.get(entry.id) ?? entry);
    if (next) reopen(next);
    else byId("link-error").textContent = "That game can't be opened: its saved record is damaged.";
    showBoard();
  }

  // The game of this name that was last on the board, or of any name.
  const latest = (name) =>
    storage.find((entry) => !name || entry.game === name) ??
    fromRecord({ game: name ?? "tic-tac-turn", options: {} });

  // A game's link and record have neither its undone moves nor a half-entered shot, so a game that
  // is kept, and was left just there, is opened in their place.
  function openRecord(record, text) {
    const opened = fromRecord(record);
    const whole = Play.textOf(opened);
    const isSame = (entry) => {
      const kept =
        entry.game === record.game && entry.shown === opened.shown && storage.load(entry);
      return kept && Play.textOf(kept) === whole;
    };
    reopen({ ...(storage.find(isSame) ?? opened), notes: Play.notesOn(record, text) });
  }

  function openAddress() {
    try {
      // After a reload or Back, the game may have gone further than its address.
      const own = storage.find(({ id }) => id === history.state?.id);
      const { record, text, game: name } = own ? {} : Play.readLink();
      if (record) openRecord(record, text);
      else reopen(own ?? latest(name));
    } catch (error) {
      if (!(error instanceof RecordError)) throw error;
      // Nothing is saved, and the address stays as it is, to be mended.
      game ??= latest();
      draw();
      byId("link-error").replaceChildren(...Play.tellFailure("This link", error.message));
    }
    // The next Tab then goes to the board, past the site's menus.
    byId("status").focus({ preventScroll: true });
  }

  const titles = Object.entries(GAMES).map(([name, { title }]) => [name, title]);
  const games = Play.segments("Game", titles, (name) => {
    if (name === game.record.game) return;
    reopen(latest(name));
    scrollTo(0, 0);
  });
  byId("games").append(games.element);
  const showSaved = Play.savedList(resume);

  Play.onClicks({
    undo,
    redo: () => canRedo() && goTo(game.shown + 1),
    new() {
      newGame(game.record.game, game.opening.options);
      showBoard();
    },
  });
  Play.connectTransfers({
    current: () => game,
    open(record, text) {
      openRecord(record, text);
      showBoard();
    },
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && game.draft?.picked && !byId("dialog").open)
      setDraft(Play.withoutPick(game.draft));
  });
  addEventListener("hashchange", openAddress);
  addEventListener("pageshow", ({ persisted }) => persisted && openAddress());

  byId("app").hidden = false;
  openAddress();
})(Play);
