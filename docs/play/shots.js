// Entering a shot of tictactactic. Anything unusual is said first, and the landing plays the shot,
// so a plain fair shot takes one press.
(function (Play) {
  "use strict";
  const { html, button, FAIR_TRAVEL } = Play;

  const fairShot = () => ({
    direction: "cw",
    travel: FAIR_TRAVEL,
    deflected_at: null,
    displaced: {},
  });

  // Three usual answers, and a box for the exact degrees. `usualOf` tells which answer covers them.
  function degreesField(title, answers, usualOf, change) {
    const choice = Play.segments(title, answers, change);
    const box = html("input", {
      type: "number",
      min: 0,
      max: Play.MOST_DEGREES,
      placeholder: "–",
      "aria-label": `${title} in degrees`,
      input: () => box.validity.valid && change(box.value === "" ? null : box.valueAsNumber),
    });
    const row = html("div", { class: "play-degrees" }, choice.element, box);
    return {
      box,
      element: html(
        "div",
        { class: "play-field" },
        html("span", {}, title, html("small", {}, "degrees")),
        row,
      ),
      show(degrees) {
        choice.show(usualOf(degrees));
        if (box.valueAsNumber !== degrees) box.value = degrees ?? "";
      },
    };
  }

  // The direction, travel and deflector of a shot. `change` gets the parts that are new.
  function flightForm(change) {
    const ways = [
      ["cw", "Clockwise"],
      ["ccw", "Anticlockwise"],
    ];
    const direction = Play.segments("Direction", ways, (way) => change({ direction: way }));
    const travel = degreesField(
      "Travel",
      [
        [90, "Short"],
        [180, "Half way"],
        [FAIR_TRAVEL, "Further"],
      ],
      (degrees) => [90, 180, FAIR_TRAVEL][Math.sign(degrees - 180) + 1],
      (degrees) => change({ travel: degrees }),
    );
    travel.box.required = true;
    const deflector = degreesField(
      "Deflector hit",
      [
        [null, "No"],
        [90, "Too soon"],
        [180, "In time"],
      ],
      (degrees) => (degrees === null ? null : degrees < 180 ? 90 : 180),
      (degrees) => change({ deflected_at: degrees }),
    );
    const element = html(
      "details",
      { class: "play-flight" },
      html("summary", {}, "Travel, deflector and direction"),
      travel.element,
      deflector.element,
      html("div", { class: "play-field" }, html("span", {}, "Direction"), direction.element),
    );
    element.open = matchMedia("(min-width: 45em)").matches;
    return {
      element,
      reportValidity() {
        const wrong = [travel.box, deflector.box].find((box) => !box.validity.valid);
        if (wrong) element.open = true;
        return wrong?.reportValidity() ?? true;
      },
      show(draft) {
        direction.show(draft.direction);
        travel.box.min = draft.deflected_at ?? 0;
        travel.show(draft.travel);
        deflector.show(draft.deflected_at);
      },
    };
  }

  Play.shotsBoard = function (tryMove) {
    let position, draft, picked;

    const dish = Play.dishBoard(chooseIndent);
    const flight = flightForm(changeFlight);
    const prompt = html("p", { class: "play-prompt", "aria-live": "polite" });
    // One button for both, so that focus stays put: either way a ball has reached no indent.
    const missed = button({ click: () => (picked ? knockTo("out") : land("miss")) });
    const off = button({ click: () => (picked ? knockTo("out") : land("off")) }, "Off the board");
    const clear = button({ click: startAgain, "aria-label": "Clear this shot" }, "Clear");
    const lastRound = html("figure", { class: "play-last-round" });

    function chooseIndent(indent) {
      const holdsBall = position.board[TicTac.INDENTS.indexOf(indent)] !== ".";
      if (picked) return knockTo(indent);
      if (!holdsBall || indent in draft.displaced || position.status !== "playing")
        return land(indent);
      picked = indent;
      showDraft();
    }

    function knockTo(place) {
      if (place !== picked) draft.displaced[picked] = place;
      picked = null;
      showDraft();
    }

    function land(lands) {
      if (flight.reportValidity()) tryMove({ ...structuredClone(draft), lands });
    }

    // The deflector can't be hit after the ball has stopped, so a later hit lengthens the travel.
    function changeFlight(parts) {
      Object.assign(draft, parts);
      if (parts.deflected_at > draft.travel) draft.travel = parts.deflected_at;
      showDraft();
    }

    function startAgain() {
      [draft, picked] = [fairShot(), null];
      showDraft();
    }

    function question() {
      const ask = (text) => html("b", {}, text);
      if (picked)
        return [ask(`Where did the ball from ${picked} go? `), "Press it again if it stayed."];
      const knocks = Play.tellKnocks(draft.displaced);
      const foul = TicTac.foulRule({ ...draft, lands: "b2" }, position.options);
      const told = [ask(`Where did ${Play.nameOf(position, position.toMove)}'s ball land? `)];
      if (knocks) told.push(`It knocked ${knocks}. `);
      if (foul) told.push("It will be a foul: ", Play.foulLink(foul), ".");
      if (told.length === 1 && /\d/.test(position.board))
        told.push("If it knocked a ball, press that first.");
      return told;
    }

    function showDraft() {
      const playing = position.status === "playing";
      if (playing) dish.showDraft(position, draft, picked);
      else dish.show(position);
      flight.show(draft);
      flight.element.hidden = !playing;
      prompt.replaceChildren(...(playing ? question() : []));
      missed.textContent = picked ? "Knocked out" : "Missed";
      clear.setAttribute(
        "aria-disabled",
        !picked && JSON.stringify(draft) === JSON.stringify(fairShot()),
      );
    }

    function showLastRound() {
      lastRound.hidden = !position.lastRound;
      if (lastRound.hidden) return;
      const caption = html("figcaption", {}, html("b", {}, "Last round"), Play.tellRound(position));
      lastRound.replaceChildren(Play.dishPicture(position.lastRound), caption);
    }

    const landings = html("div", { class: "play-actions" }, missed, off, clear);
    const entry = html("div", { class: "play-entry" }, prompt, landings, flight.element, lastRound);
    return {
      element: html("div", { class: "play-shots" }, dish.element, entry),
      show(next) {
        position = next;
        startAgain();
        showLastRound();
      },
    };
  };
})(Play);
