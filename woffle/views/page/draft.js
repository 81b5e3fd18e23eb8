// Groups that can change, as in review/draft.py. One that is left empty is hidden.

const tidy = (text) => text.normalize().trim().replace(/\s+/g, " ");
const caseless = (text) => text.toUpperCase().toLowerCase();
const labelKey = (label) => caseless(tidy(label.normalize("NFKC")));
/** The group that holds this one's texts after any merges. */
const heir = (group) => (group?.into ? heir(group.into) : group);
const lineage = (group) => (group ? [...lineage(heir(group.parent)), group] : []);
const isLive = (group) => group.held > 0;

class Draft {
  groups = [];
  #labelled = null;

  constructor() {
    this.root = { index: -1, tier: depth + 1, label: "All texts", texts: [], held: 0 };
    data.labels.forEach((label, n) => {
      const like = { label, step: data.stepNames[fitted.steps[n]], coverage: fitted.coverages[n] };
      Object.assign(this.add(like, fitted.tiers[n]), { id: fitted.ids[n], code: data.codes[n] });
    });
    this.groups.forEach((group, n) => (group.parent = this.groups[fitted.parents[n]] ?? this.root));
    this.homes = Array.from(fitted.homes, (home) => this.groups[home]);
    this.homes.forEach((home, text) => home?.texts.push(text));
    const kept = new Set(data.kept); // the user's own categories, each as if it held one more text
    for (const group of this.groups) {
      group.isKept = kept.has(group.id);
      const held = group.texts.length + group.isKept;
      for (let above = group; held && above; above = above.parent) above.held += held;
    }
    for (const group of this.groups) group.heldAtFirst = group.held;
    this.named = new Set(data.named.map((text) => text.toLowerCase())); // in corrections
    this.sure = new Set(data.corrected); // those texts, and the spellings that went with them
  }

  /** Make an empty group. */
  add({ label, step, coverage = 1 }, tier, parent = null) {
    const index = this.groups.length;
    const group = { index, id: 0, code: "", tier, label, step, coverage, parent, into: null };
    this.groups.push(Object.assign(group, { texts: [], held: 0 }));
    if (this.#labelled) this.#file(group);
    return group;
  }

  #file(group) {
    const key = `${group.tier} ${labelKey(group.label)}`;
    this.#labelled.set(key, [...(this.#labelled.get(key) ?? []), group]);
  }

  /** Find the group of a tier that has a label. */
  holder(label, tier) {
    if (!this.#labelled) {
      this.#labelled = new Map();
      for (const group of this.groups) this.#file(group);
    }
    const key = labelKey(label);
    const filed = this.#labelled.get(`${tier} ${key}`) ?? [];
    return filed.find((group) => isLive(group) && labelKey(group.label) === key);
  }

  relabel(group, label) {
    group.label = label;
    if (this.#labelled) this.#file(group);
  }

  /** List the groups of other tiers that have this one's label and the same texts. */
  repeats(group) {
    const alike = typicality.map((_, n) => this.holder(group.label, n + 1));
    const isInLine = (other) => lineage(group).includes(other) || lineage(other).includes(group);
    const isSame = (other) => other.held === group.held || (other.isKept && group.isKept);
    return alike.filter((other) => other && other !== group && isSame(other) && isInLine(other));
  }

  /** Go down to the finest repeat of one of the user's own categories. */
  finest(group) {
    const [repeat] = this.repeats(group).filter((other) => other.isKept);
    return repeat?.tier < group.tier ? repeat : group;
  }

  /** List what a group splits into, past any tiers that hold it whole. */
  parts(group) {
    const below = this.groups.filter((part) => isLive(part) && heir(part.parent) === group);
    return below.length === 1 ? this.parts(below[0]) : below;
  }

  /** Count texts into or out of a group. One that appears is marked if its label is taken. */
  resize(group, change) {
    for (const above of lineage(heir(group))) {
      const { label, tier } = above;
      for (let n = 1; change > 0 && !above.held && this.holder(above.label, tier); n++)
        this.relabel(above, `${label} (new${n > 1 ? ` ${n}` : ""})`);
      above.held += change;
    }
  }

  place(text, home) {
    const old = heir(this.homes[text]);
    old?.texts.splice(old.texts.indexOf(text), 1);
    this.resize(old, -1);
    home.texts.push(text);
    this.resize((this.homes[text] = home), 1);
  }

  merge(group, into) {
    const { held } = group;
    this.resize(group, -held);
    into.texts = into.texts.concat(group.texts);
    Object.assign(group, { into, texts: [] });
    this.resize(into, held);
  }

  /** Make a group for each tier between one and its target, and give the finest of them. */
  bridge(like, target) {
    while (target.tier > like.tier + 1) target = this.add(like, target.tier - 1, target);
    return target;
  }

  move(groups, target) {
    for (const group of groups) this.resize(group.parent, -group.held);
    for (const group of groups) {
      group.parent = this.bridge(group, target);
      this.resize(group.parent, group.held);
    }
  }
}
