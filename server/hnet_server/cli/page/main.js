// Pointing at or focusing a word or a vertex shows it. A click keeps it, and Escape lets it go.

const SHOWN_TOKENS = 6;
const choices = new Map(); // from each button to its { word } or { vertex }
let kept = null;

const prose = (text) => text.split("`").map((part, index) => (index % 2 ? snippet(part) : part));

// Occurrences of the same text count as one.
function tokenList(tokens) {
  const shares = new Map();
  for (const { text, share } of tokens) shares.set(text, share + (shares.get(text) ?? 0));
  const ranked = [...shares].sort((a, b) => b[1] - a[1]).slice(0, SHOWN_TOKENS);
  return ranked.flatMap(([text, share]) => [", ", snippet(text), ` ${percent(share)}`]).slice(1);
}

function wordDetail(word) {
  const context = `. The type's name and the file's comments took ${percent(word.context_share)}.`;
  return [html("b", {}, prose(word.text)), " attended to ", ...tokenList(word.tokens), context];
}

function vertexDetail(vertex) {
  const subtree = subtreeOf.get(vertex);
  const parts = [`Line ${data.vertices[vertex].line}: ${kindName(vertex)}, which is not ranked.`];
  if (subtree) {
    const rank = html("b", {}, [`Rank ${subtree.rank} of ${data.subtrees.length}`]);
    parts.splice(0, 1, rank, `, with ${percent(subtree.share)} of the attention.`);
    if (subtree.tokens.length) parts.push(" Weightiest tokens: ", ...tokenList(subtree.tokens), ".");
  }
  for (const [kind, phrase] of [["data", "Takes data from"], ["control", "Is controlled by"]]) {
    const edges = data.edges.filter((edge) => edge.kind === kind && edge.target === vertex);
    const lines = [...new Set(edges.map((edge) => data.vertices[edge.source].line))];
    if (lines.length) parts.push(` ${phrase} line${lines[1] ? "s" : ""} ${lines.join(", ")}.`);
  }
  return parts;
}

function overview() {
  const structure = Math.round(100 * data.structure_share);
  const gate = `Gate: ${structure}% structure, ${100 - structure}% text.`;
  return [
    data.words.length ? "Point at a word to see the code that it attended to, or at " : "Point at ",
    "a vertex to see its edges. A click keeps the choice, and Escape clears it. ",
    data.structure_share === null ? "" : gate,
  ];
}

function show(button) {
  const { word, vertex } = choices.get(button) ?? {};
  for (const each of choices.keys()) {
    each.classList.toggle("shown", each === button);
    each.setAttribute("aria-pressed", each === kept);
  }
  const marked = data.vertices[vertex];
  const detail = word ? wordDetail(word) : marked ? vertexDetail(vertex) : overview();
  byId("detail").replaceChildren(html("span", {}, detail));
  byId("scale-title").textContent = word ? "This word's attention" : "Attention";
  byId("code").closest("section").classList.toggle("by-word", Boolean(word));
  paintCode(word ? wordHeat(word) : data.heat, marked);
  spotlight(vertex);
  revealLine((word?.tokens[0] ?? marked)?.line);
}

function keep(button) {
  kept = button;
  show(kept);
}

function choosable(button, choice) {
  choices.set(button, choice);
  button.onmouseenter = button.onfocus = () => show(button);
  button.onmouseleave = button.onblur = () => show(kept);
  button.onclick = () => keep(button === kept ? null : button);
  return button;
}

// The summary as it is written, with a button on each of its words.
function summaryParts() {
  const parts = [];
  let rest = data.summary;
  for (const word of data.words) {
    const at = rest.toLowerCase().indexOf(word.text.toLowerCase());
    if (!word.text || at < 0) continue;
    const button = html("button", {}, prose(rest.slice(at, at + word.text.length)));
    parts.push(...prose(rest.slice(0, at)), choosable(button, { word }));
    rest = rest.slice(at + word.text.length);
  }
  return [...parts, ...prose(rest)];
}

document.title = visible(`${data.name} in ${data.file}`);
byId("place").append(visible(`${data.file}:${data.member.line} · ${data.name} · generated summary`));
filled(byId("summary"), {}, summaryParts());
byId("unread").hidden = !data.unread;
drawGraph();
vertexButtons.forEach((button, vertex) => choosable(button, { vertex }));
for (const box of document.querySelectorAll("input")) {
  box.onchange = () => {
    switchEdges(box.value, box.checked);
    show(kept);
  };
}
document.onkeydown = (event) => {
  if (event.key === "Escape") keep(null);
};
show(null);
