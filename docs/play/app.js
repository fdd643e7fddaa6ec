// The game in progress: its moves, undo, and its ways in and out of the page.
(function (Play) {
  "use strict";
  const { byId, GAMES, RecordError } = Play;

  const LINK_PREFIX = "#record=";
  const LONGEST_LINK = 1e6; // Browsers drop addresses not much longer.

  // A sitting is { opening, steps, shown }: each move tried, and how many of them aren't undone.
  let sitting, setAside, table;

  const attempt = (before, move) => ({ before, move, ...TicTac.play(before, move) });
  const latestStep = () => sitting.steps[sitting.shown - 1];
  const position = () => latestStep()?.position ?? sitting.opening;
  const movesOf = (steps) => steps.map(({ move }) => move);

  function replayed({ game, options, moves }) {
    const opening = TicTac.start(game, options);
    const steps = [];
    for (const move of moves) steps.push(attempt(steps.at(-1)?.position ?? opening, move));
    return { opening, steps, shown: steps.length };
  }

  function showRecord() {
    const { game, options } = sitting.opening;
    const text = Play.writeRecord({
      game,
      options,
      moves: movesOf(sitting.steps.slice(0, sitting.shown)),
    });
    const fragment = LINK_PREFIX + encodeURIComponent(text);
    const fits = fragment.length <= LONGEST_LINK;
    history.replaceState(history.state, "", fits ? fragment : "#");
    byId("record").value = text;
    byId("link").value = fits ? location.href : "This game is too long for a link.";
    byId("copy-link").disabled = !fits;
  }

  function showSetAside() {
    byId("aside").hidden = !setAside;
    if (!setAside) return;
    const [title, moves] = [
      GAMES[setAside.opening.game].title,
      Play.count(setAside.steps.length, "move"),
    ];
    byId("aside-text").textContent = `Your game of ${title} (${moves}) is set aside.`;
  }

  function show({ preface, justPlayed } = {}) {
    const { game } = sitting.opening;
    if (table?.game !== game) table = Play.table(game, { tryMove, setOption });
    games.show(game);
    table.show(position(), justPlayed);
    table.tell(position(), latestStep(), preface);
    // Not `disabled`, which would throw the focus off the button just pressed.
    byId("undo").setAttribute("aria-disabled", sitting.shown === 0);
    byId("redo").setAttribute("aria-disabled", sitting.shown === sitting.steps.length);
    for (const message of ["link-error", "paste-error", "copied"]) byId(message).textContent = "";
    showSetAside();
    showRecord();
  }

  function tryMove(move) {
    const step = attempt(position(), move);
    if (step.refusal) return table.tell(position(), step);
    sitting.steps.splice(sitting.shown++, Infinity, step);
    show({ justPlayed: move });
  }

  function goTo(shown) {
    if (shown < 0 || shown > sitting.steps.length) return;
    sitting.shown = shown;
    show({ preface: shown ? `At move ${shown} of ${sitting.steps.length}.` : "At the start." });
  }

  function switchTo(next, preface) {
    if (sitting?.steps.length) setAside = sitting;
    sitting = next;
    show({ preface });
  }

  const newGame = (game, options = {}) => switchTo(replayed({ game, options, moves: [] }));

  // Refused moves stay in the record, so changing a reading back restores the game exactly.
  function setOption(name, value) {
    const { game, options: old } = sitting.opening;
    if (old[name] === value) return;
    const options = { ...old, [name]: value };
    if (name in Play.SETUP) return newGame(game, options);
    const seen = () => JSON.stringify(TicTac.observe(position()));
    const before = seen();
    sitting = {
      ...replayed({ game, options, moves: movesOf(sitting.steps) }),
      shown: sitting.shown,
    };
    show({ preface: seen() !== before && "The new reading changes this game." });
  }

  function resume() {
    const resumed = setAside;
    setAside = null;
    switchTo(resumed);
    byId("status").focus();
  }

  function openRecord(text) {
    const next = replayed(Play.readRecord(text));
    const caption = Play.captionOf(text);
    const refused = next.steps.slice(0, -1).filter(({ refusal }) => refusal).length;
    const notes = [
      caption && `Opened “${caption}”.`,
      refused && `${Play.count(refused, "earlier move")} refused.`,
    ];
    switchTo(next, notes.filter(Boolean).join(" "));
  }

  // Runs `open`, and gives the cause if the record was no good.
  function failureOf(open) {
    try {
      open();
      return null;
    } catch (error) {
      if (error instanceof URIError)
        return "its %-encoding is broken, so it may have been cut short";
      if (error instanceof RecordError) return error.message;
      throw error;
    }
  }

  // Any other fragment that names a part of the page belongs to the theme.
  const linkIsOurs = () =>
    location.hash.length > 1 && !document.getElementById(location.hash.slice(1));

  function openLink() {
    const { hash } = location;
    const cause = hash.startsWith(LINK_PREFIX)
      ? failureOf(() => openRecord(decodeURIComponent(hash.slice(LINK_PREFIX.length))))
      : `a link to a game has "${LINK_PREFIX}" and then the record`;
    if (!cause) return;
    if (sitting) showRecord();
    else newGame("tic-tac-turn");
    byId("link-error").textContent = `This link can't be opened: ${cause}.`;
  }

  function openPasted() {
    const cause = failureOf(() => openRecord(byId("paste").value));
    if (cause) byId("paste-error").textContent = `This record can't be opened: ${cause}.`;
    else byId("status").focus();
  }

  async function copy(field) {
    try {
      await navigator.clipboard.writeText(byId(field).value);
      byId("copied").textContent = `The ${field} is copied.`;
    } catch {
      byId(field).select();
      byId("copied").textContent = `The ${field} is selected: copy it yourself.`;
    }
  }

  const titles = Object.entries(GAMES).map(([game, { title }]) => [game, title]);
  const games = Play.segments(
    "Game",
    titles,
    (game) => game !== sitting.opening.game && newGame(game),
  );
  byId("games").append(games.element);

  const actions = {
    undo: () => goTo(sitting.shown - 1),
    redo: () => goTo(sitting.shown + 1),
    new: () => newGame(sitting.opening.game, sitting.opening.options),
    resume,
    open: openPasted,
    "copy-record": () => copy("record"),
    "copy-link": () => copy("link"),
  };
  for (const [name, action] of Object.entries(actions))
    byId(name).addEventListener("click", action);
  addEventListener("hashchange", () => (linkIsOurs() ? openLink() : showRecord()));

  byId("app").hidden = false;
  if (linkIsOurs()) openLink();
  else newGame("tic-tac-turn");
})(Play);
