// Changing a reading in mid-game. If that would change what has happened, the user chooses.
(function (Play) {
  "use strict";
  const { html, button, byId, positionOf, nameOf, ifPossible } = Play;

  // Whose turn comes next is left out, as that hasn't happened yet.
  const facts = ({ board, hand, score, status, winner }) =>
    JSON.stringify([board, hand, score, status, winner]);

  function changeOf(was, now) {
    if (!was.refusal !== !now.refusal) return `would ${was.refusal ? "no longer " : ""}be refused`;
    const [mover, other] = [was, now].map(({ before }) => nameOf(before, before.toMove));
    if (!was.refusal && mover !== other) return `was ${mover}'s, and would become ${other}'s`;
    return facts(was.position) !== facts(now.position) && "would have another result";
  }

  // Sentences on how the game would differ if it were `judged` again; none if it wouldn't.
  function changes(game, judged) {
    if (!judged || facts(game.opening) !== facts(judged.opening))
      return ["The game can't start from its position under this reading."];
    const at = game.steps.findIndex((step, i) => changeOf(step, judged.steps[i]));
    if (at < 0) return [];
    const first = `${Play.moveName(at + 1, game.steps[at].move)} ${changeOf(game.steps[at], judged.steps[at])}.`;
    const [was, now] = [game, judged].map(({ steps }) => Play.standing(steps.at(-1).position));
    return was === now ? [first] : [first, `“${was}” would become “${now}”.`];
  }

  // `choices` are [label, action] pairs. Escape does nothing but close, like the first.
  function ask(sentences, choices) {
    const dialog = byId("dialog");
    const choice = ([label, action]) =>
      button({ click: () => (dialog.close(), action?.()) }, label);
    dialog.replaceChildren(
      html("strong", {}, dialog.getAttribute("aria-label")),
      html("p", {}, sentences.join(" ")),
      ...choices.map(choice),
      html("small", {}, "Whichever you choose, the game as it stands is kept under Your games."),
    );
    dialog.showModal();
  }

  // `update` gets the same game under the new reading, and `replace` gets another game.
  Play.changeReading = function (game, options, { update, replace }) {
    const { record, shown, draft } = game;
    const judged = ifPossible({ ...record, options });
    const sentences = changes(game, judged);
    if (!sentences.length)
      return update({ ...judged, id: game.id, shown, draft, isPlayed: game.isPlayed });

    const onward = ifPossible({ game: record.game, options, start: Play.keysOf(positionOf(game)) });
    const goesOn = [positionOf(game), onward?.opening].every((it) => it?.status === "playing");
    const again = judged && { ...judged, record: { ...judged.record, result: null }, shown };
    const choose = (label, next) => [label, () => replace({ ...next, isPlayed: true })];
    ask(sentences, [
      ["Keep the old reading"],
      ...(goesOn ? [choose("Use the new one from now on", { ...onward, draft })] : []),
      ...(again ? [choose("Judge all the moves again", again)] : []),
      choose("Start a new game with it", Play.fromRecord({ game: record.game, options })),
    ]);
  };
})(Play);
