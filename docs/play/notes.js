// What the reader of an opened record should know: its caption, a false result, refused moves and
// skipped lines. Notes are plain data, so that the tab can keep them over a reload.
(function (Play) {
  "use strict";
  const { html } = Play;

  const MOST_ITEMS = 100;

  function list(title, items) {
    const more = items.length > MOST_ITEMS ? [`And ${items.length - MOST_ITEMS} more.`] : [];
    return { title, items: [...items.slice(0, MOST_ITEMS), ...more] };
  }

  // Gives { caption, lists }. An item of a list is a sentence or a refused move.
  function notesOn(record, text) {
    const { refused, wrongResult } = Play.playRecord(record);
    const isToldByTheStatusLine = refused[0]?.number === record.written.length;
    const lists = [
      list("The record's result is wrong:", wrongResult ? [Play.sentence(wrongResult)] : []),
      list(
        "After a refused move, the record's next move goes to the same player:",
        isToldByTheStatusLine ? [] : refused,
      ),
      list(
        "Skipped, as no part of the game:",
        record.skipped.map(({ place, text }) => `${place}: ${text}`),
      ),
    ];
    return { caption: Play.captionOf(text), lists: lists.filter(({ items }) => items.length) };
  }

  function drawItem(item) {
    if (typeof item === "string") return html("li", {}, item);
    return html("li", {}, Play.tellRefusal(Play.moveName(item.number, item.move), item.refusal));
  }

  const drawNotes = (lists) =>
    lists.flatMap(({ title, items }) => [
      html("p", {}, title),
      html("ul", {}, items.map(drawItem)),
    ]);

  Object.assign(Play, { notesOn, drawNotes });
})(Play);
