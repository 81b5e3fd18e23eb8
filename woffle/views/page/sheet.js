// The page's review sheet: a row for each edit, and for each that an earlier sheet had and is undone.

const NUMBER = /[£$€]?[.,]?\p{Nd}[\p{Nd}.,\s]*(?:[eE][-+]?\p{Nd}+)?[%£$€]?/u.source;
const FORMULA = new RegExp(`^[\\s\\x1c-\\x1f\\x85]*(?:[=@＝＠]|[-+－＋](?!(?:${NUMBER})?$))`, "u");
const DECISIONS = ["rename_to", "merge_into", "move_to", "split"];
const COLUMNS = ["id", "tier", "label", "members", ...DECISIONS, "to_tier", "to_id", "edit"];

/** Write a cell of CSV, with an apostrophe before anything that a spreadsheet would run. */
function csvCell(value) {
  const text = FORMULA.test(value) ? `'${value}` : String(value || "");
  return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Read CSV, with commas or semicolons, as an object for each row. */
function csvRows(csv) {
  const mark = csv.match(/[,;]/)?.[0] ?? ",";
  const pattern = new RegExp(`(?:"((?:[^"]|"")*)"|([^${mark}\r\n]*))(${mark}|\r?\n|$)`, "g");
  const lines = [[]];
  for (const [, quoted, plain, end] of csv.matchAll(pattern)) {
    const cell = quoted?.replaceAll('""', '"') ?? plain;
    lines.at(-1).push(cell[0] === "'" && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell);
    if (end !== mark) lines.push([]);
  }
  const [header, ...rows] = lines.filter((cells) => cells.some(Boolean));
  return rows.map((cells) => Object.fromEntries(header.map((name, n) => [name, cells[n] ?? ""])));
}

const rowOf = ({ id, tier, label, kind, value, toTier, toId, name }) => ({
  id,
  tier,
  label,
  members: tier === "text" ? `“${label}”` : "", // where no spreadsheet takes it for a number
  [kind]: value,
  to_tier: toTier,
  to_id: toId,
  edit: name,
});

function editIn(row) {
  const kind = DECISIONS.find((name) => row[name]);
  const isText = row.tier === "text";
  const label = isText ? row.members?.slice(1, -1) : row.label;
  const subject = { id: +row.id || 0, tier: isText ? row.tier : +row.tier, label };
  const target = { label: row[kind], id: +row.to_id || 0, tier: +row.to_tier || 0 };
  return { ...editOf(subject, kind, target), name: row.edit };
}

function sheetText() {
  send();
  const undone = journal.withdrawn.map((edit) => ({ tier: "undone", edit }));
  const cellsOf = (row) => [...COLUMNS.map((name) => row[name]), data.stamp];
  const lines = [[...COLUMNS, "codebook"], ...[...journal.sent.map(rowOf), ...undone].map(cellsOf)];
  return lines.map((cells) => `${cells.map(csvCell).join(",")}\r\n`).join("");
}

/** Download the sheet, under a name that no earlier one has, and give that name. */
function downloadSheet() {
  const href = URL.createObjectURL(new Blob(["\ufeff", sheetText()], { type: "text/csv" }));
  const time = new Date().toLocaleString("sv").replace(/[-:]/g, "").replace(" ", "-");
  element("a", { href, download: `review-${time}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `review-${time}.csv`;
}

/** Add a downloaded sheet's edits to the page's. Gives what is wrong with it, if anything is. */
function loadSheet(csv) {
  const rows = csvRows(csv);
  if (!rows.length || !rows.every((row) => row.edit))
    return "That is not a sheet from a report page. Apply it with woffle review --edits.";
  if (rows.some((row) => row.codebook !== data.stamp))
    return "That sheet is from another report. Load it there, or apply it with woffle review --edits.";
  const loaded = rows.filter((row) => DECISIONS.some((name) => row[name])).map(editIn);
  const known = new Set(journal.edits.map(contentOf));
  const edits = journal.edits.concat(loaded.filter((edit) => !known.has(contentOf(edit))));
  const { problem } = tried(edits);
  if (problem) return `That sheet does not fit the edits on this page. ${problem}`;
  if (!journal.sent.length && !journal.withdrawn.length && !journal.edits.length) {
    journal.sent = loaded;
    journal.withdrawn = rows.filter((row) => row.tier === "undone").map((row) => row.edit);
  }
  record(edits);
}
