// Reads files as the play page does. In: a JSON array of files in base64. Out: what each gave.
globalThis.TicTac = require("../../docs/play/engine.js");
const PARTS = ["record-input", "record-synonyms", "record-moves", "record-settings", "record"];
for (const part of ["options", ...PARTS]) {
  require(`../../docs/play/${part}.js`);
}

function read(file) {
  let record;
  try {
    record = Play.readRecord(Buffer.from(file, "base64"));
  } catch (error) {
    if (!(error instanceof Play.RecordError)) throw error;
    return { error: error.message, line: error.line };
  }
  const { game, options, start, written, result, skipped } = record;
  const { opening, steps, refused, wrongResult } = Play.playRecord(record);
  return {
    reading: {
      game,
      options,
      start,
      moves: written,
      result,
      skipped: skipped.map((it) => it.place),
    },
    refused: refused.map((move) => move.number),
    result_is_false: wrongResult !== null,
    end: TicTac.observe(steps.at(-1)?.position ?? opening),
    rewritten: Play.writeRecord(record),
  };
}

const files = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
process.stdout.write(JSON.stringify(files.map(read)));
