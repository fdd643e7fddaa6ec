// Shows a game: its options, its players, its board and what just happened.
(function (Play) {
  "use strict";
  const { html, icon, byId, GAMES, SETUP, READINGS } = Play;

  const BOARDS = {
    "tic-tac-turn": (tryMove) => Play.levelsBoard(tryMove, { turning: true }),
    tictactactic: Play.shotsBoard,
    qubic: (tryMove) => Play.levelsBoard(tryMove, { turning: false }),
    "tic-tac-toe": Play.dishBoard,
  };

  function optionField(game, name, setOption) {
    const { title, rule, labels } = SETUP[name] ?? READINGS[name];
    const choices = TicTac.OPTIONS[game][name].map((value, i) => [value, labels[i]]);
    const choice = Play.segments(title, choices, (value) => setOption(name, value));
    const heading = rule ? Play.ruleLink(rule, title) : html("span", {}, title);
    return {
      name,
      show: choice.show,
      element: html("div", { class: "play-field" }, heading, choice.element),
    };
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
  Play.table = function (game, { tryMove, setOption }) {
    const board = BOARDS[game](tryMove);
    const fields = Object.keys(TicTac.OPTIONS[game]).map((name) =>
      optionField(game, name, setOption),
    );
    const [setup, readings] = [SETUP, READINGS].map((kind) =>
      fields.filter(({ name }) => name in kind),
    );
    byId("board").replaceChildren(board.element);
    byId("setup").replaceChildren(...setup.map(({ element }) => element));
    byId("readings").replaceChildren(...readings.map(({ element }) => element));
    byId("readings-panel").hidden = !readings.length;

    return {
      game,
      show(position, justPlayed) {
        const { options } = position;
        board.show(position, justPlayed);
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
      // `step` is the latest attempt at a move, if there is one.
      tell(position, step, preface) {
        const told = step ? Play.tellStep(step) : GAMES[game].goal;
        const kind = step?.refusal ? "refused" : "";
        byId("status").replaceChildren(
          html("strong", {}, Play.headline(position)),
          html("p", { class: kind }, preface && `${preface} `, told),
        );
        byId("status").dataset.status = position.status;
      },
    };
  };
})(Play);
