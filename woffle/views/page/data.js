// What Python wrote into the page. A text is its position in `texts`.

const data = JSON.parse(byId("data").textContent);

function unpacked(packed, Kind) {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length);
  for (let n = 0; n < bytes.length; n++) bytes[n] = letters.charCodeAt(n);
  return new Kind(bytes.buffer);
}

const texts = data.texts;
const weights = unpacked(data.weights, Float64Array);
const scores = unpacked(data.scores, Uint8Array); // in hundredths
const typicality = data.typicality.map((tier) => unpacked(tier, Int16Array)); // in thousandths
const points = unpacked(data.points, Int8Array);
const vectorOf = (text) => points.subarray(text * data.width, (text + 1) * data.width);
const depth = typicality.length;

/** The groups as they were when the page was written, and each text's group in tier 1. */
const fitted = {
  ids: unpacked(data.ids, Int32Array),
  tiers: unpacked(data.tiers, Uint8Array),
  parents: unpacked(data.parents, Int32Array),
  steps: unpacked(data.steps, Int32Array),
  coverages: unpacked(data.coverages, Float64Array),
  homes: unpacked(data.homes, Int32Array),
};

const sumOf = (items, value) => items.reduce((sum, item) => sum + value(item), 0);

function inner(a, b) {
  let sum = 0;
  for (let n = 0; n < a.length; n++) sum += a[n] * b[n];
  return sum;
}

function addTo(sum, vector, times) {
  for (let n = 0; n < sum.length; n++) sum[n] += times * vector[n];
  return sum;
}
