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
  function draw({ message, preface, afterword, notes = [], justPlayed } = {}) {
    preface ||= placeInGame();
    const name = game.record.game;
    if (table?.game !== name) table = Play.table(name, { tryMove, setDraft, setOption });
    games.show(name);
    table.show(positionOf(game), { draft: game.draft, justPlayed });
    table.tell(positionOf(game), Play.latestStep(game), { message, preface, afterword });
    // Not `disabled`, which would throw the focus off the button just pressed.
    byId("undo").setAttribute("aria-disabled", !canUndo());
    byId("redo").setAttribute("aria-disabled", !canRedo());
    byId("notes").replaceChildren(...notes);
    for (const each of ["link-error", "paste-error", "copied"]) byId(each).replaceChildren();
    byId("storage-error").textContent = storage.holds(game.id)
      ? ""
      : "This browser can't keep this game. Before you leave, copy its link or download its record.";
    showSaved(game.id);

    const text = Play.textOf(game);
    const link = Play.linkTo(text);
    byId("record").value = text;
    byId("link").value = link ?? "This game is too long for a link.";
    byId("copy-link").disabled = !link;
    return link;
  }

  function update(next, telling) {
    game = storage.save(next);
    storage.rememberPlace(game);
    const hasParted = telling?.justPlayed && game.id !== next.id;
    const afterword = hasParted && "The earlier version is in Your games.";
    Play.showLink(draw({ ...telling, afterword }), game.id);
  }

  // Puts another game on the board, with a way back to the one that was there.
  function replace(next) {
    const left = game;
    const goBack = () => {
      update(left);
      showBoard();
    };
    const back = Play.button({ class: "play-back", click: goBack }, "Go back to it");
    update(next, { message: !Play.isEmpty(left) && ["The game before is kept. ", back] });
  }

  function tryMove(move) {
    const before = positionOf(game);
    const step = { before, move, ...TicTac.play(before, move) };
    if (!step.refusal) return update(Play.withStep(game, step), { justPlayed: move });
    draw();
    table.tell(before, step);
  }

  const setDraft = (draft) => update({ ...game, draft, isPlayed: true });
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
        update(next, { preface: passes && "The new reading changes who is next." });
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

  function resume(saved) {
    const next = storage.load(storage.entry(saved.id) ?? saved);
    if (next) update(next);
    else byId("link-error").textContent = "That game can't be opened: its saved record is damaged.";
    showBoard();
  }

  // The game of this name that was last on the board, or of any name.
  const latest = (name) =>
    storage.loadAsLeft(storage.entries().find((saved) => !name || saved.game === name)) ??
    fromRecord({ game: name ?? "tic-tac-turn", options: {} });

  function openRecord(record, text) {
    const opened = fromRecord(record);
    const whole = Play.textOf(opened);
    const isSame = (saved) => saved.record === whole && saved.shown === opened.shown;
    const same = storage.load(storage.entries().find(isSame));
    const caption = Play.captionOf(text);
    const notes = Play.notesOn(record, opened);
    update(same ?? opened, { preface: caption && `Opened “${caption}”.`, notes });
  }

  function openAddress() {
    const own = storage.entry(history.state?.id);
    try {
      const { record, text = "", game: name } = Play.readLink();
      // After a reload or Back, the saved game may have gone further than its address.
      const resumed = !name && own?.record.startsWith(text.trimEnd()) && storage.loadAsLeft(own);
      if (resumed) update(resumed);
      else if (record) openRecord(record, text);
      else update(name ? latest(name) : (game ?? latest()));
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
    update(latest(name));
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
  addEventListener("hashchange", openAddress);
  addEventListener("pageshow", ({ persisted }) => persisted && openAddress());

  byId("app").hidden = false;
  openAddress();
})(Play);
