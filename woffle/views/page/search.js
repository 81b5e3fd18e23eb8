// Search over labels and texts: every word must appear, whatever its case or accents.

const FOUND_GROUPS = 8;
const FOUND_TEXTS = 40;

const [search, results] = ["search", "results"].map(byId);
const folds = new Map();

function folded(text) {
  if (!folds.has(text))
    folds.set(
      text,
      text
        .normalize("NFKD")
        .replace(/[\u0300-\u036f]/g, "")
        .toLowerCase(),
    );
  return folds.get(text);
}

/** Keep the items whose text matches a query, with exact matches first. */
function matching(items, textOf, query) {
  const wanted = folded(query.trim());
  const words = wanted.split(/\s+/);
  const [exact, others] = [[], []];
  for (const item of items) {
    const text = folded(textOf(item));
    if (words.every((word) => text.includes(word))) (text === wanted ? exact : others).push(item);
  }
  return exact.concat(others);
}

const matchingGroups = (groups, query) => matching(groups, (group) => group.label, query);

/** List what matches the search box. Gives the matching texts, or null if the box is empty. */
function drawResults(tree, open) {
  results.hidden = !search.value.trim();
  if (results.hidden) return null;
  const named = tree.groups.filter((group) => group.size > 1 || group.step !== "spelling");
  const groups = matchingGroups(
    named.filter((g) => isLive(g) && !isRepeat(g)).sort(largestFirst),
    search.value,
  );
  const found = matching(texts.keys(), (text) => texts[text], search.value);
  const offer = (text, note, group) =>
    choice(text, note, () => {
      results.hidden = true;
      open(group);
    });
  const section = (noun, all, most, line) => {
    const title = counted(all.length, noun) + (all.length > most ? `, the first ${most}` : "");
    return all.length ? [heading(title), ...all.slice(0, most).map(line)] : [];
  };
  results.replaceChildren(
    ...section("group", groups, FOUND_GROUPS, (group) =>
      offer(group.label, `tier ${group.tier} · ${counted(group.rows, "row")}`, group),
    ),
    ...section("text", found, FOUND_TEXTS, (text) => {
      const home = heir(tree.groups[homes[text]]);
      return offer(
        texts[text],
        lineage(home).findLast((group) => group.size > home.size)?.label ?? "",
        home,
      );
    }),
  );
  if (!results.children.length) results.append(element("p", {}, "Nothing matches."));
  return new Set(found);
}

linkArrows(search, results);
search.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !results.hidden) {
    event.preventDefault();
    results.querySelector("button")?.click();
  }
});
for (const kind of ["pointerdown", "focusin"]) {
  document.addEventListener(kind, (event) => {
    if (!search.parentNode.contains(event.target)) results.hidden = true;
  });
}
