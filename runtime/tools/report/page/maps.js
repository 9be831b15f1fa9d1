// Heat maps over the level.

const TERRAIN = new Map([
  [".", ["floor", [31, 37, 46]]], ["#", ["wall", [84, 96, 115]]], ["=", ["low cover", [86, 76, 62]]],
  ["o", ["window", [52, 92, 117]]], ['"', ["grass", [33, 62, 53]]], ["+", ["door", [128, 92, 58]]],
  ["^", ["too steep", [58, 56, 66]]], ["_", ["open air", [12, 14, 18]]],
]);

// How much of its colour a storey keeps, where it is seen through the open air of another.
const DIMMED = 0.45;

const LAYERS = [
  ["routes", "Routes", "Runs in which the player passed through"],
  ["first_detections", "First detections", "Where the player was, when first spotted"],
  ["detections", "All detections", "Where the player was, each time it was spotted"],
  ["player_deaths", "Player deaths", "Where players fell"],
  ["other_deaths", "Other deaths", "Where everybody else fell"],
  ["glitches", "Glitches", "Where the agent was"],
];

// Each runs from dark to light, so that it reads without its hue.
const WARM = [[122, 54, 160], [214, 66, 94], [249, 152, 52], [252, 246, 170]];
const MORE = [[120, 66, 30], [235, 140, 40], [255, 226, 160]];
const FEWER = [[36, 74, 128], [66, 156, 235], [196, 232, 255]];

const CANVAS_SIDE = 1170, SMALLEST_SQUARE = 6; // pixels, which are drawn at about half size

const rgb = color => `rgb(${color.map(Math.round)})`;

function shade(ramp, share) {
  const place = share * (ramp.length - 1), index = Math.min(Math.floor(place), ramp.length - 2);
  return rgb(ramp[index].map((from, part) => from + (ramp[index + 1][part] - from) * (place - index)));
}

const storeysOf = map => map?.storeys ?? (map ? [map] : []);
const storeyName = (map, storey) => map?.storeys?.[storey]?.name ?? `storey ${storey + 1}`;

function cellColor(storeys, storey, x, y) {
  const air = TERRAIN.get("_")[1];
  let seen = storey;
  while (seen > 0 && storeys[seen].rows[y]?.[x] === "_") seen--;
  const color = (TERRAIN.get(storeys[seen].rows[y]?.[x]) ?? TERRAIN.get("."))[1];
  return seen === storey ? color : color.map((part, index) => air[index] + (part - air[index]) * DIMMED);
}

// A picture with a pixel for each cell, made once for each storey.
function terrainOf(map, storey) {
  const storeys = storeysOf(map), own = storeys[storey];
  if (!own || own.picture) return own?.picture;
  const width = Math.max(1, greatest(own.rows.map(cells => cells.length)));
  const image = new ImageData(width, Math.max(1, own.rows.length));
  own.rows.forEach((cells, y) => {
    for (let x = 0; x < cells.length; x++) {
      image.data.set(cellColor(storeys, storey, x, y), 4 * (y * width + x));
      image.data[4 * (y * width + x) + 3] = 255;
    }
  });
  own.picture = html("canvas", { width, height: image.height });
  own.picture.getContext("2d").putImageData(image, 0, 0);
  return own.picture;
}

// Adds a group's counts, each times `weight`, to a Map of squares by place.
function addSquares(squares, flat, weight) {
  for (let index = 0; index < flat.length; index += 3) {
    const [x, y, count] = flat.slice(index, index + 3), place = `${x}, ${y}`;
    squares.set(place, { x, y, value: (squares.get(place)?.value ?? 0) + count * weight });
  }
  return squares;
}

