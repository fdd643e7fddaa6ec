// The board of Tic Tac Turn and Qubic: four levels to play on, and the stack in perspective.
(function (Play) {
  "use strict";
  const { html, svg, button, icon } = Play;

  const LEVELS = [1, 2, 3, 4];

  // Where a point of the grid falls in the drawing of the stack. Row 1 is at the back.
  const project = (level, column, row) => [
    72 + 36 * column - 14 * row,
    256 - 78 * (level - 1) + 16 * row,
  ];
  const projectHole = (i) => project((i >> 4) + 1, i % 4, (i >> 2) % 4);

  function drawLevel(level, board) {
    const [near, far] = [-0.65, 3.65];
    const corners = [
      [near, near],
      [far, near],
      [far, far],
      [near, far],
    ];
    const points = corners.map(([column, row]) => project(level, column, row));
    const [labelX, labelY] = project(level, -1.2, 0.8);
    const holes = [...board.slice(16 * level - 16, 16 * level)].map((mark, i) => {
      const [x, y] = projectHole(16 * level - 16 + i);
      if (mark === ".") return svg("ellipse", { cx: x, cy: y, rx: 4.5, ry: 2.4 });
      return svg("g", { transform: `translate(${x} ${y}) scale(.8)` }, Play.peg(Number(mark)));
    });
    return [
      svg("polygon", { points }),
      svg("text", { x: labelX, y: labelY }, String(level)),
      ...holes,
    ];
  }

  function drawStack({ board, lines }) {
    const levels = LEVELS.map((level) => drawLevel(level, board));
    const strokes = lines.map((line) =>
      svg("polyline", { class: "play-line", points: line.map(projectHole) }),
    );
    return [
      ...levels.map(([plate]) => plate),
      ...strokes,
      ...levels.flatMap((parts) => parts.slice(1)),
    ];
  }

  // A small picture of the four levels, two by two, with level 1 at the top left.
  Play.levelsPicture = function ({ board }) {
    const plates = LEVELS.map((level) => {
      const [x, y] = [92 * ((level - 1) % 2), 92 * Math.floor((level - 1) / 2)];
      const pegs = [...board.slice(16 * level - 16, 16 * level)].map((mark, i) => {
        const transform = `translate(${12 + 20 * (i % 4)} ${12 + 20 * Math.floor(i / 4)})`;
        return mark !== "." && svg("g", { transform }, Play.peg(Number(mark)));
      });
      const plate = svg("rect", { class: "plate", width: 84, height: 84, rx: 8 });
      return svg("g", { transform: `translate(${x} ${y})` }, plate, pegs);
    });
    return svg("svg", { viewBox: "-2 -2 180 180" }, plates);
  };

  function turnButton(level, way, tryMove) {
    const arrow = svg("path", {
      d: "M7.5 2.5A8 8 0 1 1 7-4M8-9.5V-3.5H2",
      transform: `scale(${way === "cw" ? 1 : -1} 1)`,
    });
    const label = `Turn level ${level} ${Play.WAYS[way]}`;
    const click = () => tryMove(level + way);
    return button(
      { class: "play-turn", name: level + way, "aria-label": label, title: label, click },
      icon(arrow),
    );
  }

  // A copy swings in front while the holes themselves stay put, so that a press meanwhile lands
  // where it would at rest. The result ends the swing.
  function swing(plate, way) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return null;
    const holes = [...plate.children].map((hole) =>
      html("span", { class: "play-hole" }, hole.firstChild.cloneNode(true)),
    );
    const copy = html("div", { class: "play-plate play-swing", "aria-hidden": true }, holes);
    plate.before(copy);
    const frames = { rotate: [way === "cw" ? "-90deg" : "90deg", "0deg"], scale: [1, 0.7, 1] };
    const end = () => copy.remove();
    copy.animate(frames, { duration: 380, easing: "ease-in-out" }).onfinish = end;
    return end;
  }

  Play.levelsBoard = function (tryMove, { turning }) {
    const holes = TicTac.HOLES.map((name) =>
      button({ class: "play-place", name, click: () => tryMove(name) }),
    );
    Play.walkWithArrows(holes);
    const plates = LEVELS.map((level) =>
      html("div", { class: "play-plate" }, holes.slice(16 * level - 16, 16 * level)),
    );

    function bar(level) {
      const title = html("b", {}, `Level ${level}`);
      if (!turning) return title;
      if (level === 1) return [title, Play.ruleLink("turn.rotate.base-fixed", "never turns")];
      return [turnButton(level, "ccw", tryMove), title, turnButton(level, "cw", tryMove)];
    }
    const levels = LEVELS.map((level) =>
      html(
        "div",
        { class: "play-level", role: "group", "aria-label": `Level ${level}` },
        plates[level - 1],
        html("div", { class: "play-level-bar" }, bar(level)),
      ),
    );
    const stack = svg("svg", {
      class: "play-stack",
      viewBox: "-8 4 228 318",
      role: "img",
      "aria-label": "The same four levels in perspective, with level 1 at the bottom",
    });
    let endSwing;

    return {
      element: html(
        "div",
        { class: "play-grid" },
        html("div", { class: "play-levels" }, levels),
        stack,
      ),
      show(position, { justPlayed }) {
        endSwing?.();
        Play.showPlaces(holes, position);
        for (const hole of holes) hole.classList.toggle("latest", hole.name === position.lastMove);
        stack.replaceChildren(...drawStack(position));
        if (justPlayed?.endsWith("cw"))
          endSwing = swing(plates[justPlayed[0] - 1], justPlayed.slice(1));
      },
    };
  };
})(Play);
