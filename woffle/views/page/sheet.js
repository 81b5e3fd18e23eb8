// The review sheet: the groups as they were fitted, and the decisions made on this page.

const NUMBER = /[£$€]?[.,]?\p{Nd}[\p{Nd}.,\s]*(?:[eE][-+]?\p{Nd}+)?[%£$€]?/u.source;
const FORMULA = new RegExp(`^[\\s\\x1c-\\x1f\\x85]*(?:[=@＝＠]|[-+－＋](?!(?:${NUMBER})?$))`, "u");

/** Write a cell of CSV, with an apostrophe before anything that a spreadsheet would run. */
function csvCell(value) {
  const text = FORMULA.test(value) ? `'${value}` : String(value);
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function sheetRow(fitted, edited) {
  const kept = heir(edited);
  return {
    id: ids[fitted.index],
    tier: fitted.tier,
    label: fitted.label,
    parent: data.labels[fitted.parent.index] ?? "",
    rows: fitted.rows,
    doubt: doubts[fitted.index] / 100,
    named_by: fitted.step,
    members: typicalOf(fitted).join(" | "),
    rename_to: isLive(edited) && edited.label !== fitted.label ? edited.label : "",
    merge_into: isLive(kept) && kept !== edited ? data.labels[kept.index] : "",
    move_to: "",
  };
}

function downloadSheet(tree) {
  const rows = grow([]).groups.map((group) => sheetRow(group, tree.groups[group.index]));
  rows.sort((a, b) => b.rows * b.doubt - a.rows * a.doubt);
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
  const csv = lines.map((cells) => `${cells.map(csvCell).join(",")}\r\n`).join("");
  const href = URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" }));
  element("a", { href, download: "review.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
