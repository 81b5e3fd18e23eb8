// Looking into a tree: its groups' sizes, parts, texts and reasons.

const rowsOf = (groups) => sumOf(groups, (group) => group.rows);
const largestFirst = (a, b) => b.rows - a.rows || a.index - b.index;
const commonestFirst = (a, b) => weights[b] - weights[a] || a - b;
const isRepeat = ({ label, size, parent }) => label === parent?.label && size === parent.size;
/** What a group splits into, past any tiers that merely repeat it. */
const parts = (group) => (group.children.length === 1 ? parts(group.children[0]) : group.children);
const titleOf = ({ code, label }) => (code && code !== label ? `${code} ${label}` : label);

function tally(group) {
  group.children.forEach(tally);
  group.rows = sumOf(group.texts, (text) => weights[text]) + rowsOf(group.children);
  group.size = group.texts.length + sumOf(group.children, (child) => child.size);
  group.children.sort(largestFirst);
}

/** Give each group of a draft its children, largest first, and count its rows and texts. */
function tallied(draft) {
  for (const group of [draft.root, ...draft.groups]) group.children = [];
  draft.live = draft.groups.filter(isLive);
  for (const group of draft.live) (group.parent = heir(group.parent)).children.push(group);
  tally(draft.root);
  return draft;
}

function headlineOf(tree) {
  if (!tree.live.length) return data.headline;
  const [rows] = data.headline.split(" in ");
  const finest = counted(tree.live.filter((group) => group.tier === 1).length, "group");
  const tiers = `${depth} tiers, from ${finest} to ${figure(tree.root.children.length)}`;
  return `${rows} in ${depth === 1 ? finest : tiers}`;
}

function textsOf(group, found = []) {
  for (const text of group.texts) found.push(text);
  for (const child of group.children) textsOf(child, found);
  return found;
}

const scoreOf = (tree, text) =>
  tree.sure.has(texts[text]) || heir(tree.homes[text])?.isMoved ? 1 : scores[text] / 100;

/** Tell whether a text was in a group when the page was written. */
function wasIn(text, group) {
  let index = fitted.homes[text];
  for (let tier = 1; tier < group.tier; tier++) index = fitted.parents[index];
  return index === group.index;
}

/** Score texts as `Tree.lineups` does: by their cosine to their centre, and by their rows. */
function typicalityOf(members) {
  const length = (vector) => Math.sqrt(inner(vector, vector)) || 1;
  const standing = (text) => Math.log1p(weights[text]);
  const centre = new Float32Array(data.width);
  for (const text of members) addTo(centre, vectorOf(text), 1 + standing(text));
  const greatest = members.reduce((most, text) => Math.max(most, standing(text)), 1e-9);
  const cosine = (vector) => inner(vector, centre) / length(vector) / length(centre);
  const score = (t) => cosine(vectorOf(t)) - data.commonness * (1 - standing(t) / greatest);
  return Object.fromEntries(members.map((text) => [text, score(text)]));
}

/** A group's texts, from the most typical to the least. */
function membersOf(group) {
  const members = textsOf(group);
  const isFitted = group.held === group.heldAtFirst && members.every((text) => wasIn(text, group));
  const score = isFitted ? typicality[group.tier - 1] : typicalityOf(members);
  return members.sort((a, b) => score[b] - score[a] || commonestFirst(a, b));
}

const typicalOf = (group) =>
  membersOf(group)
    .slice(0, data.typical)
    .map((text) => texts[text]);

/** The share of a group's rows that its label describes: none of those that joined it here. */
function coverageOf(group) {
  if (!group.id || group.step === "renamed" || !group.size) return group.coverage;
  const rows = (members) => sumOf(members, (text) => Math.max(weights[text], 1e-9));
  const members = textsOf(group);
  return (group.coverage * rows(members.filter((text) => wasIn(text, group)))) / rows(members);
}

const reasons = new Map(data.reasons.steps);

function reasonFor(group) {
  if (group.step === "spelling" && group.size === 1) return data.reasons.onlyText;
  const share = `${Math.floor(100 * coverageOf(group) + 1e-6)}%`;
  const values = { "{share}": share, "{step}": group.step };
  return (reasons.get(group.step) ?? data.reasons.ownStep).replace(/{\w+}/g, (key) => values[key]);
}

/** Say where a text is: in its own group, and in its broadest, unless it is listed `within` one. */
function whereIs(tree, text, within = tree.root) {
  const path = lineage(heir(tree.homes[text])).filter((group) => group.tier < within.tier);
  const own = path.findLast((group) => labelKey(group.label) !== labelKey(texts[text]));
  const labels = [own?.label, within === tree.root && (path[0]?.label ?? "in no group")];
  return [...new Set(labels.filter(Boolean))].join(", in ");
}

const placeOf = (group) =>
  group.tier === depth ? "broadest tier" : `tier ${group.tier}, in ${lineage(group)[1].label}`;
