// Puts the page together.

const { report, figures } = JSON.parse(document.getElementById("data").textContent);

const groups = report.groups.map((group, index) =>
  ({ ...group, ...figures.groups[index], map: figures.maps[figures.groups[index].map] }));
for (const change of report.comparisons) {
  const before = groups[change.before], after = groups[change.after];
  if (before.runs && after.runs) Object.assign(after, { before, change });
}
const current = groups.filter(group => !group.baseline);

const details = html("div", {});

function showGroup(group) {
  details.replaceChildren(html("div", {},
    html("h2", {}, group.label),
    html("p", { class: "soft" }, settingsText(group)),
    group.runs > 0 && [
      cards(group),
      group.change && changeSection(group),
      html("div", { class: "columns" }, detectionSection(group), outcomesSection(group, report.winning_outcomes)),
      objectivesSection(group),
      tacticsSection(group),
      mapsSection(group),
      skillsSection(group),
      neverRanSection(group, current),
    ]));
}

const errorCount = sum(current.map(group => group.errors.length));
const levels = [...new Set(current.map(group => group.settings.level).filter(Boolean))];
document.title = ["Skulk report", ...levels.slice(0, 3)].join(" · ");

fill(document.querySelector("main"), {}, [
  html("h1", {}, "Skulk report"),
  html("p", { class: "soft" },
    counted(sum(current.map(group => group.runs)), "run"), " · ",
    `${rounded(report.active_agent_hours)} active agent-hours · `,
    html("a", { href: "#faults" },
      counted(report.glitches.count, "glitch", "glitches"), " and ", counted(errorCount, "error")),
    " · ranges are 95% confidence intervals"),
  report.warnings.map(warning => html("p", { class: "warning" }, warning)),
  current.length > 1 && groupsTable(current, showGroup),
  details,
  html("h2", { id: "faults" }, current.length > 1 ? "What went wrong, in all runs" : "What went wrong"),
  errorsSection(current),
  glitchesSection(current, report),
  phasesSection(report.phases),
]);
if (current.length > 0) showGroup(current[0]);
