// A game on the page. It is never changed: each of these functions gives a new one.
//
//   id, record    where it is saved, and its record with the undone moves
//   steps, shown  each move that was tried, and how many of them aren't undone
//   draft         null, or a shot that is still being entered
//   isPlayed      false while it is only a link or a file that was opened
(function (Play) {
  "use strict";

  const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

  function fromRecord({ game, options, moves = [], start = null, result = null }) {
    const record = { game, options, moves, start, result };
    const played = Play.playRecord(record);
    return { id: newId(), record, ...played, shown: moves.length, draft: null, isPlayed: false };
  }

  // Null if the record starts from a position that its readings don't allow.
  function ifPossible(record) {
    try {
      return fromRecord(record);
    } catch (error) {
      if (error instanceof Play.RecordError || error instanceof RangeError) return null;
      throw error;
    }
  }

  const latestStep = ({ steps, shown }) => steps[shown - 1];
  const positionOf = (game) => latestStep(game)?.position ?? game.opening;
  const isEmpty = ({ record, draft }) => !record.moves.length && !record.start && !draft;

  // Gives the record without the undone moves.
  function recordOnShow({ record, steps, shown }) {
    const result = shown === steps.length ? record.result : null;
    return { ...record, moves: record.moves.slice(0, shown), result };
  }

  const textOf = (game) => Play.writeRecord(recordOnShow(game));

  // Gives the game with this step in place of the undone ones. Storage sees that those are kept.
  function withStep(game, step) {
    const steps = [...game.steps.slice(0, game.shown), step];
    const record = { ...game.record, moves: steps.map(({ move }) => move), result: null };
    return { ...game, record, steps, shown: steps.length, draft: null, isPlayed: true };
  }

  // Says whether a game has the options and opening of another, and starts with all of its moves.
  function beginsWith(game, other) {
    const isSameMove = ({ move }, at) =>
      Play.writeMove(move) === Play.writeMove(game.steps[at].move);
    return (
      JSON.stringify(game.opening) === JSON.stringify(other.opening) &&
      game.steps.length >= other.steps.length &&
      other.steps.every(isSameMove)
    );
  }

  // What a record needs to start from this position.
  function keysOf({ board, status, winner, toMove, hand, score, starter, rotations, lastMove }) {
    const keys = { board, ...(status === "playing" ? { to_move: toMove } : { status, winner }) };
    if (score) Object.assign(keys, status === "playing" && { hand, starter }, { score });
    if (rotations) Object.assign(keys, { rotations, last_rotation: lastMove });
    return Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== undefined));
  }

  Object.assign(Play, { newId, fromRecord, latestStep, positionOf, isEmpty, textOf });
  Object.assign(Play, { ifPossible, recordOnShow, withStep, beginsWith, keysOf });
})(Play);
