-- Builds meshes, and writes them as OBJ and glTF. y is up.
local json = require "dkjson"

local models = {}

local Model = {}
Model.__index = Model

function models.new() return setmetatable({ nodes = {} }, Model):node("Level") end

---Begins a node, to which the shapes after it are added. `keys` are a glTF node's.
function Model:node(name, keys)
  self.last = { name = name, faces = {}, keys = keys or {} }
  table.insert(self.nodes, self.last)
  return self
end

---Its corners go anticlockwise, seen from the front.
function Model:face(...)
  table.insert(self.last.faces, { ... })
  return self
end

function Model:line(...)
  self.last.line = { ... }
  return self
end

function Model:floor(x1, z1, x2, z2, y)
  return self:face({ x1, y, z1 }, { x1, y, z2 }, { x2, y, z2 }, { x2, y, z1 })
end

---A wall with no thickness.
function Model:sheet(x1, z1, x2, z2, low, high)
  return self:face({ x1, low, z1 }, { x1, high, z1 }, { x2, high, z2 }, { x2, low, z2 })
end

function Model:box(x1, z1, x2, z2, low, high)
  self:floor(x1, z1, x2, z2, high):floor(x1, z2, x2, z1, low)
  self:sheet(x1, z1, x2, z1, low, high):sheet(x2, z1, x2, z2, low, high)
  return self:sheet(x2, z2, x1, z2, low, high):sheet(x1, z2, x1, z1, low, high)
end

function Model:marker(name, x, y, z)
  return self:node(name):box(x - 0.2, z - 0.2, x + 0.2, z + 0.2, y, y + 0.4)
end

---Replaces every corner with what `change` makes of its x, y and z.
function Model:moved(change)
  for _, node in ipairs(self.nodes) do
    for _, corners in ipairs { node.line or {}, table.unpack(node.faces) } do
      for index, corner in ipairs(corners) do
        corners[index] = { change(table.unpack(corner)) }
      end
    end
  end
  return self
end

---Turns one face in every `period` inside out.
function Model:miswound(period)
  for _, node in ipairs(self.nodes) do
    for index = period, #node.faces, period do
      local face = node.faces[index]
      node.faces[index] = { face[4], face[3], face[2], face[1] }
    end
  end
  return self
end

---With `relative`, the indices are negative.
function Model:obj(relative)
  local lines, count = {}, 0
  local function add(word, corners)
    local indices = {}
    for index, corner in ipairs(corners) do
      table.insert(lines, ("v %.4f %.4f %.4f"):format(table.unpack(corner)))
      indices[index] = relative and index - #corners - 1 or count + index
    end
    count = count + #corners
    table.insert(lines, word .. " " .. table.concat(indices, " "))
  end
  for _, node in ipairs(self.nodes) do
    table.insert(lines, "o " .. node.name)
    for _, face in ipairs(node.faces) do
      add("f", face)
    end
    if node.line then add("l", node.line) end
  end
  return table.concat(lines, "\n") .. "\n"
end

---The document, and the bytes of its one buffer. The faces must be convex.
function Model:gltf()
  local document = { asset = { version = "2.0" }, nodes = {}, meshes = {}, accessors = {} }
  local bytes, size = {}, 0
  local function accessor(kind, component, count, data)
    local made = { bufferView = 0, byteOffset = size, componentType = component, count = count }
    made.type, size = kind, size + #data
    table.insert(bytes, data)
    table.insert(document.accessors, made)
    return #document.accessors - 1
  end
  for index, node in ipairs(self.nodes) do
    local written, corners, indices = { name = node.name }, {}, {}
    for key, value in pairs(node.keys) do
      written[key] = value
    end
    for _, face in ipairs(node.faces) do
      for last = 2, #face - 1 do
        table.insert(indices, ("<I4I4I4"):pack(#corners, #corners + last - 1, #corners + last))
      end
      for _, corner in ipairs(face) do
        table.insert(corners, ("<fff"):pack(table.unpack(corner)))
      end
    end
    if #corners > 0 then
      local primitive = {
        attributes = { POSITION = accessor("VEC3", 5126, #corners, table.concat(corners)) },
        indices = accessor("SCALAR", 5125, 3 * #indices, table.concat(indices)),
      }
      table.insert(document.meshes, { primitives = { primitive } })
      written.mesh = #document.meshes - 1
    end
    document.nodes[index] = written
  end
  document.bufferViews = { { buffer = 0, byteLength = size } }
  document.buffers = { { byteLength = size } }
  return document, table.concat(bytes)
end

function models.glb(document, bytes)
  local text = json.encode(document)
  text = text .. (" "):rep(-#text % 4)
  local chunks = ("<I4c4"):pack(#text, "JSON") .. text .. ("<I4c4"):pack(#bytes, "BIN") .. bytes
  return ("<c4I4I4"):pack("glTF", 2, 12 + #chunks) .. chunks
end

---A house of two floors, 10 by 8 m from (5, 5), in a yard of 20 by 18 m. `wall` is "box" or "sheet".
---The front door is at x = 7 in the wall at z = 13, under an upper window, with a window at x = 12.
---A door at z = 11 leads through the wall at x = 10. Stairs climb east along the back wall.
function models.house(wall)
  local model = models.new():floor(0, 0, 20, 18, 0)
  local function run(x1, z1, x2, z2, low, high)
    if wall == "sheet" then return model:sheet(x1, z1, x2, z2, low, high) end
    local dx, dz = x1 == x2 and 0.1 or 0, z1 == z2 and 0.1 or 0
    return model:box(x1 - dx, z1 - dz, x2 + dx, z2 + dz, low, high)
  end
  run(5, 5, 15, 5, 0, 6)
  run(5, 5, 5, 13, 0, 6)
  run(15, 5, 15, 13, 0, 6)
  run(5, 13, 6.55, 13, 0, 6)
  run(6.55, 13, 7.45, 13, 2.1, 3.9)
  run(6.55, 13, 7.45, 13, 5.1, 6)
  run(7.45, 13, 11.5, 13, 0, 6)
  run(11.5, 13, 12.5, 13, 0, 0.9)
  run(11.5, 13, 12.5, 13, 2.1, 6)
  run(12.5, 13, 15, 13, 0, 6)
  run(10, 6.1, 10, 10.55, 0, 2.8)
  run(10, 10.55, 10, 11.45, 2.1, 2.8)
  run(10, 11.45, 10, 13, 0, 2.8)
  for step = 1, 15 do
    model:box(6.5 + 0.28 * (step - 1), 5.1, 6.5 + 0.28 * step, 6.1, 0, 0.2 * step)
  end
  model:box(5, 6.1, 15, 13, 2.8, 3):box(10.7, 5, 15, 6.1, 2.8, 3)
  return model:box(4.7, 4.7, 15.3, 13.3, 6, 6.2)
end

return models
