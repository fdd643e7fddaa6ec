// Tells the theme's copy buttons what to copy: what one types, without prompts, output or remarks.
(function () {
  "use strict";

  const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
  // At Python's prompt, an empty line ends a statement that has a body.
  const statement = (lines) => lines.replace(/\n\.\.\. ?/g, "\n").replace(/\n[^]*/, "$&\n");

  const TYPED = {
    ".language-console": (code) => matches(code.textContent, /^\$ ((?:.*\\\n)*.*)/gm),
    ".language-pycon": (code) =>
      matches(code.textContent, /^>>> (.*(?:\n\.\.\. .*)*)/gm).map(statement),
    // A request is one line on the wire.
    ".exchange": (code) =>
      matches(code.textContent, /^→ (.*(?:\n .*)*)/gm).map((request) =>
        request.replace(/\n +/g, ""),
      ),
    // zsh takes a pasted comment for arguments.
    ".language-sh": (code) => {
      const bare = code.cloneNode(true);
      for (const comment of bare.querySelectorAll(".c1")) comment.remove();
      return matches(bare.textContent, /^(.*\S)/gm);
    },
  };

  for (const [kind, typed] of Object.entries(TYPED)) {
    for (const code of document.querySelectorAll(`${kind} code`)) {
      const lines = typed(code);
      if (lines.length) code.dataset.copy = lines.join("\n");
    }
  }
})();
