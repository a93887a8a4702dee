// A double click's second half would undo the first, or land on whatever has taken the button's place.
function ignoreSecondClick(event) {
  const isOwnButton = (node) => node instanceof HTMLButtonElement && event.currentTarget.contains(node);
  if (event.detail < 2 || !event.composedPath().some(isOwnButton)) return;
  event.preventDefault();
  event.stopPropagation();
}

// `run` loads an element and keeps it up to date, and is tried again after a failure that may pass.
// `reload` reads again what it shows. `fail` says that `run` failed, and keeps the nodes for its next try.
class Part extends HTMLElement {
  static observedAttributes = ["entity", "count", "heading"];
  static sheets = [sheet];
  hasFailed = false;
  #isDrawn;

  constructor() {
    super();
    this.attachShadow({ mode: "open" }).adoptedStyleSheets = new.target.sheets;
    this.shadowRoot.addEventListener("click", ignoreSecondClick, { capture: true });
  }

  get entity() { return this.getAttribute("entity") ?? ""; }
  set entity(key) { this.setAttribute("entity", key); }

  connectedCallback() {
    mounted.add(this);
    this.restart();
  }

  disconnectedCallback() {
    mounted.delete(this);
    this.life.abort();
  }

  attributeChangedCallback(name, before, after) {
    if (mounted.has(this) && before !== after) this.restart();
  }

  async restart() {
    this.life?.abort();
    const { signal } = (this.life = new AbortController());
    this.shadowRoot.replaceChildren();
    this.#isDrawn = this.hasFailed = false;
    await (reader.hasWords ??= fetchWords());
    if (signal.aborted) return;
    this.shadowRoot.replaceChildren(...this.draw(signal).map((node) => Object.assign(node, { lang: words.tag, dir: words.dir })));
    this.#isDrawn = true;
    for (let failures = 1; !signal.aborted; failures++) {
      try {
        this.hasFailed = false;
        return await this.run(signal);
      } catch (error) {
        if (signal.aborted) return;
        this.hasFailed = true;
        this.fail(error);
        // What is closed to the reader may be opened.
        if (isFinal(error) && error.status !== 404) return;
      }
      await backOff(failures);
      await untilVisible();
    }
  }

  // The language has changed.
  reword() { this.restart(); }

  // Starting again leaves nothing of what can no longer be confirmed.
  async recheck() {
    if (!this.#isDrawn) return;
    const { signal } = this.life;
    try {
      await (this.hasFailed ? this.restart() : this.reload(signal));
    } catch {
      if (!signal.aborted) this.restart();
    }
  }

  tell(name, detail) {
    this.dispatchEvent(new CustomEvent(`starfeed-${name}`, { detail, bubbles: true, composed: true }));
  }
}
