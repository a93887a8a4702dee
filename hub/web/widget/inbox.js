// The inbox in the bell's panel: its views, its items, and what the reader does with them.

const PAGE_SIZE = 20;
const MOST_PAGES_SEARCHED = 10;
const MOST_MARKED = 1000;
const VIEWS = [
  [translatable("All"), {}, translatable("Nothing here yet. Star something to hear when it changes.")],
  [translatable("Unread"), { unread: true }, translatable("You are all caught up.")],
  [translatable("For me"), { personal: true }, translatable("Mentions, tasks and what is sent to you appear here.")],
  [translatable("Archived"), { archived: true }, translatable("What you archive or snooze is kept here.")],
];
const DONE = {
  read: translatable("Marked as read: %(title)s"), unread: translatable("Marked as unread: %(title)s"),
  archive: translatable("Archived: %(title)s"), restore: translatable("Restored: %(title)s"),
};
const TAGS = new Map([
  ["mentioned", translatable("Mention")], ["reminder", translatable("Reminder")],
  ["approval", translatable("Approval")], ["transmittal", translatable("Transmittal")],
]);

const iconButton = (name, label, attributes) =>
  h("button", { class: "icon", title: label, "aria-label": label, ...attributes }, icon(name));

// `reload` is the bell's: it calls `fetch`, and then `show` unless a later answer has overtaken that one.
class Inbox {
  timeZone;
  #signal;
  #reload;
  #scope;
  #view = VIEWS[0];
  #sender;
  #doubtsGroup;
  #capacity = PAGE_SIZE;
  #typing;
  #lastMarking;
  #queue = Promise.resolve();

