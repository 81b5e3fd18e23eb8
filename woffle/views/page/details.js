// The panel about one group: its name, what can be done to it, its parts and its texts.

const FIRST_PARTS = 5; // that are listed at first
const FIRST_TEXTS = 12;

/** The orders in which a group's texts can be listed. */
const ORDERS = {
  Typical: (tree, group) => membersOf(group),
  Doubtful: (tree, group) => {
    const stake = (text) => weights[text] * (1 - scoreOf(tree, text));
    return textsOf(group).sort((a, b) => stake(b) - stake(a) || commonestFirst(a, b));
  },
  Commonest: (tree, group) => textsOf(group).sort(commonestFirst),
};
let order = "Typical";

function textPanel(tree, group) {
  const panel = element("div", { id: "members" });
  const names = Object.keys(ORDERS).slice(group === tree.root ? 1 : 0);
  function list(chosen) {
    const tabs = names.map((name) => {
      const onclick = () => list((order = name)).focus();
      return element("button", { onclick, ariaPressed: String(name === chosen) }, name);
    });
    const lineOf = (text) => textLine(tree, text, whereIs(tree, text, group));
    const [title, lines] = selectable("Texts", ORDERS[chosen](tree, group), lineOf, FIRST_TEXTS);
    panel.replaceChildren(title, element("div", { className: "tabs" }, ...tabs), lines);
    return tabs[names.indexOf(chosen)];
  }
  if (group.size) list(names.includes(order) ? order : names[0]);
  return panel;
}

function partPanel(group, title, first) {
  const lineOf = (part) => groupLine(part, part.size > 1 ? typicalOf(part).join(" · ") : "");
  const listed = group.tier > depth ? group.children : parts(group);
  return element("div", { id: "parts" }, ...selectable(title, listed, lineOf, first));
}

function overview(tree) {
  const unmatched = [...texts.keys()].filter((text) => !tree.homes[text]).sort(commonestFirst);
  const advice = "Open a group to rename, merge or split it. Tick texts or groups to move them.";
  return [
    ...[...data.caveats, tree.live.length ? advice : "There are no texts to show."].map(paragraph),
    ...selectable("In no group", unmatched, (text) => textLine(tree, text, ""), FIRST_PARTS),
    textPanel(tree, tree.root),
    partPanel(tree.root, "Broadest groups", 2 * FIRST_TEXTS),
  ];
}

function review(tree, group) {
  const button = (text, onclick, disabled) => element("button", { onclick, disabled }, text);
  const actions = [
    button("Rename", () => askName(tree, group)),
    button("Merge…", () => askMerge(tree, group)),
    button("Move…", () => askMove(tree, [group], [])),
    button(
      "Split",
      () => decide([editOf(about(group), "split", { label: "yes" })]),
      !parts(group)[0],
    ),
  ];
  const merged = tree.groups.filter((other) => other.into && heir(other) === group);
  const names = merged.map((other) => `“${other.label}”`).join(", ");
  const reason = reasonFor(group) + (names && ` It has taken in ${names}.`);
  return [
    element("div", { className: "actions" }, ...actions),
    heading("Why this name"),
    Object.assign(paragraph(reason), { id: "reason" }),
    partPanel(group, "Parts", FIRST_PARTS),
    textPanel(tree, group),
  ];
}

function spotPanel(tree, text) {
  const move = element("button", { className: "link" }, "Move…");
  move.onclick = () => askMove(tree, [], [text]);
  const title = element("div", { className: "title" }, heading("This text"), move);
  return element("div", { id: "spot" }, title, textLine(tree, text));
}

/** Describe a group, below the text at the `spot` that led to it, if one did. */
function drawDetails(tree, group, spot) {
  const isRoot = group === tree.root;
  const sizes = [counted(group.rows, "row"), counted(group.size, "distinct text")];
  if (!isRoot) sizes.push(`${figure(Math.round((1000 * group.rows) / tree.root.rows) / 10 || 0)}%`);
  byId("details").replaceChildren(
    ...(spot === null ? [] : [spotPanel(tree, spot)]),
    heading(isRoot ? "Overview" : `Tier ${group.tier} group`),
    element("h3", {}, element("bdi", {}, titleOf(group))),
    element("small", {}, sizes.join(" · ")),
    ...(isRoot ? overview(tree) : review(tree, group)),
  );
}
