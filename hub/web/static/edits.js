// Sending one form loads the page anew, which would empty its other forms. The tab keeps their edits meanwhile.
// It also keeps those of the form that was sent, for going back from the browser's own error page.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const EDITS = "starfeed-edits", TEXTS = "starfeed-texts";
const words = JSON.parse(document.body.dataset.words);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
// The hidden fields tell apart forms with one address, and hold the sign-in's token, so no one else gets the edits.
const hiddenIn = (form) => all("[type=hidden]:not([name=once], [name=back], [name=counted], [name*=shown])", form);
const keyOf = (form) => [form.getAttribute("action"), ...hiddenIn(form).map((field) => field.value)].join(" ");
const controlsIn = (form) => all(":is(input, select, textarea)[name]:not([type=hidden], [type=password])", form);
const isBox = (control) => ["checkbox", "radio"].includes(control.type);
const nameOf = (control) => (isBox(control) ? `${control.name}=${control.value}` : control.name);
const stateOf = (control) => (isBox(control) ? "checked" : "value");

// A form that the hub has filled in again holds edits from the start.
const edited = new Set(all("[data-refilled]").flatMap(controlsIn));
document.addEventListener("input", ({ target }) => edited.add(target));

function keepEdits(sent) {
  const edits = {};
  for (const form of all("form[method=post]")) {
    const values = controlsIn(form).filter((each) => edited.has(each)).map((each) => [nameOf(each), each[stateOf(each)]]);
    if (!values.length) continue;
    edits[keyOf(form)] = { values: Object.fromEntries(values), shown: form.elements.shown?.value, wasSent: form === sent };
  }
  sessionStorage.setItem(EDITS, JSON.stringify(edits));
}
document.addEventListener("submit", ({ target }) => target.matches("[data-in-place], .answers") || keepEdits(target));
document.addEventListener("reloading", () => {
  keepEdits();
  const typed = all("textarea").filter((area) => edited.has(area) && area.value.trim());
  const texts = typed.map((area) => [words.notSaved.replace("%(label)s", () => area.labels[0].textContent), area.value]);
  const shownForCopying = all(".unsaved textarea").map((area) => [area.labels[0].textContent, area.value]);
  sessionStorage.setItem(TEXTS, JSON.stringify([...texts, ...shownForCopying]));
});

function restoreEdits() {
  const edits = JSON.parse(sessionStorage.getItem(EDITS) ?? "{}");
  const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  sessionStorage.removeItem(EDITS);
  for (const form of all("form[method=post]")) {
    const { values = {}, shown, wasSent } = edits[keyOf(form)] ?? {};
    const changed = controlsIn(form).filter((each) => nameOf(each) in values && each[stateOf(each)] !== values[nameOf(each)]);
    if (!changed.length || (wasSent && !cameBack)) continue;
    for (const control of changed) {
      control[stateOf(control)] = values[nameOf(control)];
      control.closest("details")?.setAttribute("open", "");
      control.dispatchEvent(new Event("input", { bubbles: true }));
    }
    if (shown) form.elements.shown.value = shown;
    form.prepend(element("p", { className: "flash warn unsaved", textContent: words.unsaved }));
  }
}

// Text whose field is gone, as when someone else has decided the task, is shown for copying.
function showLostTexts() {
  const texts = JSON.parse(sessionStorage.getItem(TEXTS) ?? "[]");
  sessionStorage.removeItem(TEXTS);
  for (const [index, [textContent, value]] of texts.entries()) {
    if (all("textarea").some((area) => area.value === value)) continue;
    const id = `unsaved-${index}`, box = element("div", { className: "card field unsaved" });
    box.append(element("label", { htmlFor: id, textContent }), element("textarea", { id, value, rows: 4, dir: "auto", readOnly: true }));
    document.getElementById("content").append(box);
  }
}

// A question or an error may stand between the page and its return.
if (!document.querySelector("form.answers")) restoreEdits();
showLostTexts();
