// The panel about one group, and the dialogs that rename and merge it.

const ENDS = 6; // texts listed at each end of a group
const PAGE = 200; // texts that are added to the full list at a time
const SAMPLED = 12; // groups in the overview
const TARGETS = 50; // groups that are offered for a merge

function memberList(members, group) {
  const items = members.map((text) => {
    const likeness = Math.max(0, typicality[group.tier - 1][text]) / 1000;
    const bar = element("span", { className: "bar", title: `Typicality ${likeness.toFixed(2)}` });
    const rows = element("small", {}, weights[text] === 1 ? "" : `×${figure(weights[text])}`);
    return element(
      "li",
      {},
      element("bdi", {}, texts[text]),
      rows,
      styled(bar, { "--share": `${100 * likeness}%` }),
    );
  });
  return element("ul", {}, ...items);
}

/** List both ends of a group, with a button that lengthens the first list towards the second. */
function memberPanel(group) {
  const members = membersOf(group);
  const panel = element("div");
  function list(count) {
    const least = members.length > ENDS ? Math.min(ENDS, Math.floor(members.length / 2)) : 0;
    const middle = members.length - least;
    panel.replaceChildren(
      heading(least ? "Most typical" : "Texts"),
      memberList(members.slice(0, Math.min(count, middle)), group),
    );
    if (count < middle) {
      const onclick = () => {
        list(count + PAGE);
        Object.assign(panel.querySelectorAll("li")[count], { tabIndex: -1 }).focus();
      };
      panel.append(
        element("button", { onclick }, `Show ${figure(Math.min(PAGE, middle - count))} more`),
      );
    }
    if (least)
      panel.append(heading("Least typical"), memberList(members.slice(middle).reverse(), group));
  }
  list(ENDS);
  return panel;
}

function overview(root) {
  if (!root.size) return [element("p", {}, "There are no texts to show.")];
  return [
    heading("Typical texts"),
    element(
      "dl",
      {},
      ...root.children
        .slice(0, SAMPLED)
        .flatMap((group) => [
          element("dt", {}, element("bdi", {}, group.label)),
          element("dd", { className: "name" }, typicalOf(group).join(" · ")),
        ]),
    ),
    heading("Review"),
    element("p", {}, "Open a group to rename or merge it. To keep your edits, download the sheet."),
  ];
}

function review(tree, group, edit) {
  const button = (text, dialog) =>
    element("button", { onclick: () => dialog(tree, group, edit) }, text);
  const merged = tree.groups.filter((other) => other.into && heir(other) === group);
  const names = merged.map((other) => `“${other.label}”`).join(", ");
  return [
    element(
      "div",
      { className: "actions" },
      button("Rename", askName),
      button("Merge into…", askTarget),
    ),
    heading("Why this name"),
    element("p", {}, reasonFor(group), names && ` Since then it has taken in ${names}.`),
    memberPanel(group),
  ];
}

function drawDetails(tree, group, edit) {
  const isRoot = group === tree.root;
  const sizes = [counted(group.rows, "row"), counted(group.size, "distinct text")];
  if (!isRoot) sizes.push(`${figure(Math.round((1000 * group.rows) / tree.root.rows) / 10 || 0)}%`);
  byId("details").replaceChildren(
    heading(isRoot ? "Overview" : `Tier ${group.tier} group`),
    element("h3", {}, element("bdi", {}, group.label)),
    element("small", {}, sizes.join(" · ")),
    ...(isRoot ? overview(group) : review(tree, group, edit)),
  );
  byId("details").scrollTop = 0;
}

const [editor, answer, targets] = ["editor", "answer", "targets"].map(byId);
const labelKey = (label) => label.normalize().toUpperCase().toLowerCase();
const peersOf = (tree, group) =>
  tree.groups.filter((g) => g.tier === group.tier && g !== group && isLive(g));

/** Open the dialog. `submit` gives what is wrong with the answer, if anything is. */
function ask({ question, verb = "", value = "", placeholder = "", oninput = () => {}, submit }) {
  byId("question").textContent = question;
  byId("problem").textContent = "";
  Object.assign(byId("confirm"), { textContent: verb, hidden: !verb });
  Object.assign(answer, { value, placeholder, oninput });
  answer.form.onsubmit = (event) => {
    event.preventDefault();
    byId("problem").textContent = submit() ?? "";
  };
  targets.replaceChildren();
  oninput();
  editor.showModal();
  answer.select();
}

function askName(tree, group, edit) {
  function submit() {
    const label = answer.value.trim().replace(/\s+/g, " ");
    const rival = peersOf(tree, group).find((peer) => labelKey(peer.label) === labelKey(label));
    if (!label) return "Type a name.";
    if (rival)
      return `Tier ${group.tier} already has “${rival.label}”. Choose another name, or merge the two.`;
    editor.close();
    if (label !== group.label)
      edit({ index: group.index, label }, `Renamed “${group.label}” to “${label}”.`);
  }
  ask({ question: `Rename “${group.label}”`, verb: "Rename", value: group.label, submit });
}

function askTarget(tree, group, edit) {
  const isSibling = (peer) => peer.parent === group.parent;
  const peers = peersOf(tree, group).sort(
    (a, b) => isSibling(b) - isSibling(a) || largestFirst(a, b),
  );
  const offer = (peer) =>
    choice(peer.label, `${counted(peer.rows, "row")} in ${peer.parent.label}`, () => {
      editor.close();
      edit(
        { index: group.index, into: peer.index },
        `Merged “${group.label}” into “${peer.label}”.`,
      );
    });
  ask({
    question: `Merge “${group.label}” into…`,
    placeholder: `Find a group in tier ${group.tier}`,
    oninput() {
      const found = matchingGroups(peers, answer.value).slice(0, TARGETS);
      targets.replaceChildren(
        ...(found.length
          ? found.map(offer)
          : [element("p", {}, "No other group of this tier matches.")]),
      );
    },
    submit: () => targets.querySelector("button")?.click(),
  });
}

byId("cancel").onclick = () => editor.close();
linkArrows(answer, targets);
