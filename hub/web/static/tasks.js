// The console works without this. It only adds the box that ticks every task.
const all = document.getElementById("tick-all");
if (all) {
  const boxes = [...document.querySelectorAll("[form=bulk]")];
  all.hidden = false;
  all.addEventListener("change", () => boxes.forEach((box) => (box.checked = all.checked)));
  for (const box of boxes) box.addEventListener("change", () => (all.checked = boxes.every((each) => each.checked)));
}
