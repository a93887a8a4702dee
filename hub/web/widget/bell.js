// <starfeed-bell>

class Bell extends Part {
  static observedAttributes = ["entity", "heading", "reading", "settings-url"];
  static sheets = [sheet, bellSheet];
  #button;
  #count;
  #panel;
  #inbox;
  #asked = 0;
  #isDue;
  #settingsButton;
  #reopens;

  get #isOpen() { return this.#panel.matches(":popover-open"); }

  // An app changes `reading` at each step of its navigation, which is no reason to start again.
  attributeChangedCallback(name, before, after) {
    if (name !== "reading") super.attributeChangedCallback(name, before, after);
    else if (mounted.has(this) && before !== after) this.#clearReading();
  }

  // A reader who has chosen a language in the panel is still in its settings.
  reword() {
    this.#reopens ||= this.#settingsButton?.ariaPressed === "true" && this.#isOpen;
    this.restart();
  }

  draw(signal) {
    this.#count = h("span", { class: "count", part: "count", hidden: "" });
    this.#button = h("button", { class: "bell", part: "button", popovertarget: "panel", hidden: "" }, icon("bell"), this.#count);
    this.#inbox = new Inbox(this.entity, signal, () => this.#load());
    const heading = h("h2", { id: "heading", part: "heading" }, this.getAttribute("heading") ?? _("Inbox"));
    const shortcuts = shortcutList();
    const help = iconButton("keyboard", _("Keyboard shortcuts"), { class: "icon help", "data-key": "?", "aria-expanded": false, onclick: () => {
      help.ariaExpanded = shortcuts.hidden;
      shortcuts.hidden = !shortcuts.hidden;
    } });
    const header = h("header", {}, heading, this.#inbox.markAll, help, this.#settingsControl(), shortcuts);
    const attributes = { id: "panel", part: "box", popover: "", role: "dialog", tabindex: -1, "aria-labelledby": "heading" };
    this.#panel = h("section", { ...attributes, onkeydown: followShortcut }, header, this.#inbox.node);
    this.#panel.addEventListener("beforetoggle", ({ newState }) => {
      if (newState === "open") return this.#place();
      if (this.#panel.matches(":focus-within")) this.#button.focus({ preventScroll: true });
      this.#inbox.say("");
    });
    this.#panel.addEventListener("toggle", () => {
      if (!this.#isOpen) return;
      this.#panel.focus({ preventScroll: true });
      this.#refresh(signal);
    });
    for (const name of ["resize", "scroll"]) addEventListener(name, () => this.#isOpen && this.#place(), { signal });
    return [this.#button, this.#panel];
  }

  async run(signal) {
    const [{ id, timezone }] = await Promise.all([getJson(ME, signal), this.#load()]);
    this.#inbox.timeZone = timezone;
    if (this.#reopens && !signal.aborted) {
      this.#reopens = false;
      this.#settingsButton.click();
      this.#panel.showPopover();
    }
    this.#clearReading();
    await listen(`user/${id}`, { access: "now" }, signal, async () => {
      if (this.#isDue) return;
      // One request for a burst, and not at the same instant as every other reader's.
      this.#isDue = true;
      await pause(100 + 500 * Math.random());
      this.#isDue = false;
      this.#refresh(this.life.signal);
    });
  }

  reload() {
    this.#inbox.forget(this.#isOpen);
    return this.#load();
  }

  fail(error) {
    if (!isFinal(error)) return;
    // An answer that is still on its way must not bring it back.
    this.#asked++;
    this.#panel.hidePopover();
    this.#button.hidden = true;
    this.#inbox.forget(false);
  }

  #clearReading() {
    const entity = this.getAttribute("reading");
    if (entity) markRead(entity).catch(console.error);
  }

  // A link to the app's own page, or else a button that shows the settings in place of the inbox.
  #settingsControl() {
    const href = this.getAttribute("settings-url"), label = _("Notification settings");
    if (href) return h("a", { class: "icon", href, title: label, "aria-label": label }, icon("tune"));
    const settings = h("starfeed-settings", { entity: this.entity });
    const button = iconButton("tune", label, { "aria-pressed": false, onclick: () => {
      const shows = !settings.isConnected;
      button.ariaPressed = this.#inbox.node.hidden = this.#inbox.markAll.hidden = shows;
      if (shows) this.#panel.append(settings);
      else settings.remove();
    } });
    return (this.#settingsButton = button);
  }

  #place() {
    const { top, bottom, left, right } = this.#button.getBoundingClientRect();
    const { clientWidth } = document.documentElement;
    const width = Math.min(25 * parseFloat(getComputedStyle(document.documentElement).fontSize), clientWidth - 16);
    const opensUp = top > innerHeight - bottom;
    Object.assign(this.#panel.style, {
      width: `${width}px`,
      left: `${Math.max(8, Math.min(left > clientWidth / 2 ? right - width : left, clientWidth - width - 8))}px`,
      top: opensUp ? "auto" : `${bottom + 6}px`,
      bottom: opensUp ? `${innerHeight - top + 6}px` : "auto",
      maxHeight: `min(36rem, ${(opensUp ? top : innerHeight - bottom) - 16}px)`,
    });
  }

  async #refresh(signal) {
    for (let failures = 1; !signal.aborted; failures++) {
      const asked = this.#asked + 1;
      try {
        return await this.#load();
      } catch (error) {
        if (signal.aborted || isFinal(error)) return;
        this.#inbox.warn(_("The inbox could not be loaded. Trying again…"));
      }
      await backOff(failures);
      if (asked !== this.#asked) return;
    }
  }

  async #load() {
    const asked = ++this.#asked;
    const { page, unread } = await this.#inbox.fetch(this.#isOpen);
    if (asked !== this.#asked) return;
    const shown = unread > 99 ? "99+" : number(unread);
    if (shown !== this.#count.textContent) this.tell("unread", { unread });
    this.#count.textContent = shown;
    this.#count.hidden = !unread;
    this.#button.ariaLabel = ngettext("Inbox, %(count)s unread", "Inbox, %(count)s unread", unread, { count: shown });
    this.#button.hidden = false;
    if (page) this.#inbox.show(page);
  }
}
