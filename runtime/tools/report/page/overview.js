// The headline figures: of all groups side by side, of one, and of a change.

const isSure = ({ low, high }) => low !== null && (low > 0 || high < 0);

function changeText(change, format, unit = "") {
  return html("span", { class: "figure" },
    html("span", { class: isSure(change) ? "sure" : "" }, shown(change.value, value => format(value) + unit)),
    aside(change, format));
}

const points = share => signed(100 * share, 1);

function groupsTable(groups, choose) {
  const compared = groups.some(group => group.change);
  const buttons = groups.map(group => html("button", {}, group.label));
  const rows = groups.map((group, index) => row([
    buttons[index],
    html("span", { class: "figure" }, decimals(group.runs, 0)),
    shareChart(group.win_rate),
    ...compared ? [group.change && changeText(group.change.win_rate, points, " points")] : [],
    shareChart(group.detection.rate),
    estimated(group.detection.median_seconds, seconds),
    decimals(group.glitches.count, 0),
    html("span", { class: group.errors.length ? "bad" : "" }, group.errors.length),
  ], { class: "choosable", onclick() { press(buttons, index); choose(group); } }));
  press(buttons, 0);
  return section("Side by side", "Choose a row to see it in full below.", table(
    ["Level, player, difficulty", "Runs", "Won", ...compared ? ["Change"] : [], "Detected",
     "Half detected by", "Glitches", "Errors"], rows));
}

function settingsText({ settings, recorded, runs, incomplete }) {
  const parts = [counted(runs, recorded ? "recording" : "run") +
                 (recorded ? "" : ` of up to ${settings.seconds} s`)];
  if (incomplete) parts.push(`${incomplete} more did not complete, and count only under Errors`);
  parts.push(...settings.populate.map(({ archetype, count }) => `${count} × ${archetype} added`),
             ...settings.set.map(({ param, value }) => `${param}=${value}`),
             ...settings.scripts.map(folder => `scripts from ${folder}`));
  return parts.join(" · ");
}

function cards({ win_rate, detection, glitches, active_agent_hours }) {
  const card = (title, figure, note) =>
    html("section", {}, html("span", { class: "soft" }, title), html("strong", {}, figure), soft(note));
  const median = detection.median_seconds;
  return html("div", { class: "cards" },
    card("Won", percent(win_rate.value), range(win_rate, percent)),
    card("Detected", percent(detection.rate.value), range(detection.rate, percent)),
    card("Half were detected by", shown(median.value, seconds),
      median.value === null ? "Fewer than half ever were" : range(median, seconds)),
    card("Glitches", decimals(glitches.count, 0), `in ${rounded(active_agent_hours)} active agent-hours`));
}

function changeSection(group) {
  const { before, change } = group;
  const perRun = side => side.glitches.count / side.runs;
  const time = change => signed(change, 1);
  const measures = [
    ["Won", side => percent(side.win_rate.value), change.win_rate, points, " points"],
    ["Detected", side => percent(side.detection.rate.value), change.detection_rate, points, " points"],
    ["Mean time to detection, where there was one",
      side => shown(side.detection.mean_seconds_if_detected, seconds),
      change.mean_seconds_if_detected, time, " s"],
    ["Mean length of a run", side => seconds(side.mean_seconds), change.mean_seconds, time, " s"],
    ["Glitches in a run", side => decimals(perRun(side), 2),
      change.glitches_per_run, count => signed(count, 2)],
  ];
  function verdict(estimate) {
    if (isSure(estimate)) return html("span", { class: "sure" }, estimate.value > 0 ? "▲ up" : "▼ down");
    return html("span", { class: "soft" }, estimate.value ? "could be chance" : estimate.value === 0 && "no change seen");
  }
  const pairs = change.pairs === 0 ? "No runs share a seed." :
    `${counted(change.pairs, "run is", "runs are")} paired by seed, ` +
    `and ${decimals(change.identical, 0)} ended in the very same state.`;
  return section("What changed", `Against ${before.label} · ${settingsText(before)}. ${pairs}`,
    table(["", "Before", "Now", "Change", ""], measures.map(([name, figure, estimate, format, unit]) =>
      row([name, figure(before), figure(group),
           changeText(estimate, format, unit), verdict(estimate)]))));
}

function endings({ outcomes, runs }) {
  const shares = new Map(Object.entries(outcomes).map(([outcome, count]) => [outcome, count / runs]));
  return shares.set(null, (runs - sum(Object.values(outcomes))) / runs);
}

function outcomesSection(group, wins) {
  const now = endings(group), before = group.before && endings(group.before);
  const names = [...new Set([...now.keys(), ...before?.keys() ?? []])]
    .filter(name => now.get(name) || before?.get(name))
    .sort((a, b) => (now.get(b) ?? 0) - (now.get(a) ?? 0));
  const label = name => name === null ? "no outcome" : [name, wins.includes(name) && soft(" (win)")];
  return section("How runs ended", before && "A mark shows the share before.", names.map(name =>
    html("div", { class: "bars" }, barCells(label(name), now.get(name) ?? 0, before && (before.get(name) ?? 0)))));
}

function objectivesSection({ objectives, runs, before }) {
  const earlier = text => before?.objectives.find(each => each.text === text)?.rate.value;
  return objectives.length > 0 && section("Objectives",
    "How many runs got past each." + (before ? " A mark shows the share before." : ""),
    table(["Objective", "", "Got past", "Stopped here", "Mean time"], objectives.map(({ text, met, rate, mean_seconds }, index) => row([
      `${index + 1}. ${text}`,
      barCells(text, rate.value, earlier(text))[1],
      html("span", { class: "figure" }, `${decimals(met, 0)} · `, estimated(rate, percent)),
      decimals(Math.max((objectives[index - 1]?.met ?? runs) - met, 0), 0),
      shown(mean_seconds, seconds),
    ])), { class: "funnel" }));
}

const detectionSection = group => section("Time to detection",
  "The share of runs in which a player had been spotted by then." + (group.before ? " The dashed line is before." : ""),
  detectionChart(group));
