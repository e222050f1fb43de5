// The editor of a table. Gradio gives it `element`, `props`, `trigger` and `watch`; props.value holds the rows.
const FIRST_ROW = 2; // as in a spreadsheet, below the header
const PAUSE_MS = 300;
const UNDO_STEPS = 50;

const copyOf = (name) => element.querySelector(`template.${name}`).content.firstElementChild.cloneNode(true);
const editor = copyOf("frame");
const [list, filter, undo] = [".rows", "input", "[data-action=undo]"].map((part) => editor.querySelector(part));
element.after(editor); // Gradio redraws what is inside `element` whenever the value changes

let rows = JSON.parse(JSON.stringify(props.value ?? []));
let published = JSON.stringify(rows);
let timer;
const earlier = [];

function remember(text) {
  earlier.push(text);
  earlier.splice(0, earlier.length - UNDO_STEPS);
}

function publish(undoable = true) {
  clearTimeout(timer);
  const text = JSON.stringify(rows);
  if (text === published) return;
  if (undoable) remember(published);
  undo.disabled = !earlier.length;
  published = text;
  props.value = JSON.parse(text);
  setTimeout(() => trigger("input"));
}

function label(item, row) {
  const [source, result] = [row.input ?? row.text ?? "", row.output ?? row.sign ?? ""];
  item.querySelector("b").textContent = row.name ?? "";
  item.querySelector("code").textContent = result ? `${source} → ${result}` : source;
  item.classList.toggle("heading", Boolean(row.name) && !source && !result);
}

function unfold(item) {
  if (item.querySelector(".fields")) return;
  item.append(copyOf("fields"));
  for (const field of item.querySelectorAll("textarea")) field.value = rows[item.dataset.index][field.name] ?? "";
}

function applyFilter() {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const item of list.children) {
    const text = Object.values(rows[item.dataset.index]).join(" ").toLowerCase();
    item.hidden = !words.every((word) => text.includes(word));
  }
  const shown = list.querySelectorAll("details:not([hidden])").length;
  editor.querySelector("output").textContent = shown < rows.length ? `${shown} / ${rows.length}` : shown;
  editor.classList.toggle("empty", !rows.length);
}

function draw() {
  const scrolled = list.scrollTop;
  const items = rows.map((row, index) => {
    const item = copyOf("row");
    item.name = editor.dataset.table; // one row is open at a time
    item.dataset.index = index;
    item.querySelector(".number").textContent = index + FIRST_ROW;
    label(item, row);
    return item;
  });
  list.replaceChildren(...items);
  applyFilter();
  list.scrollTop = scrolled;
}

function open(index, focus = "textarea") {
  const item = list.children[index];
  if (!item) return;
  if (item.hidden) {
    filter.value = "";
    applyFilter();
  }
  unfold(item);
  item.open = true;
  item.querySelector(focus).focus({ preventScroll: true });
  item.scrollIntoView({ block: "nearest" });
}

function move(from, to) {
  if (to < 0 || to >= rows.length) return from;
  rows.splice(to, 0, ...rows.splice(from, 1));
  return to;
}

// Each changes `rows`, and gives the index of the row to open, if any.
const actions = {
  append: () => rows.push({}) - 1,
  add_below: (index) => (rows.splice(index + 1, 0, {}), index + 1),
  move_up: (index) => move(index, index - 1),
  move_down: (index) => move(index, index + 1),
  delete_row: (index) => void rows.splice(index, 1),
  undo: () => void (rows = JSON.parse(earlier.pop())),
};

editor.addEventListener("click", ({ target }) => {
  const action = target.closest("[data-action]")?.dataset.action;
  if (!action) return;
  publish();
  const index = actions[action](Number(target.closest("details")?.dataset.index));
  publish(action !== "undo");
  draw();
  if (index !== undefined) open(index, action.startsWith("move") ? `[data-action=${action}]` : undefined);
  else if (action === "delete_row") undo.focus({ preventScroll: true });
});

list.addEventListener("input", ({ target }) => {
  const item = target.closest("details");
  const row = rows[item.dataset.index];
  row[target.name] = target.value.replace(/\s+/g, " ");
  label(item, row);
  clearTimeout(timer);
  timer = setTimeout(publish, PAUSE_MS);
});
list.addEventListener("focusout", () => publish());
list.addEventListener("toggle", ({ target }) => target.open && unfold(target), true);
filter.addEventListener("input", applyFilter);
window.addEventListener("beforeunload", (event) => earlier.length && event.preventDefault());
editor.addEventListener("goto", ({ detail }) => open(detail - FIRST_ROW));

// An upload, or a built-in table.
watch("value", () => {
  const text = JSON.stringify(props.value);
  if (text === published) return;
  rows = JSON.parse(text);
  filter.value = "";
  publish();
  draw();
});

draw();
