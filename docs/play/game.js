// A game on the page. It is never changed: each of these functions gives a new one.
//
//   record        its record, with the moves that were undone
//   steps, shown  each move that was tried, and how many of them aren't undone
//   draft         null, or a shot that is still being entered
//   notes         what there is to say about the record, if it has just been opened
//   id, isSaved   where storage.js last saved it, and whether the browser took it
(function (Play) {
  "use strict";

  function fromRecord({ game, options, moves = [], start = null, result = null }) {
    const record = { game, options, moves, start, result };
    const { opening, steps } = Play.playRecord(record);
    return { record, opening, steps, shown: moves.length, draft: null };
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

  const isSameMove = (step, other) => Play.writeMove(step.move) === Play.writeMove(other.move);

  // Gives the game with this step next. Unless it is the next undone move, it replaces those.
  function withStep(game, step) {
    const next = { ...game, shown: game.shown + 1, draft: null };
    const undone = game.steps[game.shown];
    if (undone && isSameMove(undone, step)) return next;
    const steps = [...game.steps.slice(0, game.shown), step];
    const record = { ...game.record, moves: steps.map(({ move }) => move), result: null };
    return { ...next, record, steps };
  }

  // Says whether a game has the options and opening of another, and starts with all of its moves.
  function beginsWith(game, other) {
    return (
      JSON.stringify(game.opening) === JSON.stringify(other.opening) &&
      game.steps.length >= other.steps.length &&
      other.steps.every((step, at) => isSameMove(step, game.steps[at]))
    );
  }

  // What a record needs to start from this position.
  function keysOf({ board, status, winner, toMove, hand, score, starter, rotations, lastMove }) {
    const keys = { board, ...(status === "playing" ? { to_move: toMove } : { status, winner }) };
    if (score) Object.assign(keys, status === "playing" && { hand, starter }, { score });
    if (rotations) Object.assign(keys, { rotations, last_rotation: lastMove });
    return Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== undefined));
  }

  Object.assign(Play, { fromRecord, latestStep, positionOf, isEmpty, textOf });
  Object.assign(Play, { ifPossible, recordOnShow, withStep, beginsWith, keysOf });
})(Play);
