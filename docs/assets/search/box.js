// The search box in the header. The index is loaded when the box is first used.
(function (Search) {
  "use strict";

  const box = document.querySelector(".search");
  const [input, summary, list] = ["input", "[role=status]", "ol"].map((part) =>
    box.querySelector(part),
  );
  const root = new URL("../..", document.currentScript.src);
  const LONGEST_EXCERPT = 220;
  let loading;

  // A script, unlike a fetch, also loads from file://. MkDocs and Zensical each have their own.
  function loadIndex() {
    const builder = document.querySelector("meta[name=generator]").content;
    const script = document.createElement("script");
    script.src = new URL(/zensical/.test(builder) ? "search.js" : "search/search_index.js", root);
    document.head.append(script);
    return new Promise((resolve, reject) => {
      script.onload = () => resolve(new Search.Index(__index.docs ?? __index.items));
      script.onerror = reject;
    });
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function excerpt({ text }) {
    if (text.length <= LONGEST_EXCERPT) return text;
    return `${text.slice(0, LONGEST_EXCERPT).replace(/ \S*$/, "")} …`;
  }

  function nothingFound() {
    const questions = (game, title) =>
      element("a", { href: new URL(`learn/${game}-questions.html`, root) }, title);
    return [
      "Nothing found. The search is in English. Try other words, or read the questions about ",
      questions("tic-tac-turn", "Tic Tac Turn"),
      " or ",
      questions("tictactactic", "tictactactic"),
      ".",
    ];
  }

  function result(section) {
    const link = ({ location }, ...children) =>
      element("a", { href: new URL(location, root) }, ...children);
    const source =
      section.kind === "rule" ? `${section.source}: ${section.anchor}` : section.source;
    const rules = section.rules.map((rule) =>
      link(rule, `${rule.text.startsWith("Ruling") ? "Ruling" : "Rule"}: ${rule.title}`),
    );
    return element(
      "li",
      {},
      link(
        section,
        element("small", {}, source),
        element("strong", {}, section.title),
        element("span", {}, excerpt(section)),
      ),
      ...rules,
    );
  }

  async function search() {
    box.classList.add("search--open");
    let index;
    try {
      index = await (loading ??= loadIndex());
    } catch {
      loading = null;
      summary.textContent = "The search couldn't be loaded. Check your connection, and try again.";
      return;
    }
    const found = index.find(input.value, location.pathname);
    list.replaceChildren(...found.map(result));
    list.parentElement.scrollTop = 0;
    if (found.length) summary.textContent = `${found.length} found, the best first`;
    else if (input.value.trim()) summary.replaceChildren(...nothingFound());
    else summary.textContent = "Ask in your own words, such as “can I pass?”, or give a rule's id.";
  }

  const close = () => box.classList.remove("search--open");

  function onKey(event) {
    const stops = [input, ...box.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(document.activeElement) + step]?.focus();
    } else if (event.key === "Escape") {
      input.focus();
      close();
    }
    // The theme would take n and p for "next page" and "previous page".
    event.stopPropagation();
  }

  // Tab passes the box by, and only typing or a press opens it.
  input.addEventListener("input", search);
  input.addEventListener("click", search);
  box.addEventListener("keydown", onKey);
  box.addEventListener("submit", async (event) => {
    event.preventDefault();
    await search();
    list.querySelector("a")?.click();
  });
  box.addEventListener("click", ({ target }) => target.closest("a, button") && close());
  for (const type of ["pointerdown", "focusin"])
    document.addEventListener(type, ({ target }) => box.contains(target) || close());
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.closest("input, textarea, dialog")) return;
    event.preventDefault();
    input.select();
    input.focus();
    search();
  });
})(Search);
