// Ranks the sections of the site for a query. A section scores for holding the query's terms
// (BM25), and for having a title, or another way of asking its question, that is close to the query.
(function (Search) {
  "use strict";
  const { stem, wordsOf, idsOf, termsOf } = Search;

  const MOST_WORDS = 40;
  const MOST_RESULTS = 20;
  // Answers and rules come before the pages for developers.
  const WORTH = { answer: 1, rule: 0.8, guide: 0.7, manual: 0.55, listing: 0.3 };
  // A query that has one game's `signs` and no other's is about that game.
  const GAMES = {
    "tic-tac-turn": {
      title: "Tic Tac Turn",
      words: "Tic Tac Turn peg",
      signs: [
        "~tic tac turn",
        "~level",
        "peg",
        "pin",
        "rotat",
        "rotation",
        "twist",
        "spin",
        "spun",
        "cub",
      ],
    },
    tictactactic: {
      title: "tictactactic",
      words: "tictactactic ball",
      signs: ["~tictactactic", "~shoot", "~deflector", "ball", "marbl", "indent", "dish", "bowl"],
    },
    // Its questions are short and much like the others, so they would win every close call.
    classics: { title: "The classics", words: "", signs: ["~tic tac toe", "qubic"], worth: 0.7 },
  };

  const gameOf = (path) => /(?:learn|spec)\/(tic-tac-turn|tictactactic|classics)\b/.exec(path)?.[1];
  const ENTITIES = { lt: "<", gt: ">", amp: "&", quot: '"', "#x27": "'", "#39": "'", nbsp: " " };
  const textOf = (html) =>
    html
      .replace(/<\/?(p|li|pre)>/g, " ")
      .replace(/<[^>]*>/g, "")
      .replace(/&(#?\w+);/g, (entity, name) => ENTITIES[name] ?? entity)
      .replace(/\s+/g, " ")
      .trim();

  function kindOf(page, anchor, cites) {
    if (cites.length) return "answer";
    if (gameOf(page) && page.startsWith("spec/") && anchor.includes(".")) return "rule";
    // A sheet's sections repeat the page on how to play.
    if (page.endsWith("-sheet.html") && anchor) return "listing";
    if (/^(learn\/|play\.)/.test(page) || gameOf(page)) return "guide";
    return /^(source|matrix|spec\/(vectors|schemas))/.test(page) ? "listing" : "manual";
  }

  // Reads an entry of the site builder's index. The site's extension ends each answer with its
  // other wordings and the ids that it cites.
  function readSection({ location, title, text }) {
    const [page, anchor = ""] = decodeURIComponent(location).split("#");
    const [, body, also = "", cited = ""] = /^(.*?)(?:Also asked: (.*) Cites: (.*))?$/.exec(
      textOf(text),
    );
    const cites = cited.split(" ").filter(Boolean);
    const kind = kindOf(page, anchor, cites);
    // An answer's last lines name its rules, which are searched and shown apart from it.
    const own = cites.length ? body.split(/ (?:Printed rule|Ruling|Convention): /)[0] : body;
    return {
      ...{ location, page, anchor, kind, cites, game: gameOf(page), title: textOf(title) },
      text: (own.startsWith(`${anchor} `) ? own.slice(anchor.length) : own).trim(),
      wordings: (Search.PAGE_WORDINGS[location] ?? also).split(" | ").filter(Boolean),
    };
  }

  // Whether a letter added or dropped, a vowel changed or two letters swapped makes a into b.
  function oneSlipApart(a, b) {
    if (Math.abs(a.length - b.length) > 1) return false;
    let at = 0;
    while (at < a.length && a[at] === b[at]) at++;
    const same = (skipA, skipB) => a.slice(at + skipA) === b.slice(at + skipB);
    const swapped = a[at] === b[at + 1] && a[at + 1] === b[at] && same(2, 2);
    return (same(1, 1) && /[aeiou]{2}/.test(a[at] + b[at])) || same(1, 0) || same(0, 1) || swapped;
  }

  Search.Index = class {
    #sections;
    #byAnchor = new Map();
    #sectionsWith = new Map();
    #wordCounts = new Map(Search.COMMON_WORDS.map((word) => [word, 1]));

    constructor(entries) {
      this.#sections = entries.map(readSection).filter(({ text }) => text);
      const titles = new Map(entries.map(({ location, title }) => [location, textOf(title)]));
      for (const section of this.#sections) {
        section.pageTitle = titles.get(section.page) ?? "";
        if (section.kind === "rule") this.#byAnchor.set(section.anchor, section);
      }
      for (const section of this.#sections) this.#add(section);
    }

    #add(section) {
      const counts = new Map();
      const count = (text, worth) => {
        const words = wordsOf(text);
        for (const word of words) this.#wordCounts.set(word, (this.#wordCounts.get(word) ?? 0) + 1);
        const terms = termsOf(words);
        for (const term of terms.keys()) counts.set(term, (counts.get(term) ?? 0) + worth);
        return terms;
      };
      section.rules = section.cites.flatMap((id) => this.#byAnchor.get(id) ?? []);
      section.headings = [count(section.title, 2), ...section.wordings.map((one) => count(one, 1))];
      section.phrases = [section.title, ...section.wordings].map((one) => wordsOf(one).join(" "));
      // A long section holds many words by chance.
      const brevity = Math.min(1, 400 / section.text.length) ** 0.5;
      for (const sentence of section.text.split(". ")) count(sentence, 0.6 * brevity);
      for (const rule of section.rules) count(rule.text, 0.25);
      count(GAMES[section.game]?.words ?? section.pageTitle, 1);
      section.counts = counts;
      section.ids = new Set([...idsOf(`${section.title} ${section.text}`), ...section.cites]);
      for (const term of counts.keys())
        this.#sectionsWith.set(term, (this.#sectionsWith.get(term) ?? 0) + 1);
    }

    #rarity(term) {
      return Math.log(1 + this.#sections.length / (this.#sectionsWith.get(term) ?? Infinity));
    }

    // A word that the site lacks may be misspelt or, if it is the last, still being typed.
    #mended(word, isLast) {
      const known = this.#wordCounts.has(word) || this.#sectionsWith.has(stem(word));
      if (known || word.length < 3) return word;
      const commonest = (fits) =>
        [...this.#wordCounts].filter(([each]) => fits(each)).sort((a, b) => b[1] - a[1])[0]?.[0];
      const completed = isLast && commonest((each) => each.startsWith(word));
      const respelt = (each) => each[0] === word[0] && oneSlipApart(word, each);
      return completed || (word.length > 4 && commonest(respelt)) || word;
    }

    #weighted(terms) {
      const weights = [...terms].map(([term, weight]) => [term, weight * this.#rarity(term)]);
      return { weights, length: Math.hypot(...weights.map(([, weight]) => weight)) };
    }

    // From 0 to about 2.
    #closeness(query, section) {
      let [held, all] = [0, 0];
      for (const [term, weight] of query.weights) {
        const count = section.counts.get(term) ?? 0;
        held += (weight * count) / (count + 1);
        all += weight;
      }
      if (!held) return 0;
      const cosine = (heading) => {
        const product = ([term, weight]) => weight * (heading.get(term) ?? 0) * this.#rarity(term);
        const shared = query.weights.reduce((sum, pair) => sum + product(pair), 0);
        return shared && shared / query.length / this.#weighted(heading).length;
      };
      return (1.3 * held) / all + 0.7 * Math.max(...section.headings.map(cosine));
    }

    // The best sections first. `here` is the reader's page, whose game wins a close call.
    find(text, here = "") {
      const words = wordsOf(text).slice(0, MOST_WORDS);
      const mended = words.map((word, at) => this.#mended(word, at === words.length - 1));
      const terms = termsOf(mended);
      const query = this.#weighted(terms);
      const meant = Object.keys(GAMES).filter((game) =>
        GAMES[game].signs.some((sign) => terms.has(sign)),
      );
      const fit = (game) => {
        if (game && meant.length) return meant.includes(game) ? 1.1 : 0.6;
        return GAMES[game]?.worth ?? 1;
      };
      const ids = idsOf(text);
      const phrase = words.join(" ");

      const score = (section) => {
        const worth = WORTH[section.kind] * fit(section.game);
        const nearby = section.game && section.game === gameOf(here) ? 1.1 : 1;
        const named = ids.some((id) => id === section.anchor || id === section.title);
        const begun = section.kind === "rule" && ids.some((id) => section.anchor.startsWith(id));
        const mentioned = ids.some((id) => section.ids.has(id));
        // Many sections have one word as their title, so that alone says little.
        const titled = section.phrases.slice(words.length > 1 ? 0 : 1).includes(phrase);
        const spelt = words.length > 1 && words.join(".") === section.anchor; // "protocol undo"
        const exact =
          20 * (named || spelt) + 4 * begun + worth * nearby * (5 * mentioned + 3 * titled);
        return exact + worth * nearby * this.#closeness(query, section);
      };
      const scored = this.#sections.map((section) => ({ section, score: score(section) }));
      scored.sort((a, b) => b.score - a.score);

      // An answer links to its rules, so they aren't listed again below it.
      const [found, cited] = [[], new Set()];
      for (const { section, score } of scored) {
        if (score <= Math.min(scored[0].score / 4, 0.3) || found.length === MOST_RESULTS) break;
        if (cited.has(section)) continue;
        for (const rule of section.rules) cited.add(rule);
        found.push({ ...section, source: GAMES[section.game]?.title ?? section.pageTitle });
      }
      return found;
    }
  };
})(Search);
