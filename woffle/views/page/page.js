// The page's state, and what changes it.

const edits = [];
let tree = grow(edits);
let current = tree.root; // the group that the panel describes
let matches = null; // the texts that the search found
let downloaded = "[]"; // the edits that the last sheet held

/** The group whose parts are drawn: the current one, or else the nearest above it that splits. */
const inView = () => lineage(current).findLast((group) => parts(group).length) ?? tree.root;

function drawTrail() {
  const crumbs = lineage(current).map((group) => {
    const title = group === tree.root ? "" : `Tier ${group.tier}`;
    const label = isRepeat(group) ? title : group.label;
    return element("button", { className: "name", title, onclick: () => open(group) }, label);
  });
  crumbs.at(-1).setAttribute("aria-current", "true");
  const trail = crumbs.flatMap((crumb) => [element("span", { ariaHidden: "true" }, "›"), crumb]);
  byId("trail").replaceChildren(...trail.slice(1));
}

function drawCharts(focus = icicle.contains(document.activeElement)) {
  const entry = drawIcicle(inView(), current, open);
  if (focus) entry?.focus();
  drawMap(inView(), current, matches);
}

function open(group, focus = true) {
  current = group;
  drawTrail();
  drawDetails(tree, current, edit);
  drawCharts(focus);
}

/** Go up to the next view, with the focus on the group that was left. */
function goBack() {
  const path = lineage(current);
  open(path.findLast((group) => group.size > current.size) ?? tree.root);
  cells.get(path.find((group) => cells.has(group)))?.focus();
}

function regrow(index, message) {
  tree = grow(edits);
  open(heir(tree.groups[index]));
  byId("undo").disabled = !edits.length;
  byId("status").textContent =
    `${message} The review sheet holds ${counted(edits.length, "edit")}.`;
}

function edit(change, message) {
  edits.push(change);
  regrow(change.index, message);
}

function undo() {
  if (edits.length) regrow(edits.pop().index, "Undone.");
}

function find() {
  matches = drawResults(tree, open);
  drawMap(inView(), current, matches);
}

document.onkeydown = (event) => {
  if (editor.open) return;
  const typing = event.target === search;
  if (event.key === "Escape" && search.parentNode.contains(event.target)) {
    search.value = "";
    find();
    drawCharts(true);
  } else if (event.key === "Escape") goBack();
  else if (event.key === "/" && !typing) search.focus();
  else if (event.key === "z" && (event.ctrlKey || event.metaKey) && !typing) undo();
  else return;
  event.preventDefault();
};
search.oninput = search.onfocus = find;
byId("undo").onclick = undo;
byId("download").disabled = !tree.groups.length;
byId("download").onclick = () => {
  downloadSheet(tree);
  downloaded = JSON.stringify(edits);
};
window.onbeforeunload = (event) => {
  if (edits.length && JSON.stringify(edits) !== downloaded) event.preventDefault();
};
window.onresize = matchMedia("(prefers-color-scheme: dark)").onchange = () => drawCharts();

byId("headline").textContent = data.headline;
byId("caveats").textContent = data.caveats.join(" ");
watchMap(open);
open(current, false);
