-- Running commands as a user would, in a folder, with the program on the path.
local shell = {}

shell.build = assert(os.getenv "SKULK", "set SKULK to the program's absolute path"):match "(.*)/"

---Gives the exit status, and all that the command printed.
function shell.run(folder, command)
  local line = "cd '%s' && export PATH='%s':\"$PATH\" SDL_VIDEODRIVER=dummy && { %s; } 2>&1"
  local pipe = assert(io.popen(line:format(folder, shell.build, command)))
  local output = pipe:read "a"
  return select(3, pipe:close()), output
end

---Raises unless the command has that status. Gives what it printed.
function shell.expect(status, folder, command)
  local found, output = shell.run(folder, command)
  if found ~= status then error(("`%s` gave %d:\n%s"):format(command, found, output), 2) end
  return output
end

return shell
