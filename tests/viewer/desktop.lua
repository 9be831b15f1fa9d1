-- A private X server, and skulk programs running on it. Nothing here sleeps for a fixed time:
-- every wait is for a condition, with a deadline that only a real failure reaches.
local lfs = require "lfs"

local DEADLINE = tonumber(os.getenv "SKULK_TEST_DEADLINE") or 30 -- seconds

local function absolute(path) return path:find "^/" and path or lfs.currentdir() .. "/" .. path end

local HERE = absolute(debug.getinfo(1, "S").source:match "^@(.-)[^/]*$")
local KNOWN_LEAKS = HERE .. "leaks.supp"

local function quoted(text) return "'" .. text:gsub("'", [['\'']]) .. "'" end

local function output_of(command)
  local pipe = assert(io.popen(command))
  local text = pipe:read "a"
  pipe:close()
  return text
end

local function read(path)
  local file = io.open(path, "rb")
  if not file then return "" end
  local text = file:read "a"
  file:close()
  return text
end

local function temporary_folder() return output_of("mktemp -d"):match "[^\n]+" end

-- The first true value that `condition` returns, or nil at the deadline.
local function await(condition)
  local deadline = os.time() + DEADLINE
  repeat
    local result = condition()
    if result then return result end
    os.execute "sleep 0.03"
  until os.time() > deadline
end

-- Runs a command in the background, leaving its pid, output and exit status in a folder.
local function launch(folder, command)
  for _, left_over in ipairs { "pid", "status", "stdout", "stderr" } do
    os.remove(folder .. "/" .. left_over)
  end
  local job = "cd %s && { %s >stdout 2>stderr & echo $! >pid; wait $!; echo $? >status; }"
  os.execute(("(%s) </dev/null >/dev/null 2>&1 &"):format(job:format(quoted(folder), command)))
  return assert(await(function() return read(folder .. "/pid"):match "(%d+)\n" end))
end

local function exit_status(folder) return tonumber(read(folder .. "/status"):match "(%d+)\n") end

local function terminate(folder, pid)
  if not exit_status(folder) then os.execute("kill " .. pid) end
  local status = await(function() return exit_status(folder) end)
  if not status then os.execute("kill -KILL " .. pid) end
  return status
end

---- A picture ----

local Picture = {}
Picture.__index = Picture

local function picture_from(ppm)
  local width, height, start = ppm:match "^P6%s(%d+)%s(%d+)%s255%s()"
  assert(start, "there is no picture")
  local picture = { width = tonumber(width), height = tonumber(height), bytes = ppm:sub(start) }
  return setmetatable(picture, Picture)
end

function Picture:color_at(x, y)
  return (string.unpack(">I3", self.bytes, 3 * (y * self.width + x) + 1))
end

