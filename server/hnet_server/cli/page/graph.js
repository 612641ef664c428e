// The HCR as one row for each vertex, in source order. The indentation is the tree. Control and
// next-subtree edges run to the left of the rows, and data edges to the right.

const ROW = 28;
const INDENT = 14;
const MAX_DEPTH = 16; // deeper vertices are indented no further
const GUTTER = 100;
const RAIL = GUTTER - 14;

const subtreeOf = new Map(data.subtrees.map((subtree) => [subtree.vertex, subtree]));
const levelOf = new Map(data.heat.map((span) => [span.vertex, span.level]));
const depths = [0];
for (const { kind, source, target } of data.edges) {
  if (kind === "ast") depths[target] = depths[source] + 1;
}

const middle = (vertex) => (vertex + 0.5) * ROW;
const indent = (vertex) => INDENT * Math.min(depths[vertex], MAX_DEPTH);
const kindName = (vertex) => data.vertices[vertex].kind.replaceAll("_", " ");

function arrowhead(x, y, degrees) {
  const transform = `translate(${x} ${y}) rotate(${degrees})`;
  return svg("polygon", { points: "0,0 -6,-3 -6,3", transform });
}

// An edge leaves a row below its middle and enters one above it. Longer ones reach further out.
function arc({ source, target }, x, side) {
  const [from, to] = [middle(source) + 3, middle(target) - 3];
  const reach = x + side * (20 + 0.95 * GUTTER * (1 - 0.93 ** Math.abs(target - source)));
  return [
    svg("path", { d: `M${x} ${from} C${reach} ${from} ${reach} ${to} ${x + side * 5} ${to}` }),
    arrowhead(x, to, side > 0 ? 180 : 0),
  ];
}

const SHAPES = {
  ast({ source, target }) {
    const [from, to] = [GUTTER + indent(source) + INDENT / 2, GUTTER + indent(target)];
    const top = middle(source) + ROW / 2 - 3;
    return [svg("path", { d: `M${from} ${top} V${middle(target)} H${to}` })];
  },
  next_subtree: ({ source, target }) => [
    svg("path", { d: `M${RAIL} ${middle(source) + 4} V${middle(target) - 8}` }),
    arrowhead(RAIL, middle(target) - 4, 90),
  ],
  control: (edge) => arc(edge, RAIL - 5, -1),
  data: (edge) => arc(edge, 1, 1),
};

function vertexButton(vertex) {
  const subtree = subtreeOf.get(vertex);
  if (!subtree) return html("button", { class: "structure" }, [kindName(vertex)]);
  const parts = [snippet(subtree.text), html("small", {}, [percent(subtree.share)])];
  return html("button", { class: `subtree heat-${levelOf.get(vertex) ?? 1}` }, parts);
}

const vertexButtons = data.vertices.map((_, vertex) => vertexButton(vertex));
const drawnEdges = data.edges.map((edge) => ({
  ...edge,
  shape: svg("g", { class: edge.kind }, SHAPES[edge.kind](edge)),
}));

function drawGraph() {
  byId("graph").style.setProperty("--row", `${ROW}px`);
  for (const side of ["before", "after"]) {
    filled(byId(side), { width: GUTTER, height: ROW * data.vertices.length }, []);
  }
  vertexButtons.forEach((button, vertex) => {
    byId("vertices").append(html("div", { style: `margin-left: ${indent(vertex)}px` }, [button]));
    const decides = data.edges.some((edge) => edge.kind === "control" && edge.source === vertex);
    if (subtreeOf.has(vertex) || decides) {
      byId("before").append(svg("circle", { cx: RAIL, cy: middle(vertex), r: 3 }));
    }
  });
  for (const { kind, shape } of drawnEdges) byId(kind === "data" ? "after" : "before").append(shape);
}

function switchEdges(kind, isOn) {
  for (const edge of drawnEdges) if (edge.kind === kind) edge.shape.classList.toggle("off", !isOn);
}

// Fades all but a vertex, its edges and their other ends; with no vertex, nothing.
function spotlight(vertex) {
  const near = new Set([vertex]);
  for (const { source, target, shape } of drawnEdges) {
    const touches = source === vertex || target === vertex;
    shape.classList.toggle("aside", vertex !== undefined && !touches);
    if (touches && !shape.classList.contains("off")) near.add(source).add(target);
  }
  vertexButtons.forEach((button, index) => {
    button.classList.toggle("aside", vertex !== undefined && !near.has(index));
  });
}
