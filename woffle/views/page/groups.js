// The tree, and the edits to it. A text is its position in `texts`.

const data = JSON.parse(byId("data").textContent);

function unpacked(packed, Kind) {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length);
  for (let n = 0; n < bytes.length; n++) bytes[n] = letters.charCodeAt(n);
  return new Kind(bytes.buffer);
}

const texts = data.texts;
const weights = unpacked(data.weights, Float64Array);
const homes = unpacked(data.homes, Int32Array); // each text's group in tier 1
const typicality = data.typicality.map((tier) => unpacked(tier, Int16Array)); // in thousandths
const [ids, steps, parents] = [data.ids, data.steps, data.parents].map((p) =>
  unpacked(p, Int32Array),
);
const [tiers, percents, doubts] = [data.tiers, data.percents, data.doubts].map((p) =>
  unpacked(p, Uint8Array),
);

const newGroup = (index, tier, label, step) => ({
  index,
  tier,
  label,
  step,
  parent: null,
  into: null,
  children: [],
  texts: [],
  rows: 0,
  size: 0,
});

/** Build the tree as it was fitted, and make each of the `edits` in turn. */
function grow(edits) {
  const root = newGroup(-1, typicality.length + 1, "All texts", "");
  const groups = data.labels.map((label, n) =>
    newGroup(n, tiers[n], label, data.stepNames[steps[n]]),
  );
  for (const group of groups) {
    group.parent = groups[parents[group.index]] ?? root;
    group.parent.children.push(group);
  }
  homes.forEach((home, text) => groups[home].texts.push(text));
  for (const { index, label, into } of edits) {
    if (into === undefined) rename(groups[index], label);
    else merge(groups[index], groups[into]);
  }
  tally(root);
  return { root, groups };
}

function rename(group, label) {
  const fitted = label === data.labels[group.index];
  Object.assign(group, { label, step: fitted ? data.stepNames[steps[group.index]] : "renamed" });
}

function merge(group, into) {
  for (const child of group.children) child.parent = into;
  into.children = into.children.concat(group.children);
  into.texts = into.texts.concat(group.texts);
  Object.assign(group, { into, children: [], texts: [] });
}

/** Count the rows and texts of each group, drop the groups left empty, and put the largest first. */
function tally(group) {
  group.children.forEach(tally);
  group.rows = sumOf(group.texts, (text) => weights[text]) + rowsOf(group.children);
  group.size = group.texts.length + sumOf(group.children, (child) => child.size);
  group.children = group.children.filter(isLive).sort(largestFirst);
}

const sumOf = (items, value) => items.reduce((sum, item) => sum + value(item), 0);
const rowsOf = (groups) => sumOf(groups, (group) => group.rows);
const isLive = (group) => group.size > 0;
const largestFirst = (a, b) => b.rows - a.rows || a.index - b.index;
const isRepeat = ({ label, size, parent }) => label === parent?.label && size === parent.size;
/** The group that holds this one's texts after any merges. */
const heir = (group) => (group.into ? heir(group.into) : group);
const lineage = (group) => (group ? [...lineage(group.parent), group] : []);
/** What a group splits into, past any tiers that merely repeat it. */
const parts = (group) => (group.children.length === 1 ? parts(group.children[0]) : group.children);

function textsOf(group, found = []) {
  for (const text of group.texts) found.push(text);
  for (const child of group.children) textsOf(child, found);
  return found;
}

/** A group's texts, from the most typical to the least. */
function membersOf(group) {
  const score = typicality[group.tier - 1];
  return textsOf(group).sort((a, b) => score[b] - score[a] || weights[b] - weights[a] || a - b);
}

const typicalOf = (group) =>
  membersOf(group)
    .slice(0, data.typical)
    .map((text) => texts[text]);

const reasons = new Map(data.reasons.steps);

function reasonFor(group) {
  if (group.step === "spelling" && group.size === 1) return data.reasons.onlyText;
  const values = { "{share}": `${percents[group.index]}%`, "{step}": group.step };
  return (reasons.get(group.step) ?? data.reasons.ownStep).replace(/{\w+}/g, (key) => values[key]);
}
