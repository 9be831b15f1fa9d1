// Time spent in each skill, and what never ran.

const totalSeconds = skills => sum(Object.values(skills).map(skill => skill.seconds));

// `earlier` is the same archetype's skills in the runs compared with, if there are any.
function skillBars(archetype, skills, earlier) {
  const total = totalSeconds(skills) || 1, earlierTotal = earlier && (totalSeconds(earlier) || 1);
  const cells = (name, time, was) =>
    barCells(name, (time ?? 0) / total, earlier && (was ?? 0) / earlierTotal);
  function skillRow(name) {
    const skill = member(skills, name), was = member(earlier, name);
    const title = `${counted(skill?.starts ?? 0, "start")}, ${seconds(skill?.seconds ?? 0)}`;
    const states = Object.entries(skill?.states ?? {}).sort(([, a], [, b]) => b - a);
    const own = cells(name, skill?.seconds, was?.seconds);
    if (states.length === 0) return html("div", { class: "bars leaf", title }, own);
    return html("details", {}, html("summary", { class: "bars", title }, own),
      states.map(([state, time]) =>
        html("div", { class: "bars", title: seconds(time) }, cells(state, time, member(was?.states, state)))));
  }
  const ran = skill => skill?.starts > 0 || skill?.seconds > 0;
  const time = name => member(skills, name)?.seconds ?? 0;
  const names = Object.keys({ ...earlier, ...skills })
    .filter(name => ran(member(skills, name)) || ran(member(earlier, name)))
    .sort((a, b) => time(b) - time(a));
  return html("div", {},
    html("h4", {}, archetype, " ", soft(`${rounded(totalSeconds(skills) / 60)} minutes`)),
    names.map(skillRow));
}

function skillsSection(group) {
  const note = "The share of each archetype's time. Open a skill for its states." +
    (group.before ? " A mark shows the share before." : "");
  return section("Time in each skill", note, html("div", { class: "archetypes" },
    Object.entries(group.skills).map(([archetype, skills]) =>
      skillBars(archetype, skills, member(group.before?.skills, archetype)))));
}

function hasRun(group, { archetype, skill, state }) {
  const times = member(member(group.skills, archetype), skill);
  return state === null ? times?.starts > 0 || times?.seconds > 0 : member(times?.states, state) > 0;
}

// What is listed by one of some groups, and ran in none.
function neverRanTable(groups) {
  const archetypes = new Map();
  for (const unused of groups.flatMap(group => group.never_ran)) {
    if (groups.some(group => hasRun(group, unused))) continue;
    if (!archetypes.has(unused.archetype)) archetypes.set(unused.archetype, new Map());
    const skills = archetypes.get(unused.archetype);
    if (!skills.has(unused.skill)) skills.set(unused.skill, new Set());
    if (unused.state !== null) skills.get(unused.skill).add(unused.state);
  }
  if (archetypes.size === 0) return html("p", {}, "Every skill and every state ran.");
  const chips = (skills, whole) => [...skills]
    .filter(([, states]) => whole === (states.size === 0))
    .map(([skill, states]) => html("span", { class: "chip" },
      whole ? skill : [html("span", { class: "soft" }, skill, ": "), [...states].join(", ")]));
  return table(["Archetype", "Skills", "States of skills that did run"],
    [...archetypes].map(([archetype, skills]) => row([archetype, chips(skills, true), chips(skills, false)])),
    { class: "unused" });
}

function neverRanSection(group, current) {
  const scopes = current.length > 1 ? [[group], current] : [[group]];
  return section("Never ran", "Either nothing here calls for these, or something keeps them from running.",
    chooser(["In these runs", "In the whole report"].slice(0, scopes.length),
      index => neverRanTable(scopes[index])));
}
