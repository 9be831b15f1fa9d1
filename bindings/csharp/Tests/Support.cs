using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading.Tasks;

namespace Skulk.Tests
{
    internal static class Support
    {
        /// <summary>A wall stands between the guard's half and the corner where the player starts.</summary>
        public const string Yard = @"
####################
#...#..............#
#...#..............#
#...#..............#
#..................#
#..................#
####################";

        public static void Expect(bool holds, string claim)
        {
            if (!holds) throw new InvalidOperationException("Expected: " + claim);
        }

        public static void Equal<T>(T expected, T found) => Expect(EqualityComparer<T>.Default.Equals(expected, found), $"{expected}, but found {found}");

        public static void Same<T>(IEnumerable<T> expected, IEnumerable<T> found) => Equal(string.Join(" | ", expected), string.Join(" | ", found));

        public static void Mentions(string part, string? text) => Expect(text != null && text.Contains(part, StringComparison.Ordinal), $"\"{part}\" in \"{text}\"");

        public static T Throws<T>(Action action, string part) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                Mentions(part, thrown.Message);
                return thrown;
            }
            throw new InvalidOperationException($"Expected: {typeof(T).Name}, with \"{part}\"");
        }

        /// <summary>The yard, with a hidden player and a hunter called "guard", who looks west.</summary>
        public static Table YardLevel(string? script = null) => new Table
        {
            ["map"] = Yard.TrimStart(),
            ["script"] = script,
            ["spawns"] = new Table
            {
                new Table(new Place(2.5, 1.5)) { ["archetype"] = "player" },
                new Table(new Place(16.5, 2.5)) { ["archetype"] = "hunter", ["name"] = "guard", ["facing"] = 180 },
            },
        };

        public static World OpenYard() => new World(new WorldDef { LevelData = YardLevel() });

        /// <summary>The stock scripts, as files in memory under "stock".</summary>
        public static Dictionary<string, byte[]> Pack() =>
            Directory.GetFiles("scripts", "*.lua", SearchOption.AllDirectories).ToDictionary(path => "stock" + path.Substring("scripts".Length), File.ReadAllBytes);

        public static IEnumerable<string> Under(Dictionary<string, byte[]> pack, string folder) =>
            pack.Keys.Where(path => path.StartsWith(folder + "/", StringComparison.Ordinal)).Select(path => path.Substring(folder.Length + 1));

        public static void Put(this Dictionary<string, byte[]> pack, string path, string text) => pack[path] = Encoding.UTF8.GetBytes(text);

        /// <summary>The yard, under a level script that is read from a pack.</summary>
        public static WorldDef Scripted(string script, Dictionary<string, byte[]>? pack = null)
        {
            pack ??= Pack();
            pack.Put("mine/levels/trial.lua", script);
            return new WorldDef
            {
                LevelData = YardLevel("trial"),
                ScriptFolders = { "stock", "mine" },
                Reader = new FileReader(path => pack.GetValueOrDefault(path), folder => Under(pack, folder)),
            };
        }

        public static void Run(this World world, double seconds)
        {
            for (int i = 0; i < seconds * Library.TicksPerSecond; i++) world.Step();
        }

        /// <summary>Steps until there is an event of a kind.</summary>
        public static WorldEvent Await(this World world, string kind, Action? beforeEachStep = null)
        {
            for (int i = 0; i < 30 * Library.TicksPerSecond; i++)
            {
                beforeEachStep?.Invoke();
                world.Step();
                foreach (WorldEvent news in world.Events)
                    if (news.Kind == kind) return news;
            }
            throw new InvalidOperationException($"Expected: the event {kind}. " + string.Join("\n", world.Reports.Select(report => report.Message)));
        }

        /// <summary>What a program prints. It must succeed.</summary>
        public static string Execute(string program, params string[] arguments)
        {
            string line = string.Join(" ", arguments.Select(argument => $"\"{argument}\"")); // Mono ignores ArgumentList
            var start = new ProcessStartInfo(program, line) { UseShellExecute = false, RedirectStandardOutput = true, RedirectStandardError = true };
            using Process process = Process.Start(start);
            Task<string> errors = process.StandardError.ReadToEndAsync();
            string output = process.StandardOutput.ReadToEnd();
            process.WaitForExit();
            Expect(process.ExitCode == 0, $"{program} {line} to succeed\n{output}{errors.Result}");
            return output;
        }

        /// <summary>The hash at which a command of the native program ends. It must not fault, or depart from a recording.</summary>
        public static ulong NativeHash(params string[] arguments)
        {
            string json = Execute(Path.Combine(Program.Build, "skulk"), arguments.Append("--json").ToArray());
            if (arguments[0] == "replay") Mentions("\"departed\": null", json);
            return Convert.ToUInt64(Regex.Match(json, "\"hash\": \"(\\w+)\"").Groups[1].Value, 16);
        }
    }
}
