// Browsers refuse to start a worker from file://, so there the search runs in a hidden frame.
// The file's name is what stops the offline plugin from loading such a shim from another host.
if (location.protocol === "file:") {
  window.Worker = class extends EventTarget {
    #scope;
    #loaded;

    constructor(url) {
      super();
      const frame = document.createElement("iframe");
      frame.hidden = true;
      document.body.append(frame);
      this.#scope = frame.contentWindow;
      this.#scope.postMessage = (data) => this.dispatchEvent(new MessageEvent("message", { data }));

      const script = frame.contentDocument.createElement("script");
      script.src = new URL(url, location.href);
      this.#loaded = new Promise((resolve) => script.addEventListener("load", resolve));
      frame.contentDocument.head.append(script);
    }

    postMessage(data) {
      this.#loaded.then(() => this.#scope.dispatchEvent(new MessageEvent("message", { data })));
    }
  };
}
