// What <starfeed-settings> shows.

const frequencies = () => ({ instant: _("At once"), hourly: _("Hourly"), daily: _("Daily"), weekly: _("Weekly"), off: _("Off") });
const pushes = () => ({ personal: _("Only for me"), all: _("Everything"), off: _("Off") });
const countings = () => ({ true: _("Counted"), false: _("Not counted") });
const NO_DELAY = "PT0S";
const DELAYS = [NO_DELAY, "PT2M", "PT5M", "PT15M", "PT30M", "PT1H"];
const NO_QUIET_HOURS = { from: "00:00", to: "00:00" };
const quietHours = ({ quiet_hours: hours }) => (hours?.from === hours?.to ? null : hours);

function delayLabel(delay) {
  const inWords = (count, unit) => new Intl.NumberFormat(formats(), { style: "unit", unit, unitDisplay: "long" }).format(count);
  const parts = [...delay.matchAll(/([\d.]+)(.)/g)].map(([, count, unit]) => inWords(count, { H: "hour", M: "minute", S: "second" }[unit]));
  return delay === NO_DELAY ? _("No wait") : parts.join(" ");
}

const labelled = (values, labelOf) => Object.fromEntries(values.map((value) => [value, labelOf(value)]));
const spelt = (word) => word[0].toUpperCase() + word.slice(1).replaceAll("_", " ");
// Without a signal: a change is still saved when its element leaves the page.
const saveJson = (method, path, body) => getJson(path, null, method, body);
// The empty choice hands a setting back to the app, or to the wider settings.
const orUsual = (labels, byApp) => ({ "": byApp === undefined ? _("Usual") : _("Usual (%(choice)s)", { choice: labels[byApp].replace(/^./, (first) => first.toLowerCase()) }), ...labels });

let languageChosenIn;

class SettingsForm {
  static sheet = formSheet;
  // Reads again what the reader may have lost access to.
  reload;
  #element;
  #saver;
  #me;
  #language;

  constructor(element) {
    this.#element = element;
    this.#saver = new Saver(() => element.tell("settings", {}));
  }

