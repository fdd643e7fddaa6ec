// Entering a shot of tictactactic. Anything unusual is said first, and the landing plays the shot,
// so a plain fair shot takes one press. Until then the shot is a draft: its parts so far, and the
// ball `picked` for the next knock. A draft with nothing in it is null.
(function (Play) {
  "use strict";
  const { html, button, FAIR_TRAVEL } = Play;

  const FAIR = {
    direction: "cw",
    travel: FAIR_TRAVEL,
    deflected_at: null,
    displaced: {},
    picked: null,
  };
  const orNull = (draft) => (JSON.stringify(draft) === JSON.stringify(FAIR) ? null : draft);

  // Only the player knows which of the two numbers is wrong, so neither is changed to fit.
  const isDeflectedAfterStopping = ({ travel, deflected_at }) => deflected_at > travel;

  Play.withoutPick = (draft) => orNull({ ...draft, picked: null });

  // Takes back the ball that is picked, or else the last knock, or else the rest.
  Play.undoInShot = function (draft) {
    if (draft.picked) return Play.withoutPick(draft);
    const knocks = Object.entries(draft.displaced);
    const displaced = Object.fromEntries(knocks.slice(0, -1));
    return knocks.length ? orNull({ ...draft, displaced }) : null;
  };

  // A label, whether a draft has that foul, and the parts that turn it on and off.
  const FOULS = [
    ["Short", ({ travel }) => travel < 180, { travel: 90 }, { travel: FAIR_TRAVEL }],
    ["Just half way", ({ travel }) => travel === 180, { travel: 180 }, { travel: FAIR_TRAVEL }],
    [
      "Deflected early",
      ({ deflected_at }) => (deflected_at ?? 180) < 180,
      { deflected_at: 90 },
      { deflected_at: null },
    ],
  ];

  function foulButtons(change) {
    let draft;
    const buttons = FOULS.map(([label, isOn, on, off]) =>
      button({ click: () => change(isOn(draft) ? off : on) }, label),
    );
    return {
      element: html(
        "div",
        { class: "play-segments", role: "group", "aria-label": "Fouls" },
        buttons,
      ),
      show(next) {
        draft = next;
        buttons.forEach((each, i) => each.setAttribute("aria-pressed", FOULS[i][1](draft)));
      },
    };
  }

  // The exact degrees and the direction, for those who want them in the record.
  function flightForm(change) {
    const box = (part, attributes) =>
      html("input", {
        type: "number",
        min: 0,
        max: Play.MOST_DEGREES,
        input: ({ target }) =>
          target.validity.valid && change({ [part]: target.value ? target.valueAsNumber : null }),
        ...attributes,
      });
    const boxes = {
      travel: box("travel", { required: "" }),
      deflected_at: box("deflected_at", { placeholder: "not hit" }),
    };
    const ways = [
      ["cw", "Clockwise"],
      ["ccw", "Anticlockwise"],
    ];
    const direction = Play.segments("Direction", ways, (way) => change({ direction: way }));
    const element = html(
      "details",
      { class: "play-flight" },
      html("summary", {}, "Degrees and direction"),
      html(
        "div",
        { class: "play-degrees" },
        html("label", {}, "Degrees travelled", boxes.travel),
        html("label", {}, "Deflector hit at", boxes.deflected_at),
      ),
      direction.element,
    );
    let shown = {};
    return {
      element,
      // Says whether the degrees are possible. If they aren't, it leads the user to them.
      reportValidity() {
        const wrong = Object.values(boxes).find((each) => !each.validity.valid);
        if (!wrong && !isDeflectedAfterStopping(shown)) return true;
        element.open = true;
        if (wrong) wrong.reportValidity();
        else boxes.deflected_at.focus();
        return false;
      },
      show(draft) {
        direction.show(draft.direction);
        // What is typed stays in its box, even if it is wrong, until that part of the shot changes.
        for (const [part, each] of Object.entries(boxes)) {
          const hasChanged = draft[part] !== shown[part];
          if (hasChanged && each.valueAsNumber !== draft[part]) each.value = draft[part] ?? "";
        }
        shown = draft;
      },
    };
  }

  Play.shotsBoard = function ({ tryMove, setDraft }) {
    let position, draft;

    const dish = Play.dishBoard(chooseIndent);
    const [fouls, flight] = [foulButtons(change), flightForm(change)];
    const prompt = html("p", { class: "play-prompt", "aria-live": "polite" });
    // One button for both, so that focus stays put: either way a ball has reached no indent.
    const missed = button({ click: () => (draft.picked ? knockTo("out") : land("miss")) });
    const off = button(
      { click: () => (draft.picked ? knockTo("out") : land("off")) },
      "Off the board",
    );
    const lastRound = html("figure", { class: "play-last-round" });

    function change(parts) {
      setDraft(orNull({ ...draft, ...parts }));
    }

    function chooseIndent(indent) {
      const holdsBall = position.board[TicTac.INDENTS.indexOf(indent)] !== ".";
      if (draft.picked) knockTo(indent);
      else if (!holdsBall || indent in draft.displaced || position.status !== "playing")
        land(indent);
      else change({ picked: indent });
    }

    function knockTo(place) {
      const knock = place === draft.picked ? {} : { [draft.picked]: place };
      change({ displaced: { ...draft.displaced, ...knock }, picked: null });
    }

    function land(lands) {
      const { direction, travel, deflected_at, displaced } = draft;
      if (flight.reportValidity()) tryMove({ direction, travel, deflected_at, lands, displaced });
    }

    function question() {
      const ask = (text) => html("b", {}, text);
      if (draft.picked)
        return [
          ask(`Where did the ball from ${draft.picked} go? `),
          "Press it again if it stayed.",
        ];
      if (isDeflectedAfterStopping(draft))
        return [
          ask("Change one of the degrees. "),
          `A ball that stopped at ${draft.travel}° can't hit the deflector at ${draft.deflected_at}°.`,
        ];
      const knocks = Play.tellKnocks(draft.displaced);
      const foul = TicTac.foulRule({ ...draft, lands: "b2" }, position.options);
      const told = [ask(`Where did ${Play.nameOf(position, position.toMove)}'s ball land? `)];
      if (knocks) told.push(`It knocked ${knocks}. `);
      if (foul) told.push("Foul: ", Play.foulLink(foul), ".");
      if (told.length > 1) return told;
      const hasBalls = /\d/.test(position.board);
      told.push(
        hasBalls ? "First press any foul, or any ball it knocked." : "First press any foul below.",
      );
      return told;
    }

    function showLastRound() {
      lastRound.hidden = !position.lastRound;
      if (lastRound.hidden) return;
      const caption = html("figcaption", {}, html("b", {}, "Last round"), Play.tellRound(position));
      const picture = Play.dishPicture(position.lastRound, "The last round's board");
      lastRound.replaceChildren(picture, caption);
    }

    const landings = html("div", { class: "play-actions" }, missed, off);
    const controls = [prompt, landings, fouls.element, flight.element];
    const entry = html("div", { class: "play-entry" }, controls, lastRound);
    return {
      element: html("div", { class: "play-shots" }, dish.element, entry),
      show(next, shown) {
        [position, draft] = [next, shown.draft ?? FAIR];
        const playing = position.status === "playing";
        if (playing) dish.showDraft(position, draft);
        else dish.show(position);
        for (const control of controls) control.hidden = !playing;
        for (const form of [fouls, flight]) form.show(draft);
        prompt.replaceChildren(...question());
        missed.textContent = draft.picked ? "Knocked out" : "Missed";
        showLastRound();
      },
    };
  };
})(Play);
