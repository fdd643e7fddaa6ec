// Small parts of the page. Strings become text nodes, so a record can never inject markup.
(function (Play) {
  "use strict";

  function fill(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") element.addEventListener(name, value);
      else element.setAttribute(name, value);
    }
    element.append(...children.flat().filter(Boolean));
    return element;
  }
  const html = (tag, attributes = {}, ...children) =>
    fill(document.createElement(tag), attributes, children);
  const svg = (tag, attributes = {}, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
  const button = (attributes, ...children) =>
    html("button", { type: "button", ...attributes }, ...children);
  const byId = (name) => document.getElementById(`play-${name}`);
  const icon = (...shapes) =>
    svg("svg", { class: "play-icon", viewBox: "-12 -12 24 24", "aria-hidden": true }, ...shapes);

  // Pieces are drawn round the origin, about 10 units in radius.
  const PEG_SHAPES = [
    ["circle", { r: 9 }],
    ["rect", { x: -8, y: -8, width: 16, height: 16, rx: 1.5 }],
    ["path", { d: "M0-10 10 8H-10Z" }],
    ["path", { d: "M0-11 10 0 0 11-10 0Z" }],
  ];
  const peg = (player) =>
    svg("g", { class: `play-peg p${player}` }, svg(...PEG_SHAPES[player - 1]));
  const ball = (player) =>
    svg(
      "g",
      { class: `play-ball p${player}` },
      svg("circle", { r: 10 }),
      player === 2 && svg("circle", { r: 2.2, class: "dot" }),
    );

  const RULES = JSON.parse(byId("rules").textContent);
  const ruleLink = (rule, text = RULES[rule].title) => html("a", { href: RULES[rule].href }, text);

  function onClicks(actions) {
    for (const [name, action] of Object.entries(actions))
      byId(name).addEventListener("click", action);
  }

  // A row of buttons with at most one pressed. `choices` are [value, label] pairs.
  function segments(label, choices, choose) {
    const buttons = choices.map(([value, text]) => button({ click: () => choose(value) }, text));
    return {
      element: html("div", { class: "play-segments", role: "group", "aria-label": label }, buttons),
      show: (chosen) =>
        buttons.forEach((each, i) => each.setAttribute("aria-pressed", choices[i][0] === chosen)),
    };
  }

  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

  // Makes the places one tab stop. Arrows go by what is on screen, as the layout follows the width.
  function walkWithArrows(places) {
    function step(event) {
      if (!(event.key in ARROWS) || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const [dx, dy] = ARROWS[event.key];
      const from = event.currentTarget.getBoundingClientRect();
      const ahead = places.flatMap((place) => {
        const to = place.getBoundingClientRect();
        const [x, y] = [to.x - from.x, to.y - from.y];
        const [along, across] = [x * dx + y * dy, Math.abs(x * dy + y * dx)];
        return along > 1 && across < from.width / 2 ? [{ place, along }] : [];
      });
      ahead.sort((a, b) => a.along - b.along)[0]?.place.focus();
    }
    const stopAt = (stop) => places.forEach((place) => (place.tabIndex = place === stop ? 0 : -1));
    stopAt(places[0]);
    for (const place of places) fill(place, { keydown: step, focus: () => stopAt(place) }, []);
  }

  // Shows a board on its buttons, in pictures and in words.
  function showPlaces(places, position, board = position.board) {
    const { piece, playerNames } = Play.GAMES[position.game];
    const marked = position.lines.flat();
    places.forEach((place, i) => {
      const player = Number(board[i]);
      const holds = player ? playerNames[player - 1] : "empty";
      const inLine = marked.includes(i);
      place.setAttribute("aria-label", `${place.name}, ${holds}${inLine ? ", in a line" : ""}`);
      place.classList.toggle("in-line", inLine);
      place.replaceChildren(player ? icon(piece(player)) : html("span", {}, place.name));
    });
  }

  Object.assign(Play, { html, svg, button, byId, icon, peg, ball, ruleLink, segments });
  Object.assign(Play, { RULES, onClicks, walkWithArrows, showPlaces });
})(Play);