  get status() { return this.#saver.status; }

  get #offersPush() { return this.#me.has_destinations || Boolean(browserPush); }

  async groups(signal) {
    const { entity } = this.#element;
    const [me, star] = await Promise.all([getJson(`${ME}/settings`, signal), entity && getJson(starPath(entity), signal)]);
    this.#me = me;
    if (!entity) {
      const [devices, following] = await Promise.all([devicesGroup(me.has_destinations, this.#saver, signal), this.#following(signal)]);
      return [this.#general(), devices, me.types.length ? this.#grid() : "", following];
    }
    const outlook = h("small", {}), describe = () => (outlook.textContent = star.mail);
    this.reload = async () => {
      star.mail = (await getJson(starPath(entity), signal)).mail;
      describe();
    };
    this.#onOtherStar(signal, (starred) => starred === entity && this.#element.restart());
    return [group(star.title, "", outlook, ...this.#starFields(star, describe))];
  }

  #onOtherStar(signal, react) {
    addEventListener("starfeed-star", (event) => event.composedPath()[0] === this.#element || react(event.detail.entity), { signal });
  }

  #general() {
    const me = this.#me;
    const quiet = () => quietHours(me);
    const hours = h("div", { class: "fields" });
    const bind = this.#saver.binder(me, () => (hours.hidden = !quiet()));
    const save = (changes) => saveJson("PUT", ME, changes);
    const setting = (name, label, control, hint) =>
      field(label, bind(label, control, () => me[name] ?? NO_DELAY, (value) => save({ [name]: value })), hint);
    const zones = [me.timezone, Intl.DateTimeFormat().resolvedOptions().timeZone, "UTC", ...Intl.supportedValuesOf("timeZone")];

    const [from, to] = ["from", "to"].map((end) =>
      bind(_("Quiet hours"), timeInput(), () => quiet()?.[end] ?? "", async (value) => {
        // Both ends are saved together, and the other may have been changed elsewhere.
        const saved = quietHours(await getJson(ME)) ?? { from: from.value, to: to.value }, quiet_hours = { ...saved, [end]: value };
        if (quiet_hours.from === quiet_hours.to) throw new RangeError(_("Give two different times."));
        return save({ quiet_hours });
      }));
    hours.append(field(_("From"), from), field(_("Until"), to));
    const setLocale = async (locale) => {
      await save({ locale: locale || null });
      languageChosenIn = this.#element;
      checkLanguage();
      return getJson(`${ME}/settings`);
    };
    const setQuiet = (isOn) => save({ quiet_hours: isOn ? { from: "22:00", to: "07:00" } : NO_QUIET_HOURS });

    return group(_("When you hear"), "",
      h("div", { class: "fields" },
        setting("email_frequency", _("Mail"), select(frequencies()), _("Off comes before all your other choices.")),
        setting("mention_frequency", _("Mentions"), select({ ...frequencies(), off: _("Like other news") }), _("Mail when someone mentions you.")),
        setting("email_delay", _("Wait before mailing"), select(labelled([...DELAYS, me.email_delay ?? NO_DELAY], delayLabel)), _("A burst comes as one mail, without what you have read.")),
        this.#offersPush && setting("push", _("Push"), select(pushes()), _("What goes to your devices and chats.")),
        setting("digest_hour", _("Digests arrive at"), timeInput(), _("Daily ones, and weekly ones every %(weekday)s.", { weekday: me.digest_day })),
        setting("timezone", _("Time zone"), select(labelled(zones, spelt))),
        field(_("Language"), bind(_("Language"), this.#languages(), () => me.locale ?? "", setLocale))),
      check(_("Quiet hours"), bind(_("Quiet hours"), checkbox(), () => Boolean(quiet()), setQuiet), _("News waits, and then comes as one message.")),
      hours);
  }

  #languages() {
    this.#language = select({ "": _("Automatic"), ...this.#me.languages });
    for (const option of this.#language.options) if (option.value) option.lang = option.value;
    return this.#language;
  }

  // A change of language draws the form anew.
  restoreFocus() {
    if (languageChosenIn === this.#element && document.activeElement === document.body) this.#language?.focus();
    languageChosenIn = null;
  }

  #grid() {
    const columns = [["email_frequency", _("Mail"), frequencies()], ["push", _("Push"), pushes()]].slice(0, 1 + this.#offersPush);
    const rows = this.#me.types.map(({ update_type, label, description, set_by_app, set_by_you }) => {
      const bind = this.#saver.binder(set_by_you);
      const cells = columns.map(([name, channel, labels]) => {
        const control = select(orUsual(labels, set_by_app[name]));
        control.ariaLabel = _("%(channel)s for %(type)s", { channel, type: label });
        return h("td", { "data-channel": channel }, bind(control.ariaLabel, control, () => set_by_you[name] ?? "", async (value) => {
          await saveJson("PATCH", `${ME}/by_type/${update_type}`, { [name]: value || null });
          return { [name]: value };
        }));
      });
      return h("tr", {}, h("th", { scope: "row", dir: "auto" }, label, small(description)), ...cells);
    });
    const head = h("tr", {}, ...[_("Type"), ...columns.map((column) => column[1])].map((name) => h("th", { scope: "col" }, name)));
    return group(_("Types of news"), _("A choice for something that you follow comes before these."),
      h("table", {}, h("thead", {}, head), h("tbody", {}, ...rows)));
  }

  async #following(signal) {
    let capacity = 20, asked = 0;
    const load = async () => {
      const turn = ++asked, query = new URLSearchParams({ count: capacity, q: search.value });
      const page = await getJson(`${ME}/follows?${query}`, signal);
      if (turn !== asked) return;
      list.show(page.items, page.next, search.value ? _("Nothing by that name.") : _("You follow nothing yet. Star something to hear of it."));
    };
    const reload = () => load().catch(() => (list.note.textContent = _("The list could not be loaded. Try again.")));
    const search = h("input", { type: "search", maxlength: 255, "aria-label": _("Find by name"), placeholder: _("Find by name"), oninput: reload });
    const list = new List((star) => star.entity + star.starred, (star) => this.#followRow(star), () => ((capacity += 20), load()));
    list.older.textContent = _("Show more");
    await load();
    this.#onOtherStar(signal, reload);
    this.reload = load;
    return group(_("Following"), "", search, ...list.nodes);
  }

  #followRow(star) {
    const facts = h("small", {});
    const describe = () => {
      const { starred, as_member, email_frequency, update_types } = star;
      facts.textContent = [
        starred ? _("Starred") : as_member ? _("Member") : _("Not following"),
        email_frequency === "off" ? _("Muted") : frequencies()[email_frequency],
        update_types?.length && _("Some types"),
        star.inbox === false && countings().false,
      ].filter(Boolean).join(" · ");
    };
    const summary = h("summary", {}, h("bdi", {}, star.title), facts);
    return h("li", { part: "item" }, h("details", {}, summary, ...this.#starFields(star, describe)));
  }

  #starFields(star, onShow) {
    const { entity } = star, path = starPath(entity), bind = this.#saver.binder(star, onShow);
    const choice = (name, label, labels, parse = String) =>
      field(label, bind(label, select(orUsual(labels, star.set_by_app[name])), () => `${star.set_by_you[name] ?? ""}`,
        (value) => saveJson("PATCH", path, { [name]: value ? parse(value) : null })));
    const setStar = async (starred) => {
      await request(path, null, starred ? "PUT" : "DELETE");
      for (const other of mounted) if (other instanceof Star && other.entity === entity) other.restart();
      this.#element.tell("star", { entity, starred });
      return getJson(path);
    };
    const named = new Map(this.#me.types.map((type) => [type.update_type, type.label]));
    const usual = new Map([["created", _("Created")], ["modified", _("Modified")], ["deleted", _("Deleted")]]);
    const types = new Set([...named.keys(), ...usual.keys(), ...(star.update_types ?? [])]);
    const typeChecks = [...types].map((type) => {
      const label = named.get(type) ?? usual.get(type) ?? spelt(type);
      return check(label, bind(label, checkbox(), () => Boolean(star.update_types?.includes(type)), async (isOn) => {
        // The list is saved whole, and may have been changed elsewhere.
        const others = ((await getJson(path)).update_types ?? []).filter((each) => each !== type);
        return saveJson("PATCH", path, { update_types: isOn ? [...others, type] : others });
      }));
    });
    return [
      check(_("Starred"), bind(_("Starred"), checkbox(), () => star.starred, setStar), star.as_member && _("You also follow it as a member.")),
      h("div", { class: "fields" },
        choice("email_frequency", _("Mail"), { ...frequencies(), off: _("Muted") }),
        this.#offersPush && choice("push", _("Push"), pushes()),
        choice("inbox", _("Unread count"), countings(), JSON.parse)),
      h("fieldset", {}, h("legend", {}, _("Only these types"), h("small", {}, _("With none chosen, you get them all."))), ...typeChecks),
    ];
  }
}
