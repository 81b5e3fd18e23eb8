// Lists of texts and of groups, from which any can be selected to be moved.

const PAGE = 200; // lines that are added to a list at a time

const selected = { texts: new Set(), groups: new Set() }; // by their positions
const kindOf = (item) => (typeof item === "number" ? "texts" : "groups");
const isSelected = (item) => selected[kindOf(item)].has(item.index ?? item);

/** Select some texts or groups, or clear them, wherever they are shown. */
function select(items, isOn) {
  for (const item of items) selected[kindOf(item)][isOn ? "add" : "delete"](item.index ?? item);
  for (const box of document.querySelectorAll(".line input")) box.checked = isSelected(box.item);
  for (const [group, cell] of cells) cell.classList.toggle("selected", isSelected(group));
  const sizes = [counted(selected.texts.size, "text"), counted(selected.groups.size, "group")];
  const said = sizes.filter((size) => !size.startsWith("0")).join(" and ");
  byId("selection").hidden = !said;
  byId("selected").textContent = `${said} selected`;
}

function clearSelection() {
  for (const chosen of Object.values(selected)) chosen.clear();
  select([]);
}

function line(item, name, note, onclick, ...rest) {
  const box = element("input", { type: "checkbox", item, ariaLabel: `Select ${name}` });
  Object.assign(box, { checked: isSelected(item), onchange: () => select([item], box.checked) });
  const words = [element("bdi", {}, name), element("small", { className: "name" }, note)];
  return element(
    "div",
    { className: "line" },
    box,
    element("button", { onclick }, ...words),
    ...rest,
  );
}

const rowCount = (rows) => element("small", { className: "rows", title: "Rows" }, figure(rows));

function textLine(tree, text, note = whereIs(tree, text)) {
  const score = scoreOf(tree, text);
  const bar = element("small", { className: "score", title: "Score" }, score.toFixed(2));
  styled(bar, { "--share": `${100 * score}%` });
  return line(text, texts[text], note, () => openText(text), rowCount(weights[text]), bar);
}

const groupLine = (group, note) =>
  line(group, titleOf(group), note, () => open(group), rowCount(group.rows));

/** List the first few of some items, with a button that adds more. */
function paged(items, lineOf, first = PAGE) {
  const [list, more] = [element("div"), element("button", { type: "button", className: "more" })];
  function add(count) {
    const start = list.children.length;
    list.append(...items.slice(start, start + count).map(lineOf));
    const left = items.length - list.children.length;
    Object.assign(more, { hidden: !left, textContent: `Show more (${figure(left)} left)` });
    return list.children[start];
  }
  more.onclick = () => {
    const added = add(PAGE);
    (added.querySelector("button") ?? added).focus();
  };
  add(first);
  return element("div", {}, list, more);
}

/** Give a list a heading, with a button that selects all of it. */
function selectable(title, items, lineOf, first) {
  if (!items.length) return [];
  const onclick = () => select(items, !items.every(isSelected));
  const all = element("button", { className: "link", onclick }, "Select all");
  return [element("div", { className: "title" }, heading(title), all), paged(items, lineOf, first)];
}
