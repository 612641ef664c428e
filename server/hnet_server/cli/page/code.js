// The code, painted by the heat of its subtrees or by the attention of one word.

const LEVELS = 5;
const LEAST_FULL_SCALE = 0.2; // so that a word which looked elsewhere leaves the code pale
const LEAST_PAINTED = 0.01;

function wordHeat({ tokens }) {
  const fullScale = Math.max(LEAST_FULL_SCALE, tokens[0]?.share ?? 0);
  const painted = tokens.filter((token) => token.share >= LEAST_PAINTED);
  const level = (token) => Math.ceil(LEVELS * (token.share / fullScale));
  return painted.map((token) => ({ ...token, level: level(token) }));
}

// Where spans of `heat` overlap, the first one counts. `marked` is a span or nothing.
function paintCode(heat, marked) {
  const spans = marked ? [...heat, marked] : heat;
  const borders = [...new Set(spans.flatMap((span) => [span.start, span.end]))];
  borders.sort((a, b) => a - b);
  const lines = data.lines.map(({ number, start, text }) => {
    const characters = [...text]; // offsets count code points
    const end = start + characters.length;
    const stops = [start, ...borders.filter((border) => start < border && border < end), end];
    const runs = stops.slice(1).map((stop, index) => {
      const holds = (span) => span.start <= stops[index] && stops[index] < span.end;
      const run = html("span", {}, [characters.slice(stops[index] - start, stop - start).join("")]);
      const level = heat.find(holds)?.level;
      if (level) run.classList.add(`heat-${level}`);
      if (marked && holds(marked) && run.textContent.trim()) run.classList.add("marked");
      return run;
    });
    const indent = text.match(/^\s*/)[0].replaceAll("\t", "    ").length;
    const wrapped = html("div", { style: `--hang: ${indent + 4}ch` }, runs);
    return html("div", { class: "line", "data-number": number }, [wrapped]);
  });
  byId("code").replaceChildren(...lines);
}

// Scrolls the code's own pane, and never the page, which would move what is under the pointer.
function revealLine(number) {
  const pane = byId("code").parentElement;
  const line = pane.querySelector(`[data-number="${number}"]`)?.getBoundingClientRect();
  const view = pane.getBoundingClientRect();
  if (line && (line.top < view.top || line.bottom > view.bottom)) {
    pane.scrollTop += line.top - view.top - view.height / 3;
  }
}
