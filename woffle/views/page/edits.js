// The edits, as in review/editing.py. Each is a row of the sheet: its `kind` is the column of its
// decision, and its `value` is the cell. A group that was made on this page has no id.

const positions = lazily(() => new Map(texts.map((text, position) => [text, position])));
const indexes = lazily(() => new Map(Array.from(fitted.ids, (id, index) => [id, index])));

const about = ({ id, tier, label }) => ({ id, tier, label });
const aboutText = (text) => ({ id: 0, tier: "text", label: texts[text] });
const editOf = (subject, kind, { label, id = 0, tier = 0 }) => ({
  ...subject,
  kind,
  value: label,
  toId: id,
  toTier: tier,
});

const formOf = (text) => caseless(tidy(text)).replace(/s?(?:[\s.,;:!?()_-]+|$)/g, "") || text;

/** Give a text that is being corrected, and the spellings that go with it. */
function spellingsOf(draft, text) {
  const home = heir(draft.homes[text]);
  const isAlike = (other) => formOf(texts[other]) === formOf(texts[text]);
  const kin = home?.texts ?? [...texts.keys()].filter((t) => !draft.homes[t] && isAlike(t));
  const isLabel = (other) => texts[other] === home?.label;
  const [main] = kin.toSorted((a, b) => isLabel(b) - isLabel(a) || commonestFirst(a, b));
  draft.named.delete(texts[text].toLowerCase());
  const follows = (t) => (isAlike(main) || isAlike(t)) && !draft.named.has(texts[t].toLowerCase());
  const found = kin.filter(follows);
  draft.named.add(texts[text].toLowerCase());
  return found;
}

function correct(draft, text, target) {
  const home = heir(draft.homes[text]);
  if (draft.sure.has(texts[text]) && lineage(home).includes(target)) return;
  const moved = spellingsOf(draft, text);
  for (const each of moved) draft.sure.add(texts[each]);
  if (home?.held === moved.length) {
    if (lineage(home).includes(target)) return;
    if (target.tier > 1) return draft.move([home], target);
  }
  const own = draft.bridge({ label: tidy(texts[text]), step: "spelling", tier: 0 }, target);
  for (const each of moved) draft.place(each, own);
}

function rename(draft, group, label) {
  if (label === group.label) return;
  const isFree = (each) => [undefined, each].includes(draft.holder(label, each.tier));
  if (!isFree(group)) throw new RangeError(`Tier ${group.tier} already has “${label}”.`);
  for (const each of [group, ...draft.repeats(group).filter(isFree)]) {
    draft.relabel(each, label);
    Object.assign(each, { step: "renamed", coverage: 1 });
  }
}

function split(draft, group) {
  const found = draft.parts(group);
  if (!found.length) throw new RangeError(`“${group.label}” has no parts.`);
  draft.move(found, heir(group.parent));
}

function groupOf(draft, id, tier, label) {
  const group = id ? draft.groups[indexes().get(id)] : draft.holder(label, tier);
  if (!group || !isLive(group)) throw new RangeError(`Tier ${tier} has no group “${label}”.`);
  return group;
}

function targetOf(draft, { kind, value, toId, toTier }) {
  const isNew = kind === "move_to" && !toId && toTier === depth && !draft.holder(value, depth);
  if (isNew) return draft.add({ label: value, step: "renamed" }, depth, draft.root);
  return groupOf(draft, toId, toTier, value);
}

/** Make an edit. Throws a RangeError if it does not apply. */
function perform(draft, edit) {
  const { id, tier, label, kind, value } = edit;
  if (tier === "text") {
    if (!positions().has(label)) throw new RangeError(`There is no text “${label}”.`);
    return correct(draft, positions().get(label), draft.finest(targetOf(draft, edit)));
  }
  const group = groupOf(draft, id, tier, label);
  if (kind === "rename_to") return rename(draft, group, value);
  if (kind === "split") return split(draft, group);
  const target = targetOf(draft, edit);
  if (kind === "move_to" && target.tier > tier) {
    group.isMoved = true;
    return draft.move([group], target);
  }
  if (kind === "merge_into" && target.tier === tier && target !== group)
    return draft.merge(group, target);
  throw new RangeError(`“${label}” cannot go into “${value}”.`);
}

function summaryOf({ tier, label, kind, value }) {
  if (tier === "text") return `Put “${label}” in “${value}”`;
  return {
    rename_to: `Renamed “${label}” to “${value}”`,
    merge_into: `Merged “${label}” into “${value}”`,
    move_to: `Moved “${label}” to “${value}”`,
    split: `Split “${label}”`,
  }[kind];
}

/** Build the tree as it was fitted, and make each of the `edits` in turn. */
function grow(edits) {
  const draft = new Draft();
  for (const edit of edits) perform(draft, edit);
  return tallied(draft);
}
