declare const process: any;
const BROKEN = process.env.BROKEN;
const NAMES = "a1 b1 c1 a2 b2 c2 a3 b3 c3".split(" ");
const LINES = `012 345 678 036 147 258 048 ${BROKEN === "lines" ? "048" : "246"}`.split(" ");

export class Engine {
  first: number;
  played: string;
  constructor(first = 1, played = "") { this.first = first; this.played = played; }
  static findLine(board: string) {
    const rows = LINES.map((line) => line.split("").map((at) => board[+at]).join(""));
    return rows.indexOf("111") >= 0 ? 1 : rows.indexOf("222") >= 0 ? 2 : null;
  }
  static load(saved: string) { return new Engine(1, saved); }
  player(turn: number) { return ((this.first - 1 + turn) % 2) + 1; }
  board() {
    const turns = NAMES.map((_, at) => this.played.indexOf(`${at}`));
    return turns.map((turn) => (turn < 0 ? "." : this.player(turn))).join("");
  }
  winner() { return Engine.findLine(this.board()); }
  status() { return this.winner() ? "won" : this.played.length === 9 ? "drawn" : "playing"; }
  toMove() { return this.player(this.played.length); }
  legal() { return this.winner() ? [] : NAMES.filter((_, at) => !this.played.includes(`${at}`)); }
  play(move: string) {
    if (!this.legal().includes(move)) return false;
    this.played += NAMES.indexOf(move);
    return true;
  }
  hash() { return this.board(); }
  score() { return [0, 1]; }
  hand() { return [7, 6]; }
  lastBoard() { return this.board(); }
  undo() { if (BROKEN !== "words") this.played = this.played.slice(0, -1); }
  reset() { if (BROKEN !== "words") this.played = ""; }
  save() { return BROKEN === "words" ? "" : this.played; }
  copy() { return Engine.load(this.save()); }
  bestMove() { return BROKEN === "words" ? "a1" : this.legal()[0]!; }
}
