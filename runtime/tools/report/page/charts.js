// Intervals, bars, and the curve of detections over time.

// A share as a dot on a line from 0 to 1, inside its interval, and then in words.
function shareChart(estimate) {
  if (estimate.value === null) return "–";
  const x = share => 4 + 60 * share;
  return html("span", { class: "figure" },
    svg("svg", { class: "interval", "aria-hidden": true },
      svg("line", { class: "track", x1: x(0), x2: x(1), y1: 6, y2: 6 }),
      svg("line", { class: "span", x1: x(estimate.low), x2: x(estimate.high), y1: 6, y2: 6 }),
      svg("circle", { cx: x(estimate.value), cy: 6, r: 3.5 })),
    html("span", { class: "percent" }, percent(estimate.value)), aside(estimate, percent));
}

// The three cells of a row of class "bars". A mark shows the share `before`, if there is one.
function barCells(name, share, before) {
  const title = before === undefined ? "" : `Before: ${percent(before)}`;
  return [
    html("span", {}, name),
    html("span", { class: "bar", title },
      share > 0 && html("i", { style: `width: ${100 * share}%` }),
      before !== undefined && html("b", { style: `left: ${100 * before}%` })),
    html("span", {}, percent(share)),
  ];
}

// The least of 1, 2, 5, 10, 20... that is at least `rough`.
function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return [1, 2, 5, 10].map(factor => factor * power).find(step => step >= rough);
}

// The corners of a staircase through one figure of each point, on to the time `end`.
function staircase(curve, figure, end) {
  let share = 0;
  const corners = [[0, 0]];
  for (const point of curve) {
    corners.push([point.seconds, share], [point.seconds, point[figure]]);
    share = point[figure];
  }
  return [...corners, [end, share]];
}

function detectionChart(group) {
  const width = 740, height = 250, left = 44, right = 720, top = 10, bottom = 224;
  const sides = [group.before, group].filter(Boolean);
  // Little is learned from the flat stretch after the last detection.
  const latest = greatest(sides.map(side => side.curve.at(-1).seconds || side.longest));
  const end = Math.max(1, Math.min(1.25 * latest, greatest(sides.map(side => side.longest))));
  const x = time => left + (right - left) * time / end, y = share => bottom - (bottom - top) * share;
  const points = corners => corners.map(([time, share]) => `${x(time)},${y(share)}`).join(" ");
  const step = roundStep(end / 8);
  const times = Array.from({ length: Math.floor(end / step) + 1 }, (_, index) => index * step);
  return svg("svg", { class: "curve", viewBox: `0 0 ${width} ${height}`, role: "img",
                      "aria-label": "The share of runs with a detection, over time" },
    [0, 0.25, 0.5, 0.75, 1].map(share => [
      svg("line", { x1: left, x2: right, y1: y(share), y2: y(share) }),
      svg("text", { x: left - 6, y: y(share) + 4, "text-anchor": "end" }, percent(share))]),
    times.map(time => svg("text", { x: x(time), y: height - 6, "text-anchor": "middle" },
      `${decimals(time, step < 1 ? 1 : 0)} s`)),
    sides.map(side => svg("g", { class: side === group ? "now" : "before" },
      svg("polygon", { class: "band", points: points(
        [...staircase(side.curve, "high", end), ...staircase(side.curve, "low", end).reverse()]) }),
      svg("polyline", { class: "line", points: points(staircase(side.curve, "value", end)) }))));
}
