// A scorekeeper for tictactactic. The players tell it where each ball stopped, and whether the
// shot was a foul. It follows the default reading of every ruling.
"use strict";

const INDENTS = ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"];
const ROWS = [
  ["a1", "b1", "c1"], ["a2", "b2", "c2"], ["a3", "b3", "c3"],
  ["a1", "a2", "a3"], ["b1", "b2", "b3"], ["c1", "c2", "c3"],
  ["a1", "b2", "c3"], ["c1", "b2", "a3"],
];
const BALLS = 7;
const BALLS_TO_WIN = 5;

const other = (player) => 3 - player;

class Scorekeeper {
  constructor(first) {
    this.score = { 1: 0, 2: 0 };
    this.winner = null;
    this.startRound(first);
  }

  // Record a shot. If it can't have happened, change nothing and return false.
  shoot({ lands, displaced, foul }) {
    const balls = this.afterKnocks(displaced);
    if (this.winner || !balls || lands in balls) return false;
    if (!foul && INDENTS.includes(lands)) balls[lands] = this.shooter;
    this.balls = balls;
    this.hand[this.shooter] -= 1;

    const roundWinner = [this.shooter, other(this.shooter)].find((player) => this.rows(player));
    const isFull = INDENTS.every((indent) => indent in balls);
    if (roundWinner) this.winRound(roundWinner);
    else if (isFull || this.hand[1] + this.hand[2] === 0) this.startRound(this.starter);
    else if (this.hand[other(this.shooter)] > 0) this.shooter = other(this.shooter);
    return true;
  }

  // Return the board as the protocol writes it.
  board() {
    return INDENTS.map((indent) => this.balls[indent] ?? ".").join("");
  }

  // Return the owner of each indent once the knocked balls have stopped, or null if they can't.
  afterKnocks(displaced) {
    const balls = { ...this.balls };
    for (const source in displaced) {
      if (!(source in balls)) return null;
      delete balls[source];
    }
    for (const [source, target] of Object.entries(displaced)) {
      if (target in balls) return null;
      if (target !== "out") balls[target] = this.balls[source];
    }
    return balls;
  }

  rows(player) {
    return ROWS.filter((row) => row.every((indent) => this.balls[indent] === player)).length;
  }

  winRound(player) {
    this.score[player] += Math.min(this.rows(player), 2);
    if (this.score[player] >= BALLS_TO_WIN) this.winner = player;
    else this.startRound(other(this.starter));
  }

  startRound(starter) {
    this.balls = {};
    this.hand = { 1: BALLS - this.score[2], 2: BALLS - this.score[1] };
    this.starter = this.shooter = starter;
  }
}

module.exports = { Scorekeeper };
