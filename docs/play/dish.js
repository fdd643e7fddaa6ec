// The round board of tictactactic and tic-tac-toe, drawn 200 units wide round the origin.
(function (Play) {
  "use strict";
  const { html, svg, button } = Play;

  const SPACING = 38;
  const TRACK = 85;
  const centreOf = (i) => [SPACING * ((i % 3) - 1), SPACING * (Math.floor(i / 3) - 1)];
  const canvas = (attributes, ...shapes) =>
    svg("svg", { viewBox: "-100 -100 200 200", ...attributes }, ...shapes);
  const wood = () => [
    svg("circle", { class: "rim", r: 99 }),
    svg("circle", { class: "bowl", r: 93 }),
  ];
  const drawLines = (lines) =>
    lines.map((line) => svg("polyline", { class: "play-line", points: line.map(centreOf) }));

  // A board as a picture only. `title` starts its description.
  function dishPicture({ board, lines }, title = "The board") {
    const indents = [...board].map((mark, i) =>
      svg(
        "g",
        { transform: `translate(${centreOf(i)}) scale(1.45)` },
        mark === "." ? svg("circle", { class: "indent", r: 10 }) : Play.ball(Number(mark)),
      ),
    );
    const held = (player) =>
      TicTac.INDENTS.filter((_, i) => board[i] === player).join(", ") || "none";
    const label = `${title}. Black: ${held("1")}. White: ${held("2")}.`;
    return canvas(
      { class: "play-wood", role: "img", "aria-label": label },
      wood(),
      drawLines(lines),
      indents,
    );
  }

  // The way round the rim, seen by a shooter at the bottom. Only the first lap is drawn.
  function drawTravel({ direction, travel, deflected_at }) {
    const sign = direction === "cw" ? 1 : -1;
    const onRim = (degrees, shape) =>
      svg(
        "g",
        { transform: `rotate(${sign * degrees}) translate(0 ${TRACK}) scale(${sign} 1)` },
        shape,
      );
    const lap = Math.min(travel, 352);
    const radians = (sign * lap * Math.PI) / 180;
    const end = [-TRACK * Math.sin(radians), TRACK * Math.cos(radians)];
    const arc = `M0 ${TRACK}A${TRACK} ${TRACK} 0 ${Number(lap > 180)} ${Number(sign > 0)} ${end}`;
    return [
      svg("path", { class: "track", d: arc }),
      svg("path", { class: "mark", d: "M0-93v14" }),
      svg("text", { y: -70 }, "half way"),
      svg("text", { y: 75 }, "start"),
      onRim(0, svg("circle", { class: "tip", r: 3 })),
      onRim(lap, svg("path", { class: "tip", d: "M-5 0 3-3.5V3.5Z" })),
      deflected_at !== null &&
        onRim(deflected_at, svg("path", { class: "deflector", d: "M0-3 7 11H-7Z" })),
    ];
  }

  function drawKnock([from, to]) {
    const [x, y] = centreOf(TicTac.INDENTS.indexOf(from));
    const reach = Math.hypot(x, y);
    const outside = reach ? [(x * 80) / reach, (y * 80) / reach] : [34, -70];
    const [toX, toY] = to === "out" ? outside : centreOf(TicTac.INDENTS.indexOf(to));
    const angle = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    const length = Math.hypot(toX - x, toY - y) - (to === "out" ? 0 : 15);
    const arrow = `M6 0H${length}m-5-4 5 4-5 4`;
    return svg("path", {
      class: "knock",
      d: arrow,
      transform: `translate(${x} ${y}) rotate(${angle})`,
    });
  }

  // `choose` gets the name of each indent pressed.
  function dishBoard(choose) {
    const indents = TicTac.INDENTS.map((name) =>
      button({ class: "play-place", name, click: () => choose(name) }),
    );
    Play.walkWithArrows(indents);
    const under = canvas({ class: "play-wood", "aria-hidden": true });
    const over = canvas({ class: "play-wood over", "aria-hidden": true });
    const grid = html(
      "div",
      { class: "play-indents", role: "group", "aria-label": "Indents" },
      indents,
    );
    const draw = (layer, shapes) => layer.replaceChildren(svg("g", {}, ...shapes));
    return {
      element: html("div", { class: "play-dish" }, under, grid, over),
      show(position) {
        Play.showPlaces(indents, position);
        draw(under, [wood()]);
        draw(over, drawLines(position.lines));
      },
      // A shot that is still being entered: its knocks so far, and the ball picked for the next.
      showDraft(position, draft) {
        const board = [...position.board];
        const knocks = Object.entries(draft.displaced);
        const indexOf = (indent) => TicTac.INDENTS.indexOf(indent);
        for (const [from] of knocks) board[indexOf(from)] = ".";
        for (const [from, to] of knocks) {
          if (board[indexOf(to)] === ".") board[indexOf(to)] = position.board[indexOf(from)];
        }
        Play.showPlaces(indents, position, board);
        for (const indent of indents)
          indent.classList.toggle("picked", indent.name === draft.picked);
        draw(under, [wood(), drawTravel(draft)]);
        draw(over, knocks.map(drawKnock));
      },
    };
  }

  Object.assign(Play, { dishBoard, dishPicture });
})(Play);
