// Shows a game: its options, its players, its board and what just happened.
(function (Play) {
  "use strict";
  const { html, icon, byId, GAMES } = Play;

  const BOARDS = {
    "tic-tac-turn": ({ tryMove }) => Play.levelsBoard(tryMove, { turning: true }),
    tictactactic: Play.shotsBoard,
    qubic: ({ tryMove }) => Play.levelsBoard(tryMove, { turning: false }),
    "tic-tac-toe": ({ tryMove }) => Play.dishBoard(tryMove),
  };

  function optionField(name, { title, rule, isRuling, choices }, setOption) {
    const choice = Play.segments(title, choices, (value) => setOption(name, value));
    const heading = isRuling ? Play.ruleLink(rule, title) : html("span", {}, title);
    return {
      name,
      isRuling,
      show: choice.show,
      element: html("div", { class: "play-field" }, heading, choice.element),
    };
  }

  function rotationCount({ options, status, rotations }) {
    if (options.ending !== "24-rotations" || status !== "playing") return null;
    return html(
      "small",
      {},
      `${rotations} of 24 rotations to `,
      Play.ruleLink("turn.end.draw", "a draw"),
    );
  }

  function playerCard(position, player) {
    const { hand, score, status, toMove, winner } = position;
    const active = player === (status === "playing" ? toMove : winner);
    const held =
      hand && (score ? `${hand[player - 1]} in hand` : Play.count(hand[player - 1], "peg"));
    return html(
      "li",
      { class: active ? "active" : "", "aria-current": active },
      icon(GAMES[position.game].piece(player)),
      html(
        "span",
        {},
        html("b", {}, Play.nameOf(position, player)),
        held && html("small", {}, held),
      ),
      score &&
        html(
          "span",
          { class: "play-score" },
          html("b", {}, `${score[player - 1]}`),
          html("small", {}, "won"),
        ),
    );
  }

  // Built once for a game and then updated in place, so that a move never takes the focus away.
  Play.table = function (game, actions) {
    const board = BOARDS[game](actions);
    const fields = Object.entries(Play.OPTION_WORDS[game]).map(([name, words]) =>
      optionField(name, words, actions.setOption),
    );
    const setup = fields.filter(({ isRuling }) => !isRuling);
    const readings = fields.filter(({ isRuling }) => isRuling);
    byId("board").replaceChildren(board.element);
    byId("setup").replaceChildren(...setup.map(({ element }) => element));
    byId("readings").replaceChildren(...readings.map(({ element }) => element));
    byId("readings-panel").hidden = !readings.length;

    return {
      game,
      // `shown` has the `draft` of a shot, and the move that was `justPlayed`.
      show(position, shown) {
        const { options } = position;
        board.show(position, shown);
        for (const field of fields) field.show(options[field.name]);
        const changed = readings.filter(
          ({ name }) => options[name] !== TicTac.OPTIONS[game][name][0],
        );
        byId("readings-summary").textContent = changed.length
          ? `${changed.length} changed`
          : "the defaults";
        const cards = Array.from({ length: options.players ?? 2 }, (_, seat) =>
          playerCard(position, seat + 1),
        );
        byId("players").replaceChildren(...cards);
      },
      // Tells of `step`, the latest attempt at a move, unless there is another `message`.
      tell(position, step, { message, preface, afterword } = {}) {
        const told = message || (step ? Play.tellStep(step) : Play.tellOpening(position));
        const kind = !message && step?.refusal ? "refused" : "";
        const headline = html("strong", {}, Play.headline(position));
        byId("status").replaceChildren(
          html("div", { class: "play-headline" }, headline, rotationCount(position)),
          html("p", { class: kind }, preface && `${preface} `, told, afterword && ` ${afterword}`),
        );
        byId("status").dataset.status = position.status;
      },
    };
  };
})(Play);
