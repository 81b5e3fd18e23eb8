// The icicle: a column for each tier, in which a group's height follows its rows. Only the cells
// that can be read are made, so its cost does not grow with the tree.

const COLUMN = 200; // the least width of a column, in pixels
const LINE = 18; // the least height of a cell
const LISTED = 200; // groups in the first column, before it offers more
const HINTED = 5; // names on a cell that stands for several groups

const icicle = byId("icicle");
let listing = {}; // the view, and how many of its groups are listed
let cells = new Map(); // of each group in view

/** Share a height among groups by their rows, or equally if they weigh nothing. */
function heightsOf(groups, height) {
  const rows = rowsOf(groups);
  return groups.map((group) => height * (rows ? group.rows / rows : 1 / groups.length));
}

/** Share out a height, giving each group at least a line, and overflowing if that needs more. */
function readableHeights(groups, height) {
  const heights = heightsOf(groups, height);
  const large = groups.filter((_, n) => heights[n] >= LINE);
  if (large.length === groups.length) return heights;
  const small = Array(groups.length - large.length).fill(LINE);
  return [...readableHeights(large, height - LINE * small.length), ...small];
}

/** Draw the parts of `view`, and mark the `current` group. Gives the cell that Tab stops at. */
function drawIcicle(view, current) {
  if (listing.view !== view.index)
    [listing, icicle.scrollTop] = [{ view: view.index, listed: LISTED }, 0];
  const { listed } = listing;
  const groups = parts(view).length ? parts(view) : view.children;
  const tier = groups[0]?.tier ?? 0;
  const columns = Math.min(tier, Math.max(2, Math.floor(icicle.clientWidth / COLUMN)));
  const titles = Array.from({ length: columns }, (_, n) => element("span", {}, `Tier ${tier - n}`));
  byId("headings").replaceChildren(...titles);
  const made = [];
  cells = new Map();

  function cell(label, rows, { level, top, height, hue }, onclick) {
    const button = element("button", { className: "cell", tabIndex: -1, onclick }, nameOf(label));
    button.append(element("small", {}, figure(rows)));
    button.title = `${label}: ${counted(rows, "row")}`;
    button.classList.toggle("tall", height >= 42);
    button.classList.toggle("first", level === 0);
    made.push(button);
    return styled(button, {
      left: `${(100 * level) / columns}%`,
      width: `calc(${100 / columns}% - 2px)`,
      top: `${top}px`,
      height: `${height}px`,
      "--hue": hue,
      "--depth": level,
    });
  }

  function rest(others, place, onclick) {
    const names = others.slice(0, HINTED).map((group) => group.label);
    const label = `${counted(others.length, "group")}: ${names.join(", ")}`;
    const button = cell(label, rowsOf(others), place, onclick);
    button.classList.add("rest");
    return button;
  }

  function branch(group, place) {
    const button = cell(titleOf(group), group.rows, place, ({ ctrlKey, metaKey, shiftKey }) =>
      ctrlKey || metaKey || shiftKey ? select([group], !isSelected(group)) : open(group),
    );
    button.classList.toggle("selected", isSelected(group));
    button.classList.toggle("repeat", isRepeat(group));
    if (group === current) button.setAttribute("aria-current", "true");
    cells.set(group, button);
    if (place.level + 1 === columns) return;
    const { children } = group;
    const fits = children.length * LINE <= place.height + 0.01;
    const heights = (fits ? readableHeights : heightsOf)(children, place.height);
    let [top, left, n] = [place.top, place.height, 0];
    for (; n < children.length && (fits || Math.min(heights[n], left - heights[n]) >= LINE); n++) {
      branch(children[n], { ...place, level: place.level + 1, top, height: heights[n] });
      [top, left] = [top + heights[n], left - heights[n]];
    }
    if (fits) return;
    const others = rest(
      children.slice(n),
      { ...place, level: place.level + 1, top, height: left },
      () => open(group),
    );
    styled(others, { width: `calc(${100 - (100 * (place.level + 1)) / columns}% - 2px)` });
  }

  const path = lineage(current);
  const shown = groups.filter((group, rank) => rank < listed || path.includes(group));
  let top = 0;
  readableHeights(shown, icicle.clientHeight - 1).forEach((height, n) => {
    branch(shown[n], { level: 0, top, height, hue: hueOf(groups.indexOf(shown[n])) });
    top += height;
  });
  if (shown.length < groups.length) {
    const others = groups.slice(listed).filter((group) => !path.includes(group));
    rest(others, { level: 0, top, height: 2 * LINE, hue: hueOf(0) }, () => {
      listing.listed += LISTED;
      drawIcicle(view, current);
      cells.get(groups[listed]).focus();
    }).tabIndex = 0;
  }
  icicle.replaceChildren(...made);
  const entry = cells.get(path.findLast((group) => cells.has(group))) ?? made[0];
  if (entry) entry.tabIndex = 0;
  return entry;
}

icicle.onkeyup = (event) => event.key !== " "; // or Firefox clicks as well
icicle.onkeydown = (event) => {
  const groups = [...cells.keys()];
  const group = groups.find((each) => cells.get(each) === event.target);
  if (!group) return;
  if (event.key === " ") {
    event.preventDefault();
    return select([group], !isSelected(group));
  }
  const column = groups.filter((each) => each.tier === group.tier);
  const moves = {
    ArrowUp: column[column.indexOf(group) - 1],
    ArrowDown: column[column.indexOf(group) + 1],
    ArrowLeft: group.parent,
    ArrowRight: group.children[0],
    Home: column[0],
    End: column.at(-1),
  };
  if (event.altKey || !(event.key in moves)) return;
  event.preventDefault();
  const next = cells.get(moves[event.key]);
  if (!next) return;
  [event.target.tabIndex, next.tabIndex] = [-1, 0];
  next.focus();
};
