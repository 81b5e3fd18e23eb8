// Where the map puts each text. A group is a disc with an area in step with its rows. Its parts
// start from their own first two principal components, and are then pushed clear of each other.

const MAPPED = 60_000; // texts; a larger group shows an even sample
const JOSTLED = 600; // the most discs that are pushed apart, at a cost of their number squared
const SPARSE = 3_000; // the most texts for which single dots are pushed apart too
const LEAST = 0.01; // the smallest area, as a share of the mean
const GAPS = [0.06, -0.04, -0.08]; // between the discs of each level, as a share of their radii

/** Give things areas by their rows, but none so little that it cannot be seen. */
function areasOf(rows) {
  const least = (LEAST * sumOf(rows, (count) => count)) / rows.length || 1;
  return rows.map((count) => Math.max(count, least));
}

function meanOf(vectors) {
  const zero = new Float32Array(data.width);
  return vectors.reduce((sum, vector) => addTo(sum, vector, 1 / vectors.length), zero);
}

/** Score vectors on their first two principal components, by power iteration. */
function principalScores(vectors) {
  const mean = meanOf(vectors);
  const axes = [];
  for (const seed of [1, 2]) {
    let axis = mean.map((_, n) => Math.sin(seed * (n + 1)));
    for (let round = 0; round < 6; round++) {
      const [next, middle] = [new Float32Array(data.width), inner(mean, axis)];
      for (const vector of vectors) addTo(next, vector, inner(vector, axis) - middle);
      for (const earlier of axes) addTo(next, earlier, -inner(next, earlier));
      const length = Math.sqrt(inner(next, next)) || 1;
      axis = next.map((value) => value / length);
    }
    axes.push(axis);
  }
  const [x, y] = axes.map((axis) => inner(mean, axis));
  return vectors.map((vector) => [inner(vector, axes[0]) - x, inner(vector, axes[1]) - y]);
}

/** Fill the unit disc evenly, keeping each item's bearing and its rank in distance. */
function spread(vectors, sizes) {
  const total = sumOf(sizes, (size) => size);
  const discs = principalScores(vectors).map(([x, y], n) => ({
    x,
    y,
    r: Math.sqrt(sizes[n] / total),
  }));
  let inside = 0;
  discs
    .toSorted((a, b) => a.x ** 2 + a.y ** 2 - b.x ** 2 - b.y ** 2)
    .forEach((disc, rank) => {
      const bearing = Math.hypot(disc.x, disc.y) > 0.01 ? Math.atan2(disc.y, disc.x) : 2.4 * rank;
      const distance = Math.sqrt(inside + disc.r ** 2 / 2);
      inside += disc.r ** 2;
      Object.assign(disc, { x: distance * Math.cos(bearing), y: distance * Math.sin(bearing) });
    });
  return discs;
}

/** Draw discs together while pushing apart those that overlap; the smaller gives way.
 * They are drawn together harder across the narrow side of a frame, whose `shape` is width / height. */
function jostle(discs, gap, shape) {
  const [across, down] = [0.95 ** (1 / shape ** 2), 0.95 ** (shape ** 2)];
  for (let round = 0; round < 60; round++) {
    for (let n = 0; n < discs.length; n++) {
      const a = discs[n];
      if (round < 45) [a.x, a.y] = [across * a.x, down * a.y];
      for (let m = 0; m < n; m++) {
        const b = discs[m];
        const dx = a.x - b.x || 1e-6,
          dy = a.y - b.y || 1e-6;
        const overlap = ((a.r + b.r) * (1 + gap)) / Math.sqrt(dx * dx + dy * dy) - 1;
        if (overlap <= 0) continue;
        const share = b.r / (a.r + b.r);
        a.x += dx * overlap * share;
        a.y += dy * overlap * share;
        b.x -= dx * overlap * (1 - share);
        b.y -= dy * overlap * (1 - share);
      }
    }
  }
}

/** Give the middle of some discs along an axis, and how far they reach either side of it. */
function extent(discs, axis) {
  const edge = (sign) => discs.reduce((far, d) => Math.max(far, sign * d[axis] + d.r), -Infinity);
  return [(edge(1) - edge(-1)) / 2, (edge(1) + edge(-1)) / 2];
}

/** Move and scale discs to fit a frame: a disc, or else the box from the origin with that middle. */
function fitInside(discs, frame) {
  const [[x, across], [y, down]] = [extent(discs, "x"), extent(discs, "y")];
  const reach = discs.reduce((far, d) => Math.max(far, Math.hypot(d.x - x, d.y - y) + d.r), 0);
  const scale = frame.r ? frame.r / reach : 0.97 * Math.min(frame.x / across, frame.y / down);
  return discs.map((d) => ({
    x: frame.x + (d.x - x) * scale,
    y: frame.y + (d.y - y) * scale,
    r: d.r * scale,
  }));
}

function arranged(vectors, sizes, frame, gap) {
  let discs = spread(vectors, sizes);
  if (gap !== undefined && discs.length <= JOSTLED)
    jostle(discs, gap, frame.r ? 1 : frame.x / frame.y);
  const isWide = extent(discs, "x")[1] > extent(discs, "y")[1];
  if (!frame.r && isWide !== frame.x > frame.y)
    discs = discs.map(({ x, y, r }) => ({ x: y, y: x, r }));
  return fitInside(discs, frame);
}

/** Give a disc for each of the largest parts of a group, with the dots of its texts, in pixels. */
function layOut(view, width, height) {
  const filled = (group) => parts(group).filter((part) => part.size);
  const largest = filled(view).length ? filled(view).slice(0, JOSTLED) : [view];
  const stride = Math.ceil(sumOf(largest, (group) => group.size) / MAPPED);
  const sample = (group) => textsOf(group).filter((_, n) => n % stride === 0);

  function discsOf(groups, frame, level) {
    const centres = groups.map((group) => meanOf(sample(group).map(vectorOf)));
    const discs = arranged(centres, areasOf(groups.map((group) => group.rows)), frame, GAPS[level]);
    return discs.map((disc, n) => ({
      ...disc,
      group: groups[n],
      dots: dotsOf(groups[n], disc, level + 1),
    }));
  }

  function dotsOf(group, frame, level) {
    const inside = filled(group);
    if (level < GAPS.length && inside.length && group.size > 8 * stride * inside.length) {
      return discsOf(inside, frame, level).flatMap((disc) => disc.dots);
    }
    const shown = sample(group);
    const dots = arranged(
      shown.map(vectorOf),
      areasOf(shown.map((text) => weights[text])),
      frame,
      view.size <= SPARSE ? 0 : undefined,
    );
    return dots.map((dot, n) => ({ ...dot, text: shown[n] }));
  }

  return view.size ? discsOf(largest, { x: width / 2, y: height / 2 }, 0) : [];
}
