// The console works without this. It adds the box that ticks every row, and "/" to reach the search box.
const master = document.getElementById("tick-all");
if (master) {
  const ticks = [...document.querySelectorAll("[name^='ticked.']")];
  master.hidden = false;
  master.closest("table").addEventListener("change", ({ target }) => {
    if (target === master) for (const tick of ticks) tick.checked = master.checked;
    master.checked = ticks.every((tick) => tick.checked);
  });
}

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  document.querySelector(".find input").select();
});
