// The edits that have been made on this page, which the browser keeps across a reload.

const STORE = `woffle ${data.stamp}`;
const REMEMBERED = 200; // steps that can be undone

/** `sent` has the edits of the last sheet, and `withdrawn` the names of earlier ones since undone. */
const journal = { edits: [], sent: [], withdrawn: [] };
const [past, future] = [[], []];
let isStored = true;

const contentOf = ({ name, ...edit }) => JSON.stringify(edit, Object.keys(edit).sort());
const contentsOf = (edits) => edits.map(contentOf).join();
const isSent = () => contentsOf(journal.edits) === contentsOf(journal.sent);

/** Do something with the browser's storage, which may be full or switched off. */
function withStorage(use) {
  try {
    use(localStorage);
    isStored = true;
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    isStored = false;
  }
}

const store = () => withStorage((storage) => storage.setItem(STORE, JSON.stringify(journal)));
const restore = () =>
  withStorage((storage) => Object.assign(journal, JSON.parse(storage.getItem(STORE))));

function record(edits) {
  past.push(journal.edits);
  past.splice(0, past.length - REMEMBERED);
  future.length = 0;
  journal.edits = edits;
  store();
}

/** Step back or forward. After a reload, a step back is one edit. */
function travel(from, to) {
  to.push(journal.edits);
  journal.edits = from.pop() ?? journal.edits.slice(0, -1);
  store();
}

/** Give the tree that some edits leave, or else what is wrong with them. */
function tried(edits) {
  try {
    return { tree: grow(edits) };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { problem: error.message };
  }
}

const shapeOf = ({ label, texts, children }) => [label, texts.toSorted(), children.map(shapeOf)];

/** Add an edit, but drop an earlier one that it overrules, and itself if it only reverses that. */
function netOf(edits, edit) {
  const labelAfter = (other) => (other.kind === "rename_to" ? other.value : other.label);
  const isOverruled = (other) =>
    ["kind", "id", "tier"].every((key) => other[key] === edit[key]) &&
    labelAfter(other) === edit.label;
  const [earlier, all] = [edits.findLast(isOverruled), [...edits, edit]];
  if (!earlier) return all;
  const rest = edits.filter((other) => other !== earlier);
  const shape = (some) => JSON.stringify(shapeOf(tried(some).tree?.root ?? grow([]).root));
  const shorter = [rest, [...rest, { ...edit, label: earlier.label }]];
  const wanted = shape(all);
  const isEnough = (some) => !tried(some).problem && shape(some) === wanted;
  return shorter.slice(edit.tier === "text" ? 1 : 0).find(isEnough) ?? all;
}

/** Name the edits for a sheet. Those after the first that differs from the last sheet are new. */
function send() {
  const { edits, sent } = journal;
  let same = 0;
  while (edits[same] && sent[same] && contentOf(edits[same]) === contentOf(sent[same])) same++;
  const mark = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  journal.withdrawn = journal.withdrawn.concat(sent.slice(same).map((edit) => edit.name));
  journal.sent = edits.map((edit, n) => (n < same ? sent[n] : { ...edit, name: `e${n}-x${mark}` }));
  store();
}
