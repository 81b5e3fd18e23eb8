// The search box, over labels and texts.

const FOUND_GROUPS = 6; // that are listed at first
const FOUND_TEXTS = 40;

const [search, results] = ["search", "results"].map(byId);
const commonest = lazily(() => [...texts.keys()].sort(commonestFirst));

/** List what matches the search box. Gives the matching texts, or null if the box is empty. */
function drawResults(tree) {
  results.hidden = !search.value.trim();
  if (results.hidden) return null;
  const named = tree.live.filter((g) => (g.size > 1 || g.step !== "spelling") && !isRepeat(g));
  const groups = matchingGroups(named.sort(largestFirst), search.value);
  const found = matching(commonest(), (text) => texts[text], search.value);
  const lineOf = (group) => groupLine(group, placeOf(group));
  results.replaceChildren(
    ...selectable(counted(groups.length, "group"), groups, lineOf, FOUND_GROUPS),
    ...selectable(counted(found.length, "text"), found, (t) => textLine(tree, t), FOUND_TEXTS),
  );
  results.scrollTop = 0;
  if (!results.children.length) results.append(element("p", {}, "Nothing matches."));
  return new Set(found);
}

linkArrows(search, results, ".line button, .more:not([hidden])");
search.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !results.hidden) {
    event.preventDefault();
    results.querySelector(".line button")?.click();
  }
});
for (const kind of ["pointerdown", "focusin"]) {
  document.addEventListener(kind, (event) => {
    if (!search.parentNode.contains(event.target)) results.hidden = true;
  });
}
