-- The binding against the headers. This runs under LuaJIT.
local ffi = require "ffi"
local headers = require "headers"
local library = require "skulk.library"
local skulk = require "skulk"

local function contents(path)
  local file = assert(io.open(path))
  local text = file:read "*a"
  file:close()
  return text
end

describe("the binding's declarations", function()
  it("are the headers' own, less what is left out", function()
    local stale = "declarations.lua is stale. Run `make love-declarations`, and bind what is new."
    assert(contents "bindings/love/skulk/declarations.lua" == headers.declarations(), stale)
  end)

  it("have every function that the libraries export, unless it is left out", function()
    local excused, declared = {}, {}
    for _, header in ipairs(headers.names()) do
      declared[header] = true
      for _, each in ipairs(headers.read(header)) do
        declared[each.name or ""] = true
        excused[each.name or ""] = headers.LEFT_OUT[header] or headers.LEFT_OUT[each.name]
      end
    end
    local build, count = os.getenv("SKULK"):match "(.*)/", 0
    local listing = io.popen(("nm -D --defined-only '%s'/libskulk*.so"):format(build))
    for name in listing:read("*a"):gmatch " T ([%w_]+)" do
      assert(library.functions[name] or excused[name], name .. " is neither bound nor left out")
      count = count + 1
    end
    assert.is_true(count > 50)
    for name in pairs(headers.LEFT_OUT) do
      assert(declared[name], name .. " is left out, but does not exist")
    end
  end)

  it("give LuaJIT the sizes, offsets, types and enum values that C has", function()
    local lines = { "#include <stddef.h>" }
    for _, name in ipairs(headers.names()) do
      if not headers.LEFT_OUT[name] then lines[#lines + 1] = "#include <skulk/" .. name .. ">" end
    end
    local function claim(format, ...)
      local text = format:format(...)
      lines[#lines + 1] = ('_Static_assert(%s, "%s");'):format(text, text)
    end

    local declarations = require "skulk.declarations"
    claim("SKULK_TICKS_PER_SECOND == %d", 1 / skulk.TICK)
    for constant in declarations:gmatch "SKULK_[%w_]+" do
      claim("%s == %d", constant, ffi.C[constant])
    end
    for enum in pairs(library.enums) do
      claim("sizeof(%s) == %d", enum, ffi.sizeof(enum))
    end
    for struct, body in declarations:gmatch "struct ([%w_]+) (%b{})" do
      claim("sizeof(%s) == %d", struct, ffi.sizeof(struct))
      claim("_Alignof(%s) == %d", struct, ffi.alignof(struct))
      for member in body:gmatch "%(%*([%w_]+)%)" do
        claim("offsetof(%s, %s) == %d", struct, member, ffi.offsetof(struct, member))
      end
      for _, member in ipairs(library.structs[struct]) do
        claim("offsetof(%s, %s) == %d", struct, member.name, ffi.offsetof(struct, member.name))
        claim("_Generic(((%s *)0)->%s, %s: 1)", struct, member.name, member.type)
      end
    end
    for name, signature in pairs(library.functions) do
      local types = { "void" }
      for i, parameter in ipairs(signature) do
        types[i] = parameter.type
      end
      claim("_Generic(%s, %s (*)(%s): 1)", name, signature.result, table.concat(types, ", "))
    end
    assert.is_true(#lines > 400)

    local path = os.tmpname()
    finally(function() os.remove(path) end)
    local file = assert(io.open(path, "w"))
    file:write(table.concat(lines, "\n"), "\n")
    file:close()
    local command = "cc -std=c11 -fsyntax-only -Iruntime/include -x c %s 2>&1 && echo agreed"
    assert.equal("agreed\n", io.popen(command:format(path)):read "*a")
  end)

  it("match the annotations, member for member", function()
    -- What the binding adds to a struct, or replaces.
    local DIFFERENCES = {
      Event = "data",
      Input = "button_count",
      Machine = "state_count states",
      MachineState = "next_count",
    }
    local compared = 0
    local annotations = contents "bindings/love/skulk/types.lua"
    for class, block in annotations:gmatch "@class skulk%.love%.(%w+)(.-\n)\n" do
      local members = library.structs["skulk" .. class:gsub("%u", "_%0"):lower()]
      if members then
        local odd = { size = class ~= "Place" or nil }
        local function toggle(name) odd[name] = not odd[name] or nil end
        for _, member in ipairs(members) do
          toggle(member.name)
        end
        block:gsub("@field ([%w_]+)", toggle);
        (DIFFERENCES[class] or ""):gsub("%S+", toggle)
        assert.same({}, odd, class)
        compared = compared + 1
      end
    end
    assert.is_true(compared > 15)
  end)
end)
