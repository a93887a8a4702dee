// Pages work without this. It keeps them current, and spares a reload after small forms.

const $ = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const language = document.documentElement.lang, words = JSON.parse(document.body.dataset.words);
const filled = (sentence, value) => sentence.replace(/%\(\w+\)s/, () => value);

// Times go by the hub's clock, since the device's may be wrong.
const skew = document.body.dataset.now * 1000 - Date.now();
const UNITS = Object.entries({ year: 31536e6, month: 2592e6, day: 864e5, hour: 36e5, minute: 6e4 });
const relative = new Intl.RelativeTimeFormat(language);

function showTimes() {
  for (const time of all("time[datetime][tabindex]")) {
    const moment = new Date(time.dateTime), ahead = moment - Date.now() - skew;
    const [unit, length] = UNITS.find(([, length]) => Math.abs(ahead) >= length) ?? [];
    time.textContent = unit ? relative.format(Math.trunc(ahead / length), unit) : ahead > 5e3 ? words.soon : words.now;
    if ("localTimes" in document.body.dataset) {
      time.title = moment.toLocaleString(navigator.language.startsWith(language) ? undefined : language, { dateStyle: "medium", timeStyle: "long" });
    }
  }
}

// Takes the marked parts from a newer copy of the page, and keeps the focus and what was open.
// A part marked "answer" tells what a form did, and stays until the next form.
function swapParts(html, isAnswer = false) {
  const newer = new DOMParser().parseFromString(html, "text/html");
  const known = new Set(all(".updates > li").map((item) => item.id));
  const open = all("[data-part] details[open]").map((details) => details.id);
  const stops = () => all("[data-part] :is(a, button, summary)");
  const focused = document.activeElement, place = stops().indexOf(focused);
  const row = all(".updates > li").indexOf(focused.closest("li"));
  for (const part of all(isAnswer ? "[data-part]" : "[data-part='']")) {
    const copy = newer.getElementById(part.id) ?? part;
    // A choice that is being made gives way only to other words.
    if (!part.matches("select, :has(select)") || part.textContent !== copy.textContent) part.replaceWith(copy);
  }
  document.title = newer.title;
  if (!reloads) $("ended")?.remove();
  // A form that stays on the page must be able to act again.
  const token = newer.querySelector("[name=once]");
  if (isAnswer && token) for (const field of all("[data-in-place] [name=once]")) field.value = token.value;
  for (const id of open) $(id)?.setAttribute("open", "");
  const items = all(".updates > li"), firstKnown = items.findIndex((item) => known.has(item.id));
  if (!focused.isConnected) {
    const nextRow = focused.id === "undo" ? items.find((item) => !known.has(item.id)) ?? items[0] : row >= 0 && (items[row] ?? items.at(-1));
    ($(focused.id) || nextRow || stops()[place] || stops().at(-1))?.focus({ preventScroll: true });
  }
  const fresh = firstKnown < 0 ? items : items.slice(0, firstKnown);
  for (const item of fresh) item.classList.add("fresh");
  if (fresh.length) $("announcement").textContent = filled(words.new, fresh[0].querySelector("h3").textContent);
  if (isAnswer && $("outcome")) $("announcement").textContent = $("outcome").textContent;
  showTimes();
}

// The address of a page that answers a form cannot be read again, so that of the form's page stands in.
const { reloads, cameFrom } = document.querySelector("[data-reloads]")?.dataset ?? {};
const address = Object.assign(new URL(cameFrom ?? "", location.href), { hash: "" });
const isThisPage = (response) => response.ok && new URL(response.url).pathname === address.pathname;
const post = (form, button, options) =>
  fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form, button)), ...options });

// One at a time, so that an older answer never replaces a newer one.
let queue = Promise.resolve();
const inTurn = (step) => (queue = queue.then(step).catch(reportError));
document.addEventListener("in-turn", ({ detail }) => inTurn(detail));

function sayOffline(text) {
  $("offline").textContent = text;
  $("offline").hidden = !text;
}

// The hub acts once on a form, however often it arrives. So one whose answer was lost can simply go again.
async function postUntilAnswered(form, button) {
  for (;;) {
    try {
      const response = await post(form, button), html = await response.text();
      sayOffline("");
      return isThisPage(response) && html;
    } catch {
      sayOffline(words.waiting);
      await new Promise((resume) => {
        addEventListener("online", resume, { once: true });
        setTimeout(resume, 3e3);
      });
    }
  }
}

// On a fast link, a double click's second half would land on whatever has taken the button's place.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form[method=post] button")?.type === "submit") event.preventDefault();
});

const pressed = new Set();
// Nothing tells the page that its user has stopped a form on its way. It takes it so once the answer is overdue.
let answerDue = 0;
document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!("inPlace" in form.dataset)) {
    if (form.method !== "post") return;
    if (!navigator.onLine) {
      event.preventDefault();
      return sayOffline(words.unsent);
    }
    answerDue = Date.now() + 15e3;
    // The form may itself change access, as signing out does, and its answer will show that.
    return pauseStream(3e3);
  }
  event.preventDefault();
  // A double click must not post twice, or an undo would be of the second post, which changed nothing.
  if (pressed.has(submitter)) return;
  pressed.add(submitter);
  inTurn(async () => {
    const html = await postUntilAnswered(form, submitter);
    pressed.delete(submitter);
    if (html) return swapParts(html, true);
    // The browser then shows what went wrong.
    document.body.append(form);
    delete form.dataset.inPlace;
    form.requestSubmit(submitter);
  });
});

