// The page's state, and what changes it.

restore();
let tree = grow(journal.edits);
let current = tree.root; // the group that the panel describes
let spot = null; // the text that was clicked
let matches = null; // the texts that the search found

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
  const entry = drawIcicle(inView(), current);
  if (focus) entry?.focus({ preventScroll: entry.offsetTop < icicle.clientHeight });
  drawMap(inView(), current, matches, spot);
}

/** Show the first of some groups, given by their indexes, that the tree still has. */
function show(path, text, focus) {
  const groups = path.map((index) => heir(tree.groups[index]));
  [current, spot] = [groups.findLast((group) => group && isLive(group)) ?? tree.root, text];
  results.hidden = true;
  drawTrail();
  drawDetails(tree, current, spot);
  drawCharts(focus);
}

const pathOf = (group) => lineage(group).map((above) => above.index);

/** Go to a group, so that the browser's Back button returns. */
function open(group, text = null) {
  history[group === current ? "replaceState" : "pushState"]({ path: pathOf(group), text }, "");
  show(pathOf(group), text, true);
  byId("details").scrollTop = 0;
}

const openText = (text) => open(heir(tree.homes[text]) ?? tree.root, text);
const showState = (focus) => show(history.state?.path ?? [], history.state?.text ?? null, focus);

/** Go up to the next view, with the focus on the group that was left. */
function goUp() {
  const path = lineage(current);
  open(path.findLast((group) => group.size > current.size) ?? tree.root);
  cells.get(path.find((group) => cells.has(group)))?.focus();
}

function say(...message) {
  const { edits, sent, withdrawn } = journal;
  byId("status").replaceChildren(...message);
  byId("headline").textContent = headlineOf(tree);
  byId("edits").textContent = counted(edits.length, "edit");
  byId("edits").disabled = !edits.length;
  byId("undo").disabled = !edits.length && !past.length;
  byId("redo").disabled = !future.length;
  byId("download").disabled = !edits.length && !sent.length && !withdrawn.length;
}

function regrow(message) {
  const path = pathOf(current);
  tree = grow(journal.edits);
  matches = null;
  clearSelection();
  show(path, spot, !editor.open);
  say(message, isStored ? "" : " This browser is not keeping edits: download them before you go.");
}

/** Make some edits, as one step. */
function decide(edits) {
  editor.close();
  if (!edits.length) return;
  const all = edits[1] ? journal.edits.concat(edits) : netOf(journal.edits, edits[0]);
  const { problem } = tried(all);
  if (problem) return say(`Nothing was changed. ${problem}`);
  record(all);
  regrow(`${summaryOf(edits.at(-1))}${edits[1] ? `, and ${figure(edits.length - 1)} more` : ""}.`);
}

function find() {
  matches = drawResults(tree);
  drawMap(inView(), current, matches, spot);
}

function download() {
  const command = `woffle review ${data.codebook} --edits ${downloadSheet()}`;
  say("Downloaded. To apply it, run ", element("code", {}, command));
}

async function load({ target }) {
  const problem = loadSheet(await target.files[0].text());
  target.value = "";
  if (problem) say(problem);
  else regrow("Loaded.");
}

const buttons = {
  undo: () => (travel(past, future), regrow("Undone.")),
  redo: () => (travel(future, past), regrow("Redone.")),
  edits: listEdits,
  load: () => byId("file").click(),
  download,
  move: () =>
    askMove(
      tree,
      [...selected.groups].map((n) => tree.groups[n]),
      [...selected.texts],
    ),
  clear: clearSelection,
};
for (const [id, onclick] of Object.entries(buttons)) byId(id).onclick = onclick;

document.onkeydown = (event) => {
  if (editor.open) return;
  const key = (event.ctrlKey || event.metaKey ? "^" : "") + event.key.toLowerCase();
  if (key === "escape" && search.parentNode.contains(event.target)) {
    search.value = "";
    find();
    drawCharts(true);
  } else if (event.target === search) return;
  else if (key === "escape") goUp();
  else if (key === "/") (search.focus(), search.select());
  else if (key === "^z") byId(event.shiftKey ? "redo" : "undo").click();
  else if (key === "^y") byId("redo").click();
  else if (key.startsWith("arrow") && !event.altKey && event.target === document.body)
    drawCharts(true);
  else return;
  event.preventDefault();
};
search.oninput = search.onfocus = find;
byId("file").onchange = load;
window.onpopstate = () => showState(true);
window.onstorage = ({ key }) => {
  if (key !== STORE) return;
  restore();
  past.length = future.length = 0;
  regrow("Edited in another tab.");
};
window.onbeforeunload = (event) => {
  if (!isStored && !isSent()) event.preventDefault();
};
window.onresize = matchMedia("(prefers-color-scheme: dark)").onchange = () => drawCharts();

watchMap();
showState(false);
say(journal.edits.length ? "Your earlier edits have been kept." : "");
