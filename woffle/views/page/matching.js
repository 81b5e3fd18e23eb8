// Matching a query: every word must appear, whatever its case, accents or plural, or with one slip.

const LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe" };
const [EXACT, WHOLE, START, INSIDE, SLIP, NONE] = [0, 1, 2, 3, 4, 5]; // better matches first
const SLIPPED = 5; // the letters that a word needs before a slip is forgiven

const folded = (text) =>
  caseless(text.normalize("NFKD"))
    .replace(/[\u0300-\u036f'’‘ʼ`]/g, "")
    .replace(/[øłđðþæœ]/g, (letter) => LETTERS[letter]);
const wordsOf = remembered((text) => folded(text).match(/[\p{L}\p{M}\p{N}]+|\S/gu) ?? []);
const stemOf = (word) =>
  word.replace(/(?<=..)(?:ies|ie|y)$/, "i").replace(/(?<=...)(?:es|s|e)$/, "");

/** Tell if two words differ by one letter added, lost or changed, or by two that are swapped. */
function isSlip(a, b) {
  if (Math.abs(a.length - b.length) > 1) return false;
  let n = 0;
  while (n < a.length && a[n] === b[n]) n++;
  const agree = (skipA, skipB) => a.slice(n + skipA) === b.slice(n + skipB);
  const isSwap = a[n] === b[n + 1] && a[n + 1] === b[n] && agree(2, 2);
  return agree(1, 1) || agree(1, 0) || agree(0, 1) || isSwap;
}

function graderOf(wanted) {
  const stem = stemOf(wanted);
  return remembered((word) => {
    if (stemOf(word) === stem) return WHOLE;
    if (word.includes(wanted)) return word.startsWith(wanted) ? START : INSIDE;
    const isNear = () => isSlip(word, wanted) || isSlip(word.replace(/s$/, ""), wanted);
    return wanted.length >= SLIPPED && /^\D+$/.test(wanted) && isNear() ? SLIP : NONE;
  });
}

/** Keep the items whose text matches a query, the best matches first and else in their order. */
function matching(items, textOf, query) {
  const wanted = wordsOf(query);
  const [graders, found] = [wanted.map(graderOf), [[], [], [], [], [], []]];
  for (const item of items) {
    const words = wordsOf(textOf(item));
    let grade = WHOLE;
    for (const grader of graders)
      grade = Math.max(
        grade,
        words.reduce((best, word) => Math.min(best, grader(word)), NONE),
      );
    found[grade === WHOLE && words.join() === wanted.join() ? EXACT : grade].push(item);
  }
  return found.slice(0, NONE).flat();
}

const matchingGroups = (groups, query) => matching(groups, titleOf, query);
