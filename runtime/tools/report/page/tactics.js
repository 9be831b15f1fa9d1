// The tactics and the places that beat a level.

const MOST_MARKS = 25, MARK_RADIUS = 17;

const storeyOf = ({ example }) => example.storey ?? 0;

// A storey, with each of the best spots on it as a disc that holds its number in the table.
function spotsFigure(map, spots, storey) {
  const corners = new Map(spots.map(({ example: { x, y } }) => [`${x}, ${y}`, { x, y, value: 0 }]));
  const { canvas, across } = paintHeat({ map, storey }, corners, 0, false);
  const pen = canvas.getContext("2d"), scale = canvas.width / across;
  Object.assign(pen, { font: `bold ${1.2 * MARK_RADIUS}px sans-serif`, textAlign: "center", textBaseline: "middle" });
  // The best goes on top.
  for (const [index, { example, win_rate }] of [...spots.slice(0, MOST_MARKS).entries()].reverse()) {
    if (storeyOf({ example }) !== storey) continue;
    pen.fillStyle = shade(WARM.slice(1), win_rate.value);
    pen.beginPath();
    pen.arc(example.x * scale, example.y * scale, MARK_RADIUS, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
    pen.fillStyle = "black";
    pen.fillText(index + 1, example.x * scale, example.y * scale + 1);
  }
  fill(canvas, { role: "img", "aria-label": "The spots that won, on the map" }, []);
  return html("figure", {}, html("figcaption", {}, html("p", {},
    `The best spots${map?.storeys ? ` (${storeyName(map, storey)})` : ""}, by their numbers below. ` +
    "A lighter one won more of its fights.")), canvas);
}

const spotsFigures = (map, spots) =>
  [...new Set(spots.slice(0, MOST_MARKS).map(storeyOf))].sort((a, b) => a - b).map(storey => spotsFigure(map, spots, storey));

const placeText = ({ x, y, z }) => [x, y, z].filter(part => part !== undefined).map(part => decimals(part, 1)).join(", ");

const spotCells = ([index, { tactic, won, fights, example }]) => [
  index + 1,
  html("span", { class: "figure" }, tactic, html("br", {}), soft(`at ${placeText(example)}`)),
  html("span", { class: "figure" }, `${won} of ${fights}`),
  html("span", { class: "figure" }, when(example), html("br", {}), soft(`killed ${example.kills} of ${example.foes}`)),
  ...commandCells(example.command),
];

function tacticsSection({ tactics, spots, map }) {
  return tactics.length > 0 && section("What beats the level",
    "A bot wins a fight if it wins the level, or lives and kills more than half of those who fought. " +
    "If it only lives, that is a draw. A run in which nobody fought is left out.",
    html("div", { class: "maps" },
      table(["Tactic", "Fights", "Won", "Drawn", "Lost"], tactics.map(each =>
        row([each.tactic, each.fights, shareChart(each.win_rate), each.drawn, each.lost]))),
      spotsFigures(map, spots)),
    spots.length > 0 && [
      html("p", { class: "key soft small" }, HOW_TO_OPEN),
      longTable(["", "Tactic", "Won", "Example", "Command", ""], [...spots.entries()], spotCells),
    ]);
}