  #tabs = VIEWS.map((view) => h("button", { onclick: () => this.#change(() => (this.#view = view)) }, _(view[0])));
  #search = h("input", { type: "search", placeholder: _("Search"), "aria-label": _("Search the inbox"), maxlength: 200, "data-key": "/", oninput: () => {
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.#change(), 200);
  } });
  #grouped = h("button", { "aria-pressed": false, onclick: () => this.#change(() => {
    this.#grouped.ariaPressed = this.#grouped.ariaPressed !== "true";
    this.#setGroup(null);
  }) }, icon("group"), _("By sender"));
  #leaveGroup = h("button", { class: "back", hidden: "", onclick: () => this.#openGroup(null) });
  #list = new List((item) => JSON.stringify({ ...item, read: null }), (item) => this.#row(item), () => {
    this.#capacity += PAGE_SIZE;
    return this.#reload();
  });
  #status = h("span", { role: "status" });
  #undo = h("button", { hidden: "", "data-key": "z", onclick: () => this.#undoLast() }, _("Undo"));
  markAll = h("button", { onclick: () => this.#markAll() }, _("Mark all read"));
  node = h("div", { tabindex: -1 },
    h("div", { class: "tools" }, this.#search, this.#grouped),
    h("div", { class: "tabs", role: "group", "aria-label": _("Views") }, ...this.#tabs),
    this.#leaveGroup, ...this.#list.nodes, h("footer", {}, this.#status, this.#undo));

  constructor(entity, signal, reload) {
    this.#scope = entity ? { entity } : {};
    this.#signal = signal;
    this.#reload = reload;
  }

  get #filters() {
    const q = this.#search.value.trim();
    return { ...this.#scope, ...this.#view[1], ...(q && { q }), ...(this.#sender && { sender: this.#sender.sender }) };
  }

  #get(query) { return getJson(`${ME}/inbox?${new URLSearchParams(query)}`, this.#signal); }

  // The bell's count follows its entity, and none of the filters in the panel.
  async fetch(isOpen) {
    const [page, counted] = await Promise.all([isOpen && this.#fetchItems(), (!isOpen || this.#scope.entity) && this.#get({ ...this.#scope, count: 1 })]);
    return { page, unread: counted ? counted.unread_here : page.unread };
  }

  // A search or a grouping looks at only so many items for each page, and may come back short with more to follow.
  async #fetchItems() {
    const group = this.#grouped.ariaPressed === "true" && !this.#sender && { group: "sender" };
    const query = { ...this.#filters, ...group }, capacity = this.#capacity;
    const page = await this.#get({ ...query, count: capacity });
    // An empty page counts for less, so that the search goes on to a match.
    const cost = (items) => (items.length ? MOST_PAGES_SEARCHED : 1);
    let left = (capacity / PAGE_SIZE) * MOST_PAGES_SEARCHED - cost(page.items);
    while (page.next && page.items.length < capacity && left > 0) {
      const { items, next } = await this.#get({ ...query, count: capacity - page.items.length, cursor: page.next });
      Object.assign(page, { items: [...page.items, ...items], next });
      left -= cost(items);
    }
    return page;
  }

  show({ items, next, unread_here }) {
    const hasLostGroup = this.#doubtsGroup && this.#sender && !items.some((item) => item.sender_title === this.#sender.sender_title);
    this.#doubtsGroup = false;
    if (hasLostGroup) this.#change(() => this.#setGroup(null));
    const focused = this.node.getRootNode().activeElement;
    const focusedRow = focused?.closest("li"), place = [...this.#list.list.children].indexOf(focusedRow);
    this.#tabs.forEach((tab, index) => (tab.ariaPressed = VIEWS[index] === this.#view));
    this.markAll.ariaDisabled = !unread_here && items.every((item) => item.read);
    this.#list.show(items, next, next ? _("No match so far. There are older items to search.") : this.#filters.q ? _("Nothing matches.") : _(this.#view[2]));
    const rows = [...this.#list.list.children];
    rows.forEach((node, index) => {
      const { read, title } = items[index], action = read ? _("Mark as unread") : _("Mark as read");
      node.className = read ? "read" : "unread";
      const toggle = node.querySelector("[data-key=u]");
      Object.assign(toggle, { title: action, ariaLabel: `${action}: ${title}` }).replaceChildren(icon(read ? "mail" : "check"));
    });
    if (!focused || focused === this.node.getRootNode().activeElement) return;
    // A group is drawn again, and moves up, when it gets a new item.
    const same = rows.find((node) => node.dataset.id === focusedRow?.dataset.id);
    (same ?? rows[place] ?? rows.at(-1) ?? this.node).focus({ preventScroll: true });
  }

  say(text, marking) {
    if (!marking && this.#undo.matches(":focus")) this.node.focus({ preventScroll: true });
    this.#status.textContent = text;
    this.#lastMarking = marking;
    this.#undo.hidden = !marking;
  }

  // The last marking's words, an open group's name and the list in a closed panel may name what the reader has lost.
  forget(isOpen) {
    this.#status.textContent = "";
    this.#doubtsGroup = true;
    if (isOpen) return;
    this.#setGroup(null);
    this.#list.show([], false, _("Loading…"));
  }

  warn(text) { this.#list.note.textContent = text; }

  async #change(set) {
    set?.();
    this.#capacity = PAGE_SIZE;
    await this.#refresh();
  }

  #refresh() { return this.#reload().catch(() => this.warn(_("The inbox could not be loaded. Try again."))); }

  #setGroup(group) {
    this.#sender = group;
    this.#leaveGroup.hidden = !group;
    this.#leaveGroup.replaceChildren(icon("back"), h("bdi", {}, group?.sender_title));
    this.#leaveGroup.ariaLabel = group && _("Back from %(name)s to all senders", { name: group.sender_title });
  }

  async #openGroup(group) {
    this.node.focus({ preventScroll: true });
    await this.#change(() => this.#setGroup(group));
    this.#list.list.firstChild?.focus();
  }

  #row(item) {
    const isGroup = item.count > 1;
    const isUnread = () => node.matches(".unread");
    // A second press must not mark twice, or the undo would be of the second marking, which changed nothing.
    let underWay;
    const mark = async (action, until) => {
      if (action === underWay) return;
      underWay = action;
      await this.#mark(action, item, until, () => ["read", "unread"].includes(action) && (node.className = action));
      underWay = null;
    };
    // Each press reverses the one before it, whose answer may still be on its way.
    let toggling = Promise.resolve();
    const toggle = () => (toggling = toggling.then(() => mark(isUnread() ? "read" : "unread")));
    const action = (name, label, key, onclick) =>
      iconButton(name, label, { "aria-label": `${label}: ${item.title}`, "data-key": key, onclick });
    const tag = TAGS.get(item.reason);
    const choices = h("div", { class: "choices", role: "group", "aria-label": _("Snooze until"), hidden: "" });
    const offer = (isOffered) => {
      choices.hidden = !isOffered;
      snooze.ariaExpanded = isOffered;
      choices.replaceChildren(...snoozeChoices(this.timeZone).map(([label, until]) =>
        h("button", { onclick: () => mark("archive", new Date(until).toISOString()) }, label, h("small", {}, dayAndTime(until, this.timeZone)))));
      (isOffered ? choices.firstChild : snooze).focus();
    };
    const snooze = action("clock", _("Snooze"), "s", () => offer(choices.hidden));
    snooze.ariaExpanded = false;
    choices.onkeydown = (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      offer(false);
    };
    const reason = item.via_title ? item.why.replace(item.via_title, isolated) : item.why;
    const why = item.snoozed_until ? _("Snoozed until %(time)s.", { time: dayAndTime(item.snoozed_until, this.timeZone) }) : !tag && reason;
    const lead = isGroup
      ? h("button", { class: "more", "data-key": "o", onclick: () => this.#openGroup(item) },
        ngettext("%(count)s from %(name)s", "%(count)s from %(name)s", item.count, { name: item.sender_title }))
      : h("p", { class: "meta" }, tag && h("span", { class: "tag" }, _(tag)), why);
    const payload = !isGroup && item.payload &&
      h("details", {}, h("summary", {}, _("Details")), item.payload_html ? markdown(item.payload_html) : h("p", { dir: "auto" }, ...linkify(item.payload)));
    const node = row(isGroup ? { ...item, author: item.actors.join(", "), sender_title: null } : item, payload,
      h("div", { class: "actions" }, lead,
        action("check", "", "u", toggle),
        !item.archived && snooze,
        item.archived ? action("restore", _("Restore"), "e", () => mark("restore")) : action("archive", _("Archive"), "e", () => mark("archive"))),
      choices);
    node.tabIndex = -1;
    node.dataset.id = (item.count && item.sender) || item.event;
    if (tag) node.firstChild.replaceWith(icon(item.reason));
    const link = node.querySelector("a.title");
    if (link && !isGroup) link.dataset.key = "o";
    for (const name of ["click", "auxclick"]) {
      link?.addEventListener(name, ({ button }) => button < 2 && isUnread() && mark("read"));
    }
    return node;
  }

  #mark(action, { event, events = [event], title }, until, onSaved) {
    if (events.length > 1) title = ngettext("%(count)s item", "%(count)s items", events.length);
    const done = until ? _("Snoozed until %(time)s: %(title)s", { time: dayAndTime(until, this.timeZone), title }) : _(DONE[action], { title });
    return this.#save(async () => {
      const { undo } = await this.#post(action, { events, until, undoable: true });
      onSaved();
      this.say(done, undo);
    });
  }

  #markAll() {
    if (this.markAll.ariaDisabled === "true") return;
    this.markAll.ariaDisabled = true;
    const { entity, unread, ...narrowing } = this.#filters;
    this.#save(async () => {
      // The hub marks by entity, but by none of the other filters.
      const matching = Object.keys(narrowing).length && (await this.#get({ ...this.#filters, unread: true, count: MOST_MARKED }));
      const which = matching ? { events: matching.items.map(({ event }) => event) } : { entity };
      const { undo } = await this.#post("read", { ...which, undoable: true });
      this.say(_("Marked as read."), undo);
    });
  }

  #undoLast() {
    this.#save(async () => {
      if (!this.#lastMarking) return;
      try {
        await this.#post("undo", { undo: this.#lastMarking });
        this.say(_("Undone."));
      } catch (error) {
        if (error.status !== 409) throw error;
        this.say(_("Too late to undo: the inbox has changed."));
      }
    });
  }

  // Without a signal: following an item's link may take the bell off the page.
  #post(action, body) { return getJson(`${ME}/inbox/${action}`, null, "POST", body); }

  // One at a time, so that an undo never overtakes what it undoes.
  #save(change) {
    this.#queue = this.#queue.then(change).catch(() => this.say(_("Not saved. Try again."), this.#lastMarking)).then(() => this.#refresh());
    return this.#queue;
  }
}

// Marks what the inbox has about an entity, and all below it, as read.
async function markRead(entity) {
  // Without an entity, the hub would mark everything.
  if (!entity) throw new TypeError("Starfeed.markRead needs the key of an entity");
  await untilVisible();
  if (await tokenOtherThan(null)) await request(`${ME}/inbox/read`, null, "POST", { entity });
}
