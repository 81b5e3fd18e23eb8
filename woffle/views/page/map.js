// The map: a dot for each text, in its group's colour.

const NAMED = 40; // the most discs that are named
const REACH = 14; // pixels from a dot, within which the pointer is on it
const NAME_HEIGHT = 18;

const canvas = byId("map");
let mapped = {}; // the last layout, which is kept until the view or the canvas changes

function circle(pen, { x, y }, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

const radiusOf = ({ r, text }) => Math.max(0.5, Math.min(0.8 * r, 7 * (1 + weights[text]) ** 0.5));

/** Draw the parts of `view`, ring the `current` group and the `spot`, and dim all but `matches`. */
function drawMap(view, current, matches, spot) {
  const { clientWidth: width, clientHeight: height } = canvas;
  if (mapped.view !== view || mapped.width !== width || mapped.height !== height) {
    mapped = { view, width, height, discs: layOut(view, width, height) };
  }
  const [pen, colours] = [canvas.getContext("2d"), getComputedStyle(canvas)];
  const dots = mapped.discs.flatMap((disc) => disc.dots);
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.strokeStyle = colours.color;
  mapped.discs.forEach((disc, rank) => {
    pen.fillStyle = `oklch(0.64 0.15 ${hueOf(rank)})`;
    pen.globalAlpha = 0.1;
    circle(pen, disc, disc.r);
    pen.fill();
    pen.globalAlpha = 1;
    if (lineage(current).includes(disc.group)) pen.stroke();
    for (const dot of disc.dots) {
      const [found, size] = [matches?.has(dot.text), radiusOf(dot)];
      pen.globalAlpha = matches && !found ? 0.12 : 0.9;
      if (size < 1.2 && !found) {
        pen.fillRect(dot.x - size, dot.y - size, 2 * size, 2 * size);
      } else {
        circle(pen, dot, found ? Math.max(size, 2) : size);
        pen.fill();
      }
    }
  });
  mapped.names = nameDiscs(pen, colours);
  for (const dot of dots.filter(({ text }) => text === spot)) {
    Object.assign(pen, { globalAlpha: 1, lineWidth: 2.5 });
    circle(pen, dot, radiusOf(dot) + 4);
    pen.stroke();
  }
  const shown =
    dots.length < view.size ? `${figure(dots.length)} of the texts` : "A dot for each text";
  byId("legend").textContent = `${shown}. Areas follow rows. Distances are not to scale.`;
}

const overlaps = (a, b) =>
  Math.abs(a.x - b.x) < a.half + b.half && Math.abs(a.y - b.y) < NAME_HEIGHT;

/** List the places for a disc's name: from its top downwards, and then the same with fewer letters. */
function placesFor(pen, disc) {
  const letters = [...disc.group.label.slice(0, 80)];
  return [Math.max(14, Math.floor(disc.r / 3)), 8].flatMap((room) => {
    const name = (letters.length > room ? [...letters.slice(0, room - 1), "…"] : letters).join("");
    const half = pen.measureText(name).width / 2 + 6;
    const x = Math.max(half, Math.min(mapped.width - half, disc.x));
    const heights = [-1, -0.5, 0, 0.5, 1].map((share) => disc.y + share * (disc.r - 6));
    return heights.map((y) => ({ x, y, half, name, group: disc.group }));
  });
}

/** Name the largest discs, each where it covers no other name, and give the names' places. */
function nameDiscs(pen, colours) {
  const font = `600 12px ${colours.fontFamily}`;
  Object.assign(pen, { font, textAlign: "center", textBaseline: "middle" });
  const taken = [];
  for (const disc of mapped.discs.slice(0, NAMED)) {
    const free = placesFor(pen, disc).find((place) => !taken.some((box) => overlaps(box, place)));
    if (free) taken.push(free);
  }
  for (const { x, y, half, name } of taken) {
    Object.assign(pen, { globalAlpha: 0.88, fillStyle: colours.getPropertyValue("--card") });
    pen.beginPath();
    pen.roundRect(x - half, y - NAME_HEIGHT / 2, 2 * half, NAME_HEIGHT, NAME_HEIGHT / 2);
    pen.fill();
    Object.assign(pen, { globalAlpha: 1, fillStyle: colours.color });
    pen.fillText(name, x, y + 1);
  }
  return taken;
}

/** Find the name or the disc under the pointer, and the nearest of its texts if one is in reach. */
function pointedAt({ offsetX: x, offsetY: y }) {
  const isOn = (box) => Math.abs(box.x - x) <= box.half && Math.abs(box.y - y) <= NAME_HEIGHT / 2;
  const named = mapped.names.find(isOn);
  if (named) return { group: named.group, text: null };
  const away = (place) => Math.hypot(place.x - x, place.y - y);
  const disc = mapped.discs.find((each) => away(each) <= each.r + 2);
  const gap = (dot) => away(dot) - radiusOf(dot);
  const dot = disc?.dots.reduce((a, b) => (gap(b) < gap(a) ? b : a));
  return disc && { group: disc.group, text: gap(dot) < REACH ? dot.text : null };
}

function watchMap() {
  const tip = byId("tip");
  canvas.onpointerleave = () => (tip.hidden = true);
  canvas.onpointermove = (event) => {
    const found = pointedAt(event);
    tip.hidden = !found;
    canvas.style.cursor = found ? "pointer" : "";
    if (!found) return;
    const { group, text } = found;
    const rows = counted(weights[text] ?? group.rows, "row");
    const note = element("small", {}, text === null ? rows : `${rows} in ${group.label}`);
    tip.replaceChildren(element("bdi", {}, texts[text] ?? group.label), note);
    const { offsetX: x, offsetY: y } = event;
    styled(tip, { left: 0 });
    const isLow = y + 16 + tip.offsetHeight > canvas.clientHeight;
    styled(tip, {
      left: `${Math.min(x + 12, canvas.clientWidth - tip.offsetWidth)}px`,
      top: `${isLow ? y - 8 - tip.offsetHeight : y + 16}px`,
    });
  };
  canvas.onclick = (event) => {
    const found = pointedAt(event);
    tip.hidden = true;
    if (found) open(found.group, found.text);
  };
}
