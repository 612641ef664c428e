// The page's data, and the only ways in which text enters the document: never as markup.

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const percent = (share) => (share > 0.005 ? `${Math.round(100 * share)}%` : "under 1%");

// Spells out control characters, and those that would reorder the text around them.
function visible(text) {
  const spelled = (character) => "\\u" + character.charCodeAt(0).toString(16).padStart(4, "0");
  return text.replace(/(?!\t)[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/gu, spelled);
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children) node.append(typeof child === "string" ? visible(child) : child);
  return node;
}

const html = (tag, attributes = {}, children = []) =>
  filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, children = []) =>
  filled(document.createElementNS(byId("before").namespaceURI, tag), attributes, children);
const snippet = (text) => html("code", {}, [text.replace(/\s+/g, " ")]);
