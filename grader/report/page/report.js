"use strict";
// The page is complete without this script, which adds sorting, filtering, stepping and copying.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const candidateOf = (row) => document.getElementById(row.dataset.candidate);
const filter = document.querySelector(".filter");
const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(head) {
  const table = head.closest("table");
  const reversed = { ascending: "descending", descending: "ascending" };
  const order = reversed[head.getAttribute("aria-sort")] ?? head.dataset.first ?? "ascending";
  for (const other of all("[aria-sort]", table)) other.removeAttribute("aria-sort");
  head.setAttribute("aria-sort", order);

  const column = head.cellIndex;
  const sign = order === "ascending" ? 1 : -1;
  const keyOf = (row) => (column === 0 ? row.cells[0].textContent : row.cells[column]?.dataset.rank);
  // A submission that was not judged has no key, and stays last either way.
  const rows = [...table.tBodies[0].rows].sort((a, b) => {
    const [x, y] = [keyOf(a), keyOf(b)];
    if (x === undefined || y === undefined) return (x === undefined) - (y === undefined);
    return sign * collator.compare(x, y);
  });
  table.tBodies[0].append(...rows);
  table.closest(".kata").querySelector(".candidates").append(...rows.map(candidateOf));
}

// The box has autocomplete off, or Back would put old text in it and tell nobody.
function applyFilter() {
  const wanted = filter.value.trim().toLowerCase();
  const rows = all(".matrix tbody tr");
  for (const row of rows) {
    const [name, verdict] = [...row.cells].map((cell) => cell.textContent.toLowerCase());
    row.hidden = candidateOf(row).hidden = !name.includes(wanted) && verdict !== wanted;
  }
  const shown = rows.filter((row) => !row.hidden).length;
  document.querySelector(".shown").textContent = wanted ? `${shown} of ${rows.length} shown` : "";
}

function startStepper(chart) {
  const stepper = chart.querySelector(".stepper");
  if (!stepper) return;
  const steps = all(".steps > li", chart);
  const slider = stepper.querySelector("input");
  const buttons = all("[data-move]", stepper);
  const show = (index) => {
    index = Math.max(0, Math.min(index, steps.length - 1));
    const step = steps[index];
    slider.value = index + 1;
    stepper.querySelector(".position").textContent = `step ${index + 1} of ${steps.length}`;
    const now = stepper.querySelector(".now");
    now.replaceChildren(...step.cloneNode(true).childNodes);
    now.classList.toggle("at-fault", step.classList.contains("at-fault"));
    for (const cursor of all(".cursor", chart)) {
      cursor.setAttribute("x1", step.dataset.x);
      cursor.setAttribute("x2", step.dataset.x);
    }
    // A disabled button would drop the keyboard's focus.
    for (const button of buttons) button.setAttribute("aria-disabled", !steps[index + Number(button.dataset.move)]);
  };
  slider.addEventListener("input", () => show(slider.value - 1));
  for (const button of buttons) {
    button.addEventListener("click", () => show(slider.value - 1 + Number(button.dataset.move)));
  }
  stepper.hidden = false;
  show(Number(chart.dataset.start));
}

function startCopyButton(button) {
  const command = button.previousElementSibling;
  button.hidden = false;
  button.addEventListener("blur", () => (button.textContent = "Copy"));
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(command.textContent);
      button.textContent = "Copied";
    } catch {
      // A page that is served without TLS has no clipboard.
      getSelection().selectAllChildren(command);
      button.textContent = "Selected: now copy it";
    }
  });
}

function targetOf(hash) {
  try {
    return document.getElementById(decodeURIComponent(hash.slice(1)));
  } catch {
    return null; // the link was cut short within an escape
  }
}

// Shows what a link leads to, even if it is closed or filtered out, and takes the focus along.
function reveal(hash) {
  const target = targetOf(hash);
  if (!target) return;
  // What was open is closed after a reload, so the browser's own memory of the position would be wrong.
  history.scrollRestoration = "manual";
  if (filter && target.closest("[hidden]")) {
    filter.value = "";
    applyFilter();
  }
  const candidate = target.closest(".candidate");
  if (candidate) candidate.open = true;
  target.scrollIntoView();
  const focus = target.matches(".candidate, tr") ? target.querySelector("summary, a") : target;
  focus.focus({ preventScroll: true });
}

for (const head of all(".matrix thead th")) head.addEventListener("click", () => sortBy(head));
all(".chart").forEach(startStepper);
all(".copy").forEach(startCopyButton);

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  // Following the link moves the focus too, so this has to come after it.
  if (link) setTimeout(reveal, 0, link.hash);
});
addEventListener("hashchange", () => reveal(location.hash));

const tools = document.querySelector(".tools");
if (tools) {
  tools.hidden = false;
  filter.addEventListener("input", applyFilter);
  const toggle = document.querySelector(".toggle-all");
  toggle.addEventListener("click", () => {
    const open = toggle.textContent === "Open all";
    for (const candidate of all(".candidate")) candidate.open = open;
    toggle.textContent = open ? "Close all" : "Open all";
  });
}

reveal(location.hash);

let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = all(".candidate:not([open])");
  for (const candidate of openedForPrint) candidate.open = true;
});
addEventListener("afterprint", () => {
  for (const candidate of openedForPrint) candidate.open = false;
});
