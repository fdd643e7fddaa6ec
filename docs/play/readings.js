// Changing a reading in mid-game. If that would change what has happened, the user chooses.
(function (Play) {
  "use strict";
  const { html, button, byId, positionOf, nameOf, ifPossible } = Play;

  // Whose turn comes next is left out, as that hasn't happened yet.
  const facts = ({ board, hand, score, status, winner }) =>
    JSON.stringify([board, hand, score, status, winner]);
  const moverOf = ({ before }) => nameOf(before, before.toMove);
  const changesHands = (was, now) => !was.refusal && !now.refusal && moverOf(was) !== moverOf(now);

  // Says how one step would differ, or gives false if it wouldn't.
  function changeOf(was, now) {
    if (!was.refusal !== !now.refusal) return `would ${was.refusal ? "no longer " : ""}be refused`;
    if (changesHands(was, now)) return `was ${moverOf(was)}'s, and would become ${moverOf(now)}'s`;
    return facts(was.position) !== facts(now.position) && "would have another result";
  }

  // A move that the new reading refuses ends the judging. If it were passed over, every later move
  // would fall to the wrong player, and the record would hold an illegal move.
  function upToFirstRefusal(game, judged) {
    const refused = judged.steps.findIndex((step, at) => step.refusal && !game.steps[at].refusal);
    const moves = judged.record.moves.slice(0, refused < 0 ? undefined : refused);
    return Play.fromRecord({ ...judged.record, moves, result: null });
  }

  // Gives sentences on how the game would differ if it were `judged` again; none if it wouldn't.
  function changes(game, judged) {
    if (!judged || facts(game.opening) !== facts(judged.opening))
      return ["The game can't start from its position under this reading."];
    const first = game.steps.findIndex((step, at) => changeOf(step, judged.steps[at]));
    if (first < 0) return [];
    const name = (at) => Play.moveName(at + 1, game.steps[at].move);
    const sentences = [`${name(first)} ${changeOf(game.steps[first], judged.steps[first])}.`];

    const again = upToFirstRefusal(game, judged);
    const kept = again.steps.length;
    const moved = again.steps.filter(
      (step, at) => at > first && changesHands(game.steps[at], step),
    );
    if (moved.length)
      sentences.push(`${Play.count(moved.length, "later move")} would go to another player.`);
    if (kept < game.steps.length) {
      if (kept > first) sentences.push(`${name(kept)} would be refused.`);
      sentences.push(`Judging again stops before move ${kept + 1}, and you play on from there.`);
    }
    const [was, now] = [game, again].map((each) => Play.standing(positionOf(each)));
    if (was !== now) sentences.push(`“${was}” would become “${now}”.`);
    return sentences;
  }

  // Gives a game that goes on from the position on the board under new options, or null.
  // A reading may decide who is next, so the latest move is played again if it has the same result.
  function goingOn(game, options) {
    const from = (position, moves) =>
      ifPossible({ game: position.game, options, start: Play.keysOf(position), moves });
    const position = positionOf(game);
    if (position.status !== "playing") return null;
    const latest = game.steps.findLast((step) => !step.refusal);
    const replayed = latest && from(latest.before, [latest.move]);
    const isSame =
      replayed && !replayed.steps[0].refusal && facts(positionOf(replayed)) === facts(position);
    const onward = isSame ? replayed : from(position, []);
    return onward && positionOf(onward).status === "playing" ? onward : null;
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

  // Gives the game under options that leave its past alone. Its undone moves come with it, as far
  // as the first that would have another result.
  function withOptions(game, options) {
    const judged = Play.fromRecord({ ...game.record, options });
    const changed = game.steps.findIndex((step, at) => changeOf(step, judged.steps[at]));
    const moves = game.record.moves.slice(0, changed);
    const kept = changed < 0 ? judged : Play.fromRecord({ ...judged.record, moves, result: null });
    return { ...kept, shown: game.shown, draft: game.draft };
  }

  // `update` gets the same moves under the new reading, and `replace` gets another game.
  Play.changeReading = function (onTheBoard, options, { update, replace }) {
    const { draft } = onTheBoard;
    // Undone moves haven't happened, so the user isn't asked about them.
    const game = Play.fromRecord(Play.recordOnShow(onTheBoard));
    const judged = ifPossible({ ...game.record, options });
    const sentences = changes(game, judged);
    if (!sentences.length) return update(withOptions(onTheBoard, options));

    const onward = goingOn(game, options);
    const again = judged && upToFirstRefusal(game, judged);
    const choose = (label, next) => [label, () => replace(next)];
    ask(sentences, [
      ["Keep the old reading"],
      ...(onward ? [choose("Use the new one from now on", { ...onward, draft })] : []),
      ...(again ? [choose("Judge all the moves again", again)] : []),
      choose("Start a new game with it", Play.fromRecord({ game: game.record.game, options })),
    ]);
  };
})(Play);
