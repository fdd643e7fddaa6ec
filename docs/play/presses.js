// A double click or tap plays one move, and no key leaves the page.
(function (Play) {
  "use strict";

  const DOUBLE_PRESS = 400; // milliseconds
  const FINGER = 24; // pixels
  const app = Play.byId("app");
  let pointerType, last;

  // A mouse counts its clicks in `detail`, but not every phone counts taps. A key has a count of 0.
  function isRepeat({ detail, timeStamp, clientX: x, clientY: y }) {
    if (!detail || !last) return false;
    const isSoon = timeStamp - last.timeStamp < DOUBLE_PRESS;
    if (pointerType === "mouse") return detail === 2 || (detail > 2 && isSoon);
    return isSoon && Math.hypot(x - last.clientX, y - last.clientY) < FINGER;
  }

  function onClick(event) {
    if (!event.target.closest("button")) return;
    // People press Undo and Redo quickly on purpose, and neither can do any harm.
    const countsEveryPress = event.target.closest(".play-history");
    if (isRepeat(event) && !countsEveryPress) event.stopPropagation();
    else if (event.detail) last = event;
  }

  app.addEventListener("pointerdown", (event) => (pointerType = event.pointerType), true);
  app.addEventListener("click", onClick, true);
  // A key that is held down would press its button again and again.
  Play.byId("board").addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  // The theme listens on the window, and takes these for "next page" and "previous page".
  document.addEventListener("keydown", (event) => {
    if (["n", "p", ",", "."].includes(event.key)) event.stopPropagation();
  });
})(Play);
