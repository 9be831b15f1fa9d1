-- What a sweep notes of a mission's objectives, and what the report makes of it.
local json = require "dkjson"
local sweeping = require "tests.scenarios.sweeping"

local each = sweeping.each

-- One objective is met each second, up to `far` of them. Two have the same text.
local MISSION = [[
local function at(step)
  return function(self) return skulk.time() >= step and self.params.far >= step end
end
return require "lib.mission" {
  params = { far = 3 },
  objectives = {
    { text = "</script>\27", test = at(1) },
    { text = "Again", test = at(2) },
    { text = "Again", test = at(3) },
  },
}]]

describe("a sweep of a mission", function()
  local desk, runs = nil, {}

  setup(function()
    desk = sweeping.desk()
    desk:write("mine/levels/fate.lua", MISSION)
    desk:write("yard.lua", (sweeping.level():gsub('"hunter"', '"player"')))
    desk:sweep(0, "--seeds 1 --seconds 4 --vary levels/fate.far=0,2,3")
    for _, run in ipairs(desk:runs()) do
      runs[tonumber(run.varied["levels/fate.far"])] = run
    end
  end)

  ---A file of those runs as if they differed only in their seeds.
  local function pool(fars, change)
    local lines = {}
    for seed, far in ipairs(fars) do
      local line = sweeping.decode(json.encode(runs[far]))
      line.seed, line.varied = seed, runs[3].varied
      if change then change(line) end
      lines[seed] = json.encode(line) .. "\n"
    end
    desk:write("made.jsonl", table.concat(lines))
    return "made.jsonl"
  end

  it("lists every objective, with the tick at which it was met", function()
    assert.same({ "</script>\27", "Again", "Again" }, each(runs[0].objectives, "text"))
    assert.same({ json.null, json.null, json.null }, each(runs[0].objectives, "met"))
    assert.near(120, runs[2].objectives[2].met, 7)
    assert.equal(json.null, runs[2].objectives[3].met)
    assert.equal(runs[3].ticks, runs[3].objectives[3].met)
  end)

  it("is reported as how many runs got past each", function()
    local funnel = desk:report(pool { 0, 2, 2, 3 }).groups[1].objectives
    assert.same({ 3, 3, 1 }, each(funnel, "met"))
    assert.same({ 0.75, 0.75, 0.25 }, each(each(funnel, "rate"), "value"))
    assert.near(2, funnel[2].mean_seconds, 0.12)
    local summary = desk:expect(0, "skulk report made.jsonl")
    assert.matches('3 of 4 got past "</script>?"', summary, 1, true)
    assert.matches('1 of 4 got past "Again"', summary, 1, true)
    assert.equal(2, select(2, desk:read("report.html"):gsub("</script>", "")))
    assert.equal(json.null, desk:report(pool { 0 }).groups[1].objectives[1].mean_seconds)
  end)

  it("reads results that have no objectives, and refuses ones that are malformed", function()
    local group = desk:report(pool({ 3 }, function(line) line.objectives = nil end)).groups[1]
    assert.same({ 1, {} }, { group.wins, group.objectives })
    pool({ 3 }, function(line) line.objectives[1].text = 7 end)
    assert.matches(
      '"text" should be text in "objectives"',
      desk:expect(2, "skulk report made.jsonl 2>&1")
    )
  end)
end)