-- The box around every run of at least `run` pixels in a colour (0xRRGGBB), or nil.
function Picture:find(color, run)
  local wanted, box = string.pack(">I3", color):rep(run), nil
  local at = self.bytes:find(wanted, 1, true)
  while at do
    local x, y = (at - 1) // 3 % self.width, (at - 1) // 3 // self.width
    box = box or { left = x, right = x, top = y }
    box.left, box.right, box.bottom = math.min(box.left, x), math.max(box.right, x + run), y + 1
    at = self.bytes:find(wanted, at + #wanted, true)
  end
  return box
end

-- How many runs of `run` pixels there are in a colour.
function Picture:count(color, run)
  return select(2, self.bytes:gsub(string.pack(">I3", color):gsub("%p", "%%%0"):rep(run), ""))
end

-- The rows from one down, or those above it. A negative row counts from the bottom.
function Picture:below(row)
  row = row % self.height
  local bytes = self.bytes:sub(3 * row * self.width + 1)
  return setmetatable({ width = self.width, height = self.height - row, bytes = bytes }, Picture)
end

function Picture:above(row)
  row = row % self.height
  local bytes = self.bytes:sub(1, 3 * row * self.width)
  return setmetatable({ width = self.width, height = row, bytes = bytes }, Picture)
end

function Picture:part(left, top, width, height)
  local rows = {}
  for y = top, top + height - 1 do
    local start = 3 * (y * self.width + left)
    rows[#rows + 1] = self.bytes:sub(start + 1, start + 3 * width)
  end
  return setmetatable({ width = width, height = height, bytes = table.concat(rows) }, Picture)
end

---- A run of `skulk play`, in a folder of its own ----

local Playtest = { read = read }
Playtest.__index = Playtest

-- Saves by rename, as most editors do.
function Playtest:write(path, text)
  local full = self.folder .. "/" .. path
  os.execute("mkdir -p " .. quoted(full:match "(.*)/"))
  local file = assert(io.open(self.folder .. "/draft", "wb"))
  file:write(text)
  file:close()
  assert(os.rename(self.folder .. "/draft", full))
end

function Playtest:start(arguments, variables)
  local program = assert(os.getenv "SKULK", "set SKULK to the path of the skulk program")
  local command = {
    "env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR -u SDL_VIDEODRIVER SKULK_SCALE=1",
    quoted(("LSAN_OPTIONS=print_suppressions=0:suppressions='%s'"):format(KNOWN_LEAKS)),
    self.display and ("DISPLAY=%s %s"):format(self.display, self:preloading()) or "",
    variables or "",
    quoted(absolute(program)),
    "play",
    arguments,
  }
  self.read_up_to = nil
  self.pid = launch(self.folder, table.concat(command, " "))
end

-- In place of the viewer, the example game: with a copy of its scripts, and a window that is not shown.
function Playtest:start_game(arguments)
  local copy = "cd %s && cp -rn %s/../../docs/examples/game/*/ ."
  os.execute(copy:format(quoted(self.folder), quoted(HERE)))
  local program = quoted(absolute(os.getenv "SKULK"):match "(.*)/" .. "/examples/game")
  self.read_up_to = nil
  self.pid = launch(self.folder, ("env SDL_VIDEODRIVER=dummy %s %s"):format(program, arguments))
end

function Playtest:stdout() return read(self.folder .. "/stdout") end

function Playtest:stderr() return read(self.folder .. "/stderr") end

-- Fails the test, with what the program has said, unless `condition` comes true.
function Playtest:await(what, condition)
  local ended
  local result = await(function()
    ended = exit_status(self.folder)
    return condition() or ended and "ended"
  end)
  if result and result ~= "ended" then return result end
  local story = "waited in vain for %s (exit status: %s)\nstderr: %s\nstdout ends: %s"
  error(story:format(what, ended, self:stderr(), self:stdout():sub(-400)), 2)
end

-- The captures of the next line of output that starts with a pattern, after the last one awaited.
function Playtest:await_line(pattern)
  local found = self:await(pattern, function()
    local result = { ("\n" .. self:stdout()):find("\n" .. pattern .. "[^\n]*\n", self.read_up_to) }
    return result[1] and result
  end)
  self.read_up_to = found[2]
  return table.unpack(found, 3)
end

function Playtest:await_exit()
  return self:await("the program to end", function() return exit_status(self.folder) end)
end

local function xdotool(display, arguments)
  return output_of(("DISPLAY=%s xdotool %s 2>/dev/null"):format(display, arguments))
end

-- Waits until the program has read all the input so far and drawn what came of it, or has ended.
-- The first beat may end a reading that had begun already, and a frame follows the second.
function Playtest:catch_up()
  local function beats() return lfs.attributes(self.folder .. "/heartbeat", "size") or 0 end
  local wanted = beats() + 3
  self:await("a frame", function() return beats() >= wanted or exit_status(self.folder) end)
end

-- Like a person, it goes on only once the window has answered.
function Playtest:xdotool(arguments)
  local said = xdotool(self.display, arguments)
  self:catch_up()
  return said
end

-- Does all of these while the program is stopped, as if during one slow frame.
function Playtest:in_one_frame(...)
  os.execute("kill -STOP " .. self.pid)
  for _, arguments in ipairs { ... } do
    xdotool(self.display, arguments)
  end
  os.execute("kill -CONT " .. self.pid)
  self:catch_up()
end

-- Given a window that has just gone, import would wait for ever for a click on another.
function Playtest:picture()
  local command = "DISPLAY=%s timeout 10 import -silent -window %s -depth 8 ppm:- 2>/dev/null"
  return picture_from(output_of(command:format(self.display, self.window)))
end

function Playtest:picture_file(path)
  return picture_from(output_of("convert " .. quoted(self.folder .. "/" .. path) .. " ppm:-"))
end

-- The box that `find` gives for a picture, once that has stayed put from one frame to a later one.
function Playtest:await_still(what, find)
  local box
  return self:await(what, function()
    local before = box
    self:catch_up()
    box = find(self:picture())
    for _, side in ipairs { "left", "right", "top", "bottom" } do
      if not (before and box and before[side] == box[side]) then return false end
    end
    return box
  end)
end

-- Waits for a window that has drawn something in `color`, and gives it the keyboard.
function Playtest:await_window(color)
  self:await("the window", function()
    -- SDL may replace its first window while it chooses a renderer.
    self.window = xdotool(self.display, "search --onlyvisible --name Skulk"):match "%d+"
    if not self.window then return false end
    local drawn, picture = pcall(self.picture, self)
    return drawn and picture:find(color, 100)
  end)
  xdotool(self.display, "windowfocus --sync " .. self.window)
  self:point_at(2, 2)
end

function Playtest:point_at(x, y)
  self:xdotool(("mousemove --window %s %d %d"):format(self.window, x, y))
end

-- Clicks a button once it has lit up under the pointer, and so is surely there.
function Playtest:press(x, y)
  local LIT = 0x363f4d
  self:point_at(x, y)
  self:await(
    ("a button at %d, %d"):format(x, y),
    function() return self:picture():part(x - 12, y - 8, 24, 17):count(LIT, 1) > 120 end
  )
  self:xdotool "click 1"
end

function Playtest:resize(width, height)
  local orders = "windowmove %s 0 0 windowsize %s %d %d"
  self:xdotool(orders:format(self.window, self.window, width, height))
end

-- Compiles something from this folder, once for each server. Returns its path, quoted.
function Playtest:built(name, arguments)
  local made = self.server.folder .. "/" .. name
  local build = "cd %s && cc -o %s %s.c %s $(pkg-config --cflags --libs sdl2 x11 xkbcommon)"
  if not lfs.attributes(made) then
    assert(os.execute(build:format(quoted(HERE), quoted(made), name, arguments)))
  end
  return quoted(made)
end

-- The variables that put heartbeat.c inside the program, and any other of this folder's C files.
function Playtest:preloading(other)
  local libraries = self:built("heartbeat", "-shared -fPIC")
  if other then libraries = self:built(other, "-shared -fPIC") .. ":" .. libraries end
  return 'ASAN_OPTIONS="$ASAN_OPTIONS:verify_asan_link_order=0" LD_PRELOAD=' .. libraries
end

-- The variables to start with if Playtest:gamepad() is to work.
function Playtest:with_gamepad() return self:preloading "virtual_gamepad" end

-- Takes an XKB layout, and after a space any variant. It lasts until the server closes.
function Playtest:set_layout(layout)
  -- Or xdotool's first key would bring back the server's own layout.
  xdotool(self.display, "key Shift_L")
  local command = "DISPLAY=%s setxkbmap -layout %s -variant '%s'"
  assert(os.execute(command:format(self.display, layout:match "(%S+) ?(.*)")))
end

-- What key_report.c prints, with the keys of the stock buttons and any `more`.
function Playtest:key_report(topic, more)
  local keys = { table.unpack(more or {}) }
  for _, button in pairs(dofile(HERE .. "/../../scripts/inputs.lua")) do
    keys[#keys + 1] = button.key
    keys[#keys + 1] = button.toggle_key
  end
  table.sort(keys)
  topic = topic or "keys"
  for _, key in ipairs(keys) do
    topic = topic .. " " .. quoted(key)
  end
  local arguments = "-I../../runtime -I../../runtime/include -DSDL_DISABLE_IMMINTRIN_H"
  for _, part in ipairs { "buttons", "keys", "keymap", "keyboard", "x11" } do
    arguments = ("%s ../../runtime/tools/viewer/ui/%s.c"):format(arguments, part)
  end
  arguments = arguments .. " ../../runtime/tools/os/posix.c ../../runtime/api/overlays.c -lm"
  local program = self:built("key_report", arguments)
  return output_of(("DISPLAY=%s SDL_VIDEODRIVER=x11 %s %s"):format(self.display, program, topic))
end

-- Takes orders for virtual_gamepad.c, with semicolons between them.
function Playtest:gamepad(orders)
  self.orders = (self.orders or "") .. orders:gsub("; ", "\n") .. "\n"
  self:write("gamepad", self.orders)
end

-- SDL takes SIGTERM as a request to close the window. Returns the exit status.
function Playtest:close() return terminate(self.folder, self.pid) end

function Playtest:discard()
  if self.pid then self:close() end
  if self.display then
    xdotool(self.display, "keyup a d Up Left Right Shift_L mouseup 1 mouseup 3")
  end
  os.execute("rm -rf " .. quoted(self.folder))
end

---- The X server ----

local desktop = {}

-- `size` is such as "1920x1080".
function desktop.open(size)
  local folder = temporary_folder()
  local pid = launch(
    folder,
    ("Xvfb -displayfd 1 -screen 0 %sx24 -nolisten tcp -noreset"):format(size or "1400x900")
  )
  local number = await(function() return read(folder .. "/stdout"):match "(%d+)\n" end)
  assert(number, "Xvfb did not start: " .. read(folder .. "/stderr"))
  return { folder = folder, pid = pid, display = ":" .. number }
end

function desktop.close(server)
  terminate(server.folder, server.pid)
  os.execute("rm -rf " .. quoted(server.folder))
end

-- With no server, it has no display.
function desktop.playtest(server)
  return setmetatable(
    { folder = temporary_folder(), server = server, display = server and server.display },
    Playtest
  )
end

return desktop
