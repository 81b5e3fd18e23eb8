// The map: a dot for each text, in its group's colour.

const NAMED = 40; // the most discs that are named
const REACH = 14; // pixels from a dot, within which the pointer is on it

const canvas = byId("map");
let mapped = {}; // the last layout, which is kept until the view or the canvas changes

function circle(pen, { x, y }, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** Draw the parts of `view`, ring the `current` group, and dim texts outside any `matches`. */
function drawMap(view, current, matches) {
  const { clientWidth: width, clientHeight: height } = canvas;
  if (mapped.view !== view || mapped.width !== width || mapped.height !== height) {
    mapped = { view, width, height, discs: layOut(view, width, height) };
  }
  const [pen, colours] = [canvas.getContext("2d"), getComputedStyle(canvas)];
  const dots = mapped.discs.flatMap((disc) => disc.dots);
  const size = Math.max(0.5, Math.min(7, (0.7 * sumOf(dots, (dot) => dot.r)) / dots.length));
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
      const found = matches?.has(dot.text);
      pen.globalAlpha = matches && !found ? 0.12 : 0.9;
      if (size < 1.2 && !found) {
        pen.fillRect(dot.x - size, dot.y - size, 2 * size, 2 * size);
      } else {
        circle(pen, dot, found ? Math.max(size, 2) : size);
        pen.fill();
      }
    }
  });
  nameDiscs(pen, colours);
  const shown =
    dots.length < view.size ? `${figure(dots.length)} of the texts` : "A dot for each text";
  byId("legend").textContent = `${shown}. Distances are not to scale.`;
}

/** Name the largest discs, leaving out any name that would cover another. */
function nameDiscs(pen, colours) {
  Object.assign(pen, {
    font: `600 12px ${colours.fontFamily}`,
    textAlign: "center",
    textBaseline: "middle",
  });
  const taken = [];
  for (const disc of mapped.discs.slice(0, NAMED)) {
    const letters = [...disc.group.label.slice(0, 80)];
    const room = Math.max(12, Math.floor(disc.r / 3));
    const name =
      letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : letters.join("");
    const half = pen.measureText(name).width / 2 + 6;
    const x = Math.max(half, Math.min(mapped.width - half, disc.x));
    const y = disc.y - disc.r + 6;
    if (taken.some((box) => Math.abs(box.x - x) < box.half + half && Math.abs(box.y - y) < 20))
      continue;
    taken.push({ x, y, half });
    Object.assign(pen, { globalAlpha: 0.88, fillStyle: colours.getPropertyValue("--card") });
    pen.beginPath();
    pen.roundRect(x - half, y - 9, 2 * half, 18, 9);
    pen.fill();
    Object.assign(pen, { globalAlpha: 1, fillStyle: colours.color });
    pen.fillText(name, x, y + 1);
  }
}

/** Find the group under the pointer, and the nearest of its texts if one is in reach. */
function pointedAt(event) {
  const away = (place) => Math.hypot(place.x - event.offsetX, place.y - event.offsetY);
  const nearest = (places) => places.reduce((a, b) => (away(b) < away(a) ? b : a), places[0]);
  const disc = nearest(mapped.discs.filter((each) => away(each) <= each.r + 2));
  const dot = disc && nearest(disc.dots);
  return disc && { group: disc.group, text: away(dot) < REACH ? texts[dot.text] : "" };
}

function watchMap(open) {
  const tip = byId("tip");
  canvas.onpointerleave = () => (tip.hidden = true);
  canvas.onpointermove = (event) => {
    const found = pointedAt(event);
    tip.hidden = !found;
    canvas.style.cursor = found ? "pointer" : "";
    if (!found) return;
    tip.replaceChildren(
      nameOf(found.text),
      element("small", { className: "name" }, found.group.label),
    );
    styled(tip, { left: 0, top: `${event.offsetY + 16}px` });
    styled(tip, {
      left: `${Math.min(event.offsetX + 12, canvas.clientWidth - tip.offsetWidth)}px`,
    });
  };
  canvas.onclick = (event) => {
    const found = pointedAt(event);
    tip.hidden = true;
    if (found) open(found.group);
  };
}
