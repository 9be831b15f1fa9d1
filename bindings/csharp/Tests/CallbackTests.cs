using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using static Skulk.Tests.Support;

namespace Skulk.Tests
{
    /// <summary>C calling the game's delegates. These also run compiled ahead of time.</summary>
    internal static class CallbackTests
    {
        public const string AsksForPower = @"return { think_rate = 60, update = function(self, level)
          local answer = skulk.ask('game_power', { room = 'hall', at = { x = 1, y = 2 } })
          if answer and answer.on then level:finish(answer.by) end end }";

        public static void ALevelAndItsScriptsAreReadAndReloadedFromAPack()
        {
            Dictionary<string, byte[]> pack = Pack();
            WorldDef def = Scripted("return {}", pack);
            pack.Put("größe/yard.lua", $"return {{ map = [[{Yard}]], script = 'trial' }}");
            (def.Level, def.LevelData) = ("größe/yard.lua", null);
            using var world = new World(def);
            GC.Collect();
            Equal(null, world.Reload());

            pack.Put("mine/levels/trial.lua", "return {\n  update = = }");
            Expect(!world.TryReload(out string? changed, out string? problem), "a broken script to be refused");
            Equal("levels/trial.lua", changed);
            Mentions("levels/trial.lua:2:", problem);
            Equal(Status.BadScript, Throws<SkulkException>(() => world.Reload(), "levels/trial.lua:2:").Status);

            pack.Put("mine/levels/trial.lua", "return { update = function(self, level) level:set_objective 'Hide'; level:finish 'mended' end }");
            Equal("levels/trial.lua", world.Reload());
            world.Await("finished");
            Equal("mended", world.Outcome);
        }

        public static void AReadersExceptionComesOutOfTheCall()
        {
            WorldDef def = Scripted("return {}");
            def.Reader = new FileReader(_ => throw new IOException("the pack is torn"), _ => new[] { "a.lua" });
            Throws<IOException>(() => _ = new World(def), "the pack is torn");
        }

        public static void AFolderThatCannotBeListedDoesNotLoseItsScripts()
        {
            Dictionary<string, byte[]> pack = Pack();
            WorldDef def = Scripted("return {}", pack);
            pack.Put("mine/skills/panic.lua", "return { params = { mine = 1 } }");
            def.LevelData = YardLevel();
            bool torn = false;
            def.Reader = new FileReader(path => pack.GetValueOrDefault(path), folder => torn && folder == "mine" ? throw new IOException("torn") : Under(pack, folder));
            using var world = new World(def);
            torn = true;
            Throws<IOException>(() => world.Reload(), "torn");
            world.Run(0.1);
            Equal("mine", world.FindAgent("guard").GetParams("panic").Single().Name);
            torn = false;
            Expect(world.TryReload(out _, out _), "the next reload to succeed");
        }

        public static void TheLogHearsPrintsAndFaults()
        {
            var heard = new List<(Severity Severity, string Message)>();
            WorldDef def = Scripted("return { start = function() print 'héllo'; error 'oops' end }");
            def.Log = (severity, message) => heard.Add((severity, message));
            using var world = new World(def);
            world.Step();
            Same(new[] { Severity.Printed, Severity.Error }, heard.Select(each => each.Severity));
            Mentions("héllo", heard[0].Message);
            Mentions("levels/trial.lua:1: oops", heard[1].Message);
            Report report = world.Reports.Single();
            Equal((Severity.Error, 1), (report.Severity, report.Count));
            Mentions(report.Message, heard[1].Message);
        }

        public static void ALogMayNeitherUseNorDisposeOfItsWorld()
        {
            World? world = null;
            WorldDef def = Scripted("return { think_rate = 60, update = function() print 'tick' end }");
            Action misuse = () => world!.Step();
            def.Log = (_, _) => misuse();
            using (world = new World(def))
            {
                Throws<InvalidOperationException>(() => world.Run(1), "cannot use the world");
                misuse = world.Dispose;
                Throws<InvalidOperationException>(() => world.Run(1), "cannot dispose");
                misuse = () => { };
                world.Await("print");
            }
        }

        public static void TheAnswererReadsTheWorldAndIsNotAskedAboutThePast()
        {
            int asked = 0;
            WorldDef def = Scripted(AsksForPower);
            def.HistoryLimit = Library.UsualHistory;
            def.Answerer = (world, question, about) =>
            {
                Equal(("game_power", "hall", 2.0), (question, about["room"].AsText(), about["at"].AsPlace().Y));
                return new Table { ["on"] = ++asked == 10, ["by"] = world.FindAgent("guard").GetState().Archetype };
            };
            using var world = new World(def);
            world.Await("finished");
            (int tick, ulong hash) = (world.Tick, world.Hash());
            world.Seek(1);
            world.Seek(tick);
            Equal(("hunter", hash, 10), (world.Outcome, world.Hash(), asked));
        }

        public static void AnAnswerersMistakesComeOutOfTheStep()
        {
            Answerer answer = (_, _, _) => throw new TimeoutException("the grid is down");
            WorldDef def = Scripted(AsksForPower);
            def.Answerer = (asking, question, about) => answer(asking, question, about);
            using var world = new World(def);
            Throws<TimeoutException>(() => world.Run(1), "the grid is down");
            answer = (_, _, _) => new Table { Value.Nil };
            Throws<SkulkException>(() => world.Run(1), "is nil");
            answer = (asking, _, _) =>
            {
                asking.Player.Remove();
                return true;
            };
            Throws<SkulkException>(() => world.Run(1), "");
            Expect(world.Player.Exists, "the change to be refused");
            answer = (_, _, _) => new Table { ["on"] = true, ["by"] = "at last" };
            world.Await("finished");
            Equal("at last", world.Outcome);
        }
    }
}
