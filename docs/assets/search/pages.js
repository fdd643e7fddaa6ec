// What people type when they want a whole page, and not the answer to a question about the rules.
// A question's other wordings stand under it, in an `also` comment.
(function (Search) {
  "use strict";

  const HOW_TO_PLAY = "how to play | getting started | rules | what are the rules | instructions";
  const QUESTIONS = "questions | faq | frequently asked questions | help";
  const SHEET = "print | print the rules | printable rules | pdf | cheat sheet | summary";

  Search.PAGE_WORDINGS = {
    "learn/tic-tac-turn.html": HOW_TO_PLAY,
    "learn/tictactactic.html": HOW_TO_PLAY,
    "learn/tic-tac-turn-questions.html": QUESTIONS,
    "learn/tictactactic-questions.html": QUESTIONS,
    "learn/tic-tac-turn-sheet.html": SHEET,
    "learn/tictactactic-sheet.html": SHEET,
    "play.html": "play online | keep score | scorekeeper | saved games | share a game",
    "spec/index.html#how-to-read-a-rule": "what is a ruling | what is a reading",
    "engines/install.html": "getting started | install | download | where do I get it",
    "engines/tutorial.html": "tutorial | getting started with an engine",
    "engines/tutorial.html#a-scorekeeper": "foul or fair | told foul | test a scorekeeper",
    "engines/ci.html": "continuous integration | run it in CI",
    "engines/cli.html": "exit code | exit status | return code | command line flags",
    "engines/claims.html": "prove my own claim | prove my bitboard",
    "engines/testing.html": "state machine | property test | hypothesis",
    "spec/vectors.html": "test vectors | test data | test without Python",
    "proofs.html": "what is proved | what is proven | theorems | formal verification",
  };
})(Search);