addEventListener("online", () => pressed.size || sayOffline(""));

const editedForms = new Set(all("[data-refilled], form.answers"));
document.addEventListener("input", ({ target }) => target.form?.method === "post" && editedForms.add(target.form));

let isRefreshDue = false;
function refresh() {
  if (isRefreshDue) return;
  isRefreshDue = true;
  // The wait gathers a burst into one request, and spreads out those of many readers.
  setTimeout(inTurn, 100 + Math.random() * 600, async () => {
    isRefreshDue = false;
    const response = await fetch(address).catch(() => null);
    // The page may still show what its reader has lost, so a failure is not the end of it.
    if (!response || response.status >= 500) setTimeout(refresh, 3e3);
    else if (isThisPage(response)) cameFrom || swapParts(await response.text());
    // The sign-in has ended. What was typed is kept when its form is sent.
    else if (response.redirected && editedForms.size) emptyAllButEdits();
    else reload();
  });
}

function emptyAllButEdits() {
  if ($("ended")) return;
  if (reloads) $("content").replaceChildren(...editedForms);
  else for (const part of all("[data-part]")) part.replaceChildren();
  const notice = { id: "ended", className: "flash warn", role: "alert", textContent: words.ended };
  $("content").prepend(Object.assign(document.createElement("p"), notice));
  forgetTitle();
}

const forgetTitle = () => (document.title = document.querySelector(".brand").textContent);

// Keeps what was typed. It is also for a page of forms, whose parts cannot be swapped under its user's hands.
function reload() {
  // Loading now would cut a slow answer off.
  if (Date.now() < answerDue) {
    $("content").hidden = true;
    forgetTitle();
    return setTimeout(reload, answerDue - Date.now());
  }
  const goBack = document.querySelector("form.answers [name=go_back]");
  if (goBack) return goBack.click();
  document.dispatchEvent(new Event("reloading"));
  if (cameFrom) location.replace(address);
  else location.reload();
}

// A browser has few connections for each site, so a hidden tab gives its stream up.
let stream;
function listen() {
  stream?.close();
  const { stream: streamUrl, hears = "update retract read" } = document.querySelector("[data-stream]")?.dataset ?? {};
  if (!streamUrl || document.hidden) return;
  const source = (stream = new EventSource(streamUrl));
  for (const name of reloads ? ["end"] : [...hears.split(" "), "correct", "access", "end"]) source.addEventListener(name, refresh);
  if (reloads) source.addEventListener("access", reload);
  // What was last said may name something that the reader has lost.
  source.addEventListener("access", () => {
    $("announcement").textContent = "";
    $("outcome")?.replaceChildren(words.done);
  });
  source.onerror = () => {
    if (source.readyState !== EventSource.CLOSED) return;
    // A browser gives up after any refusal, be it the end of access or a proxy's 502.
    refresh();
    pauseStream(15e3);
  };
}

function pauseStream(length) {
  const paused = stream;
  paused?.close();
  setTimeout(() => stream === paused && listen(), length);
}

for (const kind of ["click", "auxclick"]) {
  document.addEventListener(kind, ({ target, button }) => {
    const markRead = button < 2 && target.closest(".unread h3 a")?.closest("li").querySelector("[name=opened]");
    if (markRead) post(markRead.form, markRead, { keepalive: true }).then(refresh, () => {});
    for (const menu of all(".menu[open]")) menu.open = menu.contains(target);
  });
}
document.addEventListener("keydown", ({ key }) => {
  for (const menu of key === "Escape" ? all(".menu[open]") : []) {
    menu.open = false;
    menu.firstElementChild.focus();
  }
});

for (const button of all("[data-copy]")) {
  const input = $(button.dataset.copy);
  input.onfocus = () => input.select();
  // There is no clipboard for a page served over plain HTTP.
  button.hidden = !navigator.clipboard;
  button.onclick = async () => {
    await navigator.clipboard.writeText(input.value);
    button.textContent = words.copied;
  };
}

const tickAll = $("tick-all");
if (tickAll) {
  const ticks = all("td.tick input");
  tickAll.hidden = false;
  tickAll.closest("table").addEventListener("change", ({ target }) => {
    if (target === tickAll) for (const tick of ticks) tick.checked = tickAll.checked;
    tickAll.checked = ticks.every((tick) => tick.checked);
  });
}

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone, offer = $("device-zone");
if (offer && zone !== $("timezone").value) {
  offer.textContent = filled(words.zone, zone);
  offer.hidden = false;
  offer.onclick = () => {
    $("timezone").value = zone;
    offer.hidden = true;
    $("timezone").focus();
  };
}

document.addEventListener("visibilitychange", () => {
  listen();
  if (stream && !document.hidden) refresh();
});
listen();
showTimes();
setInterval(showTimes, 30e3);
