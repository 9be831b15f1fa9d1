// Glitches and errors, each with the command that opens it in the viewer.

const ROWS_AT_A_TIME = 25;

const HOW_TO_OPEN = "Run a command in the folder where the sweep ran, with the same scripts, " +
  "and the viewer opens paused at that moment.";

function commandCells(command) {
  // Left alone, a line would break between the hyphens of an option.
  const code = html("code", {}, command.split(/(--[a-z]+)/).map((part, index) =>
    index % 2 ? html("span", { class: "figure" }, part) : part));
  async function copy({ target }) {
    getSelection().selectAllChildren(code);
    // Without a clipboard, as over plain HTTP, the selection is still there to be copied.
    const copied = await navigator.clipboard?.writeText(command).then(() => true, () => false);
    target.textContent = copied ? "Copied" : "Selected";
  }
  return [code, html("button", { onclick: copy }, "Copy")];
}

// A table that starts with a few of its rows, since there may be thousands.
function longTable(headings, items, cellsOf) {
  const whole = table(headings, [], { class: "moments" }), body = whole.querySelector("tbody");
  const more = html("button", { onclick: extend });
  function extend() {
    const from = body.rows.length, to = Math.min(items.length, Math.max(ROWS_AT_A_TIME, 4 * from));
    body.append(...items.slice(from, to).map(item => row(cellsOf(item))));
    more.textContent = `Show more of the other ${decimals(items.length - to, 0)}`;
    more.hidden = to === items.length;
  }
  extend();
  return html("div", {}, whole, more);
}

const runName = ({ seed }) => seed === null ? "recording" : `seed ${seed}`;
const when = moment => html("span", { class: "figure" }, runName(moment), html("br", {}), soft(clock(moment.tick)));

const glitchCells = glitch => [
  glitch.kind,
  [glitch.agent ?? "–", html("br", {}), soft(glitch.archetype)],
  [glitch.skill ?? "–", html("br", {}), soft(glitch.state)],
  when(glitch), ...commandCells(glitch.command),
];

function glitchesSection(groups, { glitches: rates, active_agent_hours }) {
  const all = groups.flatMap(group => group.glitches.list);
  const hours = `${rounded(active_agent_hours)} active agent-hours`;
  if (all.length === 0) return section("Glitches", `None in ${hours}.`);
  const kinds = Object.entries(rates.kinds).sort(([, a], [, b]) => b.count - a.count);
  const lists = kinds.map(([kind, { count }]) => [`${kind} (${count})`, all.filter(each => each.kind === kind)]);
  if (kinds.length > 1) lists.unshift([`All (${all.length})`, all]);
  return section("Glitches",
    `${decimals(all.length, 0)} in ${hours}, which is ${shown(rates.per_100_hours.value, rounded)} ` +
    `in 100 hours (${range(rates.per_100_hours, rounded)}). ${HOW_TO_OPEN}`,
    chooser(lists.map(([label]) => label), index =>
      longTable(["Kind", "Agent", "Doing", "When", "Command", ""], lists[index][1], glitchCells)));
}

function phasesSection(phases) {
  const kindsText = ({ kinds }) => Object.entries(kinds).map(([kind, { count }]) => `${count} ${kind}`).join(", ");
  const rows = ["combat", "search", "calm"].filter(name => phases[name].agent_hours > 0).map(name => {
    const { agent_hours, glitches } = phases[name];
    return row([name, rounded(agent_hours), glitches.count, estimated(glitches.per_100_hours, rounded), kindsText(glitches)]);
  });
  return rows.length > 0 && section("Glitches in combat and in search",
    "Only the enemies of a living player count. One is in combat for 10 s after any news of an enemy.",
    table(["Phase", "Agent-hours", "Glitches", "In 100 hours", "Kinds"], rows));
}

function errorsSection(groups) {
  const all = groups.flatMap(group => group.errors);
  return all.length > 0 && section("Errors", `Each has one example. ${HOW_TO_OPEN}`,
    longTable(["Error", "Runs", "Example", "Command", ""], all, error =>
      [html("code", { class: "bad" }, error.message), error.runs, when(error), ...commandCells(error.command)]));
}
