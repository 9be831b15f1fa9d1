using System;
using System.IO;
using System.Linq;
using static Skulk.Tests.Support;

namespace Skulk.Tests
{
    /// <summary>C# against the native program.</summary>
    internal static class Portability
    {
        public static void EveryStockLevelHasTheNativeHashAndItsSaveAndRecordingOpen()
        {
            string[] levels = Directory.GetFiles("levels", "*.lua").OrderBy(path => path, StringComparer.Ordinal).ToArray();
            Expect(levels.Length > 0, "stock levels");
            foreach (string level in levels)
            {
                string save = Path.Combine(Program.Scratch, "run.save"), recording = Path.Combine(Program.Scratch, "run.rec");
                using var world = new World(new WorldDef { Level = level, Seed = 7 });
                world.Record(recording);
                world.SetParam("damage", 0);
                world.Player.SetBot("fight");
                Play(world, 15);
                world.SaveFile(save);
                Play(world, 15);
                world.StopRecording();

                ulong hash = world.Hash();
                Equal((level, NativeHash("run", level, "--seed=7", "--set=damage=0", "--bot=fight", "--seconds=30")), (level, hash));
                Equal((save, NativeHash("run", save, "--seconds=15")), (save, hash));
                Equal((recording, NativeHash("replay", recording)), (recording, hash));
                Console.WriteLine($"ok      {level}, {world.Tick} ticks, {hash:x16}: as native, from its save, and from its recording");
            }
        }

        public static void ARecordingOfTheGamesAnswersReplaysWithoutTheGame()
        {
            string recording = Path.Combine(Program.Scratch, "answers.rec");
            WorldDef def = Scripted(CallbackTests.AsksForPower);
            def.Answerer = (asking, _, _) => new Table { ["on"] = asking.Tick > 100, ["by"] = "C#" };
            using var world = new World(def);
            world.Record(recording);
            world.Await("finished", () => world.Player.SetPose(new Place(2.5, 1.5 + world.Tick / 60.0)));
            world.StopRecording();
            Equal(world.Hash(), NativeHash("replay", recording));
        }

        /// <summary>Stops at an outcome, as `skulk run` does.</summary>
        private static void Play(World world, int seconds)
        {
            for (int i = 0; i < seconds * Library.TicksPerSecond && world.Outcome == null; i++) world.Step();
        }
    }
}
