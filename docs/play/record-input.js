// Bytes and typed text, turned into plain words or JSON within the limits [notation.record].
// The files record*.js read records just as `tictacspec replay` does: spec/records.json holds both
// to the same readings. They share their parts through `Play.recordParts`.
(function (Play) {
  "use strict";

  const LIMITS = { bytes: 8 * 2 ** 20, depth: 100, containers: 250000 };
  const CLIPPED_LENGTH = 60;

  class RecordError extends Error {
    constructor(cause, line = null) {
      super(line ? `line ${line}: ${cause}` : cause);
      this.line = line;
    }
  }

  function demand(condition, cause, line) {
    if (!condition) throw new RecordError(cause, line);
  }

  // Runs `read`, and adds the line to its error. The engine's errors are RangeErrors.
  function onLine(line, read) {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof RecordError || error instanceof RangeError)) throw error;
      throw error.line ? error : new RecordError(error.message, line);
    }
  }

  function clip(text) {
    const start = [...text.slice(0, 2 * CLIPPED_LENGTH)].slice(0, CLIPPED_LENGTH).join("");
    return start === text ? text : `${start}...`;
  }
  const quote = (value) => clip(value instanceof Map ? "{...}" : JSON.stringify(value));

  // In lower case, with ASCII signs and one space between words.
  const plain = (text) =>
    text
      .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
      .replace(/[\u00ad\u200c-\u200f\u2060\ufeff]/g, "")
      .replace(/[\u2010-\u2015\u2212]/g, "-")
      .replaceAll("…", "...")
      .replaceAll("º", "°")
      .replace(/[\s\x1c-\x1f\x85,;"\u201c-\u201e\u200b\u3001]+/g, " ")
      .toLowerCase()
      .trim();

  // The same for `take_back`, `take back` and `takeback`.
  const squashed = (name) => String(name).replace(/[ _-]/g, "");

  function encodingOf(bytes) {
    const startsWith = (...mark) => mark.every((byte, at) => bytes[at] === byte);
    if (startsWith(0xff, 0xfe, 0, 0)) return "utf-32le";
    if (startsWith(0, 0, 0xfe, 0xff)) return "utf-32be";
    if (startsWith(0xff, 0xfe)) return "utf-16le";
    if (startsWith(0xfe, 0xff)) return "utf-16be";
    const head = bytes.slice(0, 200);
    const [even, odd] = [0, 1].map((side) => head.filter((b, at) => !b && at % 2 === side).length);
    if (Math.max(even, odd) * 4 <= head.length) return "utf-8";
    return odd > even ? "utf-16le" : "utf-16be";
  }

  // Browsers have no decoder for it.
  function fromUtf32(bytes, littleEndian) {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const character = (_, at) => String.fromCodePoint(view.getUint32(4 * at, littleEndian));
    return Array.from({ length: Math.ceil(bytes.length / 4) }, character).join("");
  }

  function fromBytes(bytes) {
    const encoding = encodingOf(bytes);
    try {
      if (encoding.startsWith("utf-32")) return fromUtf32(bytes, encoding.endsWith("le"));
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      demand(encoding === "utf-8", `it is broken ${encoding.toUpperCase()}`);
      // As a stream, since some versions of Node otherwise take it for Latin-1.
      return new TextDecoder("windows-1252").decode(bytes, { stream: true }).replace(/^ï»¿/, "");
    }
  }

  // A string or a file's bytes as text, with every line ending in LF.
  function decode(input) {
    demand(new Blob([input]).size <= LIMITS.bytes, "it is longer than the limit of 8 MiB");
    const raw = typeof input === "string" ? input : fromBytes(new Uint8Array(input));
    const text = raw.replaceAll("\ufeff", "").replace(/\r\n?/g, "\n");
    const zero = text.indexOf("\0");
    if (zero >= 0) throw new RecordError("it is not text", text.slice(0, zero).split("\n").length);
    let end = text.length;
    while (text[end - 1] === "\x1a") end--; // old editors' mark for the end of a file
    return text.slice(0, end);
  }

  // Calls `visit` with each bracket and colon outside strings, and the string before it.
  function scan(json, visit) {
    let [opened, closed, inString] = [0, 0, false];
    for (let at = 0; at < json.length; at++) {
      if (inString && json[at] === "\\") at++;
      else if (json[at] === '"') {
        if ((inString = !inString)) opened = at;
        else closed = at;
      } else if (!inString && "[]{}:".includes(json[at])) {
        visit(json[at], () => JSON.parse(json.slice(opened, closed + 1)));
      }
    }
  }

  function checkNesting(json) {
    let [depth, containers] = [0, 0];
    scan(json, (sign) => {
      if ("]}".includes(sign)) depth--;
      if (!"[{".includes(sign)) return;
      demand(++depth <= LIMITS.depth, "it is nested deeper than the limit of 100");
      const few = ++containers <= LIMITS.containers;
      demand(few, "it holds more than the limit of 250,000 arrays and objects");
    });
  }

  // JSON.parse keeps the last of two alike, and drops the first in silence.
  function checkKeys(json) {
    const open = [];
    scan(json, (sign, stringBefore) => {
      if (sign === "{") open.push(new Set());
      if (sign === "}") open.pop();
      if (sign !== ":") return;
      const key = plain(stringBefore());
      if (open.at(-1).has(key)) throw new RecordError(`the key ${quote(key)} is given twice`);
      open.at(-1).add(key);
    });
  }

  function withPlainKeys(value) {
    if (Array.isArray(value)) return value.map(withPlainKeys);
    if (typeof value !== "object" || value === null) return value;
    return new Map(Object.entries(value).map(([key, item]) => [plain(key), withPlainKeys(item)]));
  }

  // Each object becomes a Map with `plain` keys.
  function parseJson(json) {
    checkNesting(json);
    let parsed;
    try {
      parsed = JSON.parse(json);
    } catch (error) {
      throw new RecordError(`it is not JSON: ${error.message}`);
    }
    checkKeys(json);
    return withPlainKeys(parsed);
  }

  Play.RecordError = RecordError;
  Play.recordParts = { demand, onLine, clip, quote, plain, squashed, decode, parseJson };
})((globalThis.Play ??= {}));
