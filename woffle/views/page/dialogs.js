// The dialogs that rename, merge and move, and the one that lists the edits.

const [editor, answer, targets] = ["editor", "answer", "targets"].map(byId);
const OFFERED = 50; // groups that are listed at first

/** Open the dialog. `submit` gives what is wrong with the answer, if anything is. */
function ask({ question, verb = "", value = "", placeholder = "", oninput = () => {}, submit }) {
  byId("question").textContent = question;
  byId("problem").textContent = "";
  Object.assign(byId("confirm"), { textContent: verb, hidden: !verb });
  byId("cancel").textContent = submit ? "Cancel" : "Close";
  Object.assign(answer, { value, placeholder, oninput, hidden: !submit });
  answer.form.onsubmit = (event) => {
    event.preventDefault();
    byId("problem").textContent = submit() ?? "";
  };
  targets.replaceChildren();
  oninput();
  editor.showModal();
  answer.select();
}

function askName(tree, group) {
  function submit() {
    const label = tidy(answer.value);
    const rival = tree.holder(label, group.tier);
    if (!label) return "Type a name.";
    if (rival && rival !== group)
      return `Tier ${group.tier} already has “${rival.label}”. Choose another name, or merge the two.`;
    decide(label === group.label ? [] : [editOf(about(group), "rename_to", { label })]);
  }
  ask({ question: `Rename “${group.label}”`, verb: "Rename", value: group.label, submit });
}

/** Ask for a group. Enter takes one only if it was named in full, or there is no other. */
function askGroup(question, placeholder, offersFor, choose) {
  let offers = [];
  const note = (group) =>
    group.held ? `${counted(group.rows, "row")} · ${placeOf(group)}` : "new category";
  function oninput() {
    offers = offersFor(tidy(answer.value));
    const lineOf = (group) => choice(titleOf(group), note(group), () => choose(group));
    targets.replaceChildren(
      offers[0] ? paged(offers, lineOf, OFFERED) : paragraph("None matches."),
    );
  }
  function submit() {
    const wanted = labelKey(answer.value);
    if (!wanted || !offers.length) return "Type a name, or choose from the list.";
    const isNamed = offers[0].held && labelKey(offers[0].label) === wanted;
    if (isNamed || offers.length === 1) choose(offers[0]);
    else targets.querySelector("button").focus();
  }
  ask({ question, placeholder, oninput, submit });
}

function askMerge(tree, group) {
  const isSibling = (peer) => peer.parent === group.parent;
  const peers = tree.live.filter((peer) => peer.tier === group.tier && peer !== group);
  peers.sort((a, b) => isSibling(b) - isSibling(a) || largestFirst(a, b));
  askGroup(
    `Merge “${group.label}” into…`,
    `Find a group in tier ${group.tier}`,
    (query) => matchingGroups(peers, query),
    (peer) => decide([editOf(about(group), "merge_into", peer)]),
  );
}

/** Give the edits that put things in a target. A broadest group merges with it, or becomes it. */
function movesOf(groups, members, target) {
  const outer = groups.filter((g) => !lineage(g.parent).some((above) => groups.includes(above)));
  const moving = outer.filter((group) => group !== target && group.parent !== target);
  const first = !target.held && moving.find((group) => group.tier === depth);
  const kindFor = (group) => (group.tier === target.tier ? "merge_into" : "move_to");
  const others = moving.filter((group) => group !== first);
  return [
    ...(first ? [editOf(about(first), "rename_to", { label: target.label })] : []),
    ...members.toSorted(commonestFirst).map((text) => editOf(aboutText(text), "move_to", target)),
    ...others.map((group) => editOf(about(group), kindFor(group), target)),
  ];
}

function askMove(tree, groups, members) {
  const lowest = Math.min(depth, 1 + groups.reduce((top, g) => Math.max(top, g.tier), 0));
  const places = tree.live.filter((g) => g.tier >= lowest && !isRepeat(g) && !groups.includes(g));
  places.sort((a, b) => b.tier - a.tier || largestFirst(a, b));
  function offersFor(query) {
    if (!query) return places.filter((group) => group.tier === depth);
    const found = matchingGroups(places, query);
    if (tree.holder(query, depth)) return found;
    const broadest = found.findIndex((group) => group.tier < depth);
    const place = broadest < 0 ? found.length : Math.max(1, broadest);
    return found.toSpliced(place, 0, { label: query, tier: depth });
  }
  const names = [...groups.map((group) => group.label), ...members.map((text) => texts[text])];
  const what = names.length > 1 ? `these ${figure(names.length)}` : `“${names[0]}”`;
  askGroup(`Move ${what} to…`, "Find a group, or name a new category", offersFor, (target) =>
    decide(movesOf(groups, members, target)),
  );
}

function listEdits() {
  function remove(edit) {
    const rest = journal.edits.filter((other) => other !== edit);
    const { problem } = tried(rest);
    byId("problem").textContent = problem ? `A later edit needs that one. ${problem}` : "";
    if (problem) return;
    record(rest);
    regrow(`Took back: ${summaryOf(edit)}.`);
    oninput();
  }
  const lineOf = (edit) => {
    const button = element("button", { type: "button", onclick: () => remove(edit) }, "Take back");
    return element("div", { className: "edit" }, element("bdi", {}, summaryOf(edit)), button);
  };
  const oninput = () => targets.replaceChildren(paged(journal.edits.toReversed(), lineOf));
  ask({ question: "Edits on this page, latest first", oninput });
}

byId("cancel").onclick = () => editor.close();
linkArrows(answer, targets, "button:not([hidden])");