function paintHeat({ map, storey }, squares, most, isChange) {
  const terrain = terrainOf(map, storey), all = [...squares.values()], least = isChange ? 0 : 1;
  const across = terrain ? terrain.width * map.cell : greatest(all.map(({ x }) => x)) + 2;
  const down = terrain ? terrain.height * map.cell : greatest(all.map(({ y }) => y)) + 2;
  const scale = CANVAS_SIDE / Math.max(across, down), side = Math.max(scale, SMALLEST_SQUARE);
  const canvas = html("canvas", { width: Math.ceil(across * scale), height: Math.ceil(down * scale) });
  const pen = canvas.getContext("2d");
  pen.fillStyle = rgb(TERRAIN.get(".")[1]);
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingEnabled = terrain?.width > canvas.width;
  if (terrain) pen.drawImage(terrain, 0, 0, canvas.width, canvas.height);
  // A lone square has to stand out, but a carpet of them must not hide the level.
  const faintest = isChange || all.length > across * down / 5 ? 0.25 : 0.8;
  for (const { x, y, value } of all.sort((a, b) => Math.abs(a.value) - Math.abs(b.value))) {
    if (Math.abs(value) < 1e-9) continue;
    // The root keeps one hot square from making all the others look alike.
    const strength = Math.sqrt(most > least ? (Math.abs(value) - least) / (most - least) : 1);
    pen.globalAlpha = Math.min(1, faintest + strength);
    pen.fillStyle = shade(!isChange ? WARM : value > 0 ? MORE : FEWER, strength);
    const left = Math.round(x * scale), top = Math.round(y * scale);
    pen.fillRect(left, top, Math.round(x * scale + side) - left, Math.round(y * scale + side) - top);
  }
  return { canvas, across, down };
}

function heatFigure(where, [title, meaning], squares, most, isChange) {
  const { canvas, across, down } = paintHeat(where, squares, most, isChange);
  const format = value => isChange ? signed(value, 1) : decimals(value, 0);
  const least = isChange ? 0 : 1;
  const caption = html("p", {}, meaning);
  fill(canvas, {
    role: "img", "aria-label": `${title}: a heat map`,
    onmousemove(event) {
      const place = [event.offsetX / canvas.clientWidth * across,
                     event.offsetY / canvas.clientHeight * down].map(Math.floor).join(", ");
      caption.textContent = `At ${place}: ${format(squares.get(place)?.value ?? 0)}`;
    },
    onmouseleave() { caption.textContent = meaning; },
  }, []);
  const ramp = isChange ? [...[...FEWER].reverse(), TERRAIN.get(".")[1], ...MORE] : WARM;
  return html("figure", {},
    html("figcaption", {}, html("div", {}, html("h4", {}, title), caption),
      most > least && html("p", { class: "scale" }, format(isChange ? -most : least),
        html("i", { style: `background: linear-gradient(to right, ${ramp.map(rgb)})` }), format(most))),
    canvas);
}

// `weights` lists groups, each with what one of its counts is worth.
function heatFigures(map, weights) {
  const isEmpty = ([layer]) => weights.every(([group]) => group.heat[layer].length === 0);
  const empty = LAYERS.filter(isEmpty).map(([, title]) => title.toLowerCase());
  // The storeys of a layer share one scale. One on which nothing happened is left out.
  function figures([layer, title, meaning]) {
    const length = greatest(weights.map(([group]) => group.heat[layer].length));
    const storeys = Array.from({ length }, (_, storey) => weights.reduce(
      (squares, [group, weight]) => addSquares(squares, group.heat[layer][storey] ?? [], weight), new Map()));
    const most = greatest(storeys.flatMap(squares => [...squares.values()].map(({ value }) => Math.abs(value))));
    const named = storey => map?.storeys || length > 1 ? `${title}: ${storeyName(map, storey)}` : title;
    return storeys.flatMap((squares, storey) => squares.size === 0 ? [] :
      [heatFigure({ map, storey }, [named(storey), meaning], squares, most, weights.length > 1)]);
  }
  return html("div", {},
    html("div", { class: "maps" }, LAYERS.filter(layer => !isEmpty(layer)).flatMap(figures)),
    html("p", { class: "key soft small" },
      [...TERRAIN.values()].slice(1, map?.storeys ? undefined : -2).map(([name, color]) =>
        html("span", {}, html("i", { style: `background: ${rgb(color)}` }), name)),
      empty.length > 0 && `Nothing to show for: ${empty.join(", ")}.`));
}

function mapsSection(group) {
  const { before, map } = group;
  const views = [["Now", () => heatFigures(map, [[group, 1]])]];
  if (before?.runs) views.push(
    ["Before", () => heatFigures(before.map, [[before, 1]])],
    ["Change, per 100 runs", () => heatFigures(map, [[group, 100 / group.runs], [before, -100 / before.runs]])]);
  const note = "Counts for each square metre. Point at one to read it." +
    (map ? "" : " There is no terrain, since these files lack the line that holds the map.");
  return section("Where", note, chooser(views.map(([label]) => label), index => views[index][1]()));
}
