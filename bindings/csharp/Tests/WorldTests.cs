using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading.Tasks;
using static Skulk.Tests.Support;

namespace Skulk.Tests
{
    internal static class WorldTests
    {
        public static void ARefusalCarriesSkulksMessageAndStatus()
        {
            Equal(Status.BadFile, Throws<SkulkException>(() => _ = new World(new WorldDef { Level = "nowhere.lua" }), "nowhere.lua").Status);
            Throws<SkulkException>(() => _ = new World(new WorldDef()), "names no level");
            Throws<SkulkException>(() => World.Restore(new WorldDef(), new byte[] { 1, 2, 3 }), "save");
            using World world = OpenYard();
            ulong before = world.Hash();
            Equal(Status.BadArgument, Throws<SkulkException>(() => world.Spawn("huntr", new Place(8.5, 4.5)), "huntr").Status);
            Equal(before, world.Hash());
        }

        public static void MisuseThrowsBeforeItReachesC()
        {
            using World world = OpenYard(), other = OpenYard();
            Throws<ArgumentNullException>(() => world.FindAgent(null!), "name");
            Throws<ArgumentException>(() => world.FindAgent("guard\0s"), "NUL");
            Throws<ArgumentException>(() => world.Player.Damage(1, other.Player), "another world");
            Throws<ArgumentException>(() => world.Send("game_news", new Table { other.Player }), "another world");
            Throws<ArgumentOutOfRangeException>(() => world.SetCell(1, 1, 'ģ'), "ASCII");
            Throws<ArgumentOutOfRangeException>(() => _ = new World(new WorldDef { Level = "x", HistoryLimit = -1 }), "negative");
            Throws<InvalidOperationException>(() => world.FindAgent("stranger").GetState(), "nobody");
            var loop = new Table();
            loop["self"] = loop;
            Throws<ArgumentException>(() => world.Send("game_news", loop), "holds itself");
        }

        public static void NothingOfADisposedWorldCanBeUsedButItsCopies()
        {
            World world = OpenYard();
            Agent guard = world.FindAgent("guard");
            AgentState state = guard.GetState();
            Listing<Agent> agents = world.Agents;
            world.Dispose();
            world.Dispose();
            Throws<ObjectDisposedException>(world.Step, "World");
            Throws<ObjectDisposedException>(() => guard.GetState(), "World");
            Throws<ObjectDisposedException>(() => _ = agents.First(), "World");
            Equal("hunter", state.Archetype);
        }

        public static void AForgottenWorldIsFinalizedThoughItsDelegatesMentionIt()
        {
            string path = Path.Combine(Program.Scratch, "forgotten.rec");
            // On a thread of its own, since Mono may take what is left on a stack for a reference.
            var thread = new System.Threading.Thread(() => Forget(path));
            thread.Start();
            thread.Join();
            using World second = OpenYard();
            for (int i = 0; i < 3; i++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
            second.Record(path); // which is refused while another world is writing it
        }

        public static void TextIsUtf8AtAnyLength()
        {
            const string name = "wächter-見張り-🕵";
            string words = string.Concat(Enumerable.Repeat("“é\"]]\\", 1000)), path = Path.Combine(Program.Scratch, name + ".save");
            using var world = new World(Scripted(@"return { on = { game_say = function(self, level, event)
              level:emit('game_said', { words = event.data.words, bytes = #event.data.words }) end } }"));
            Equal(name, world.Spawn("hunter", new Place(8.5, 4.5), name: name).GetState().Name);
            world.Send("game_say", new Table { ["words"] = words });
            WorldEvent said = world.Await("game_said");
            Equal((words, 9000), (said.GetText("words"), said.GetNumber("bytes")));
            world.SaveFile(path);
            Same(world.Save(), File.ReadAllBytes(path));
        }

        public static void NamesStayRightAfterMoreTextsThanAreKept()
        {
            using var world = new World(Scripted(@"return { think_rate = 60, update = function(self, level)
              for _ = 1, 50 do self.count = (self.count or 0) + 1; level:emit('game_count', tostring(self.count)) end end }"));
            int count = 0;
            while (count < 10000)
            {
                world.Step();
                foreach (WorldEvent news in world.Events.Where(news => news.Kind == "game_count"))
                    Equal((++count).ToString(CultureInfo.InvariantCulture), news.Text);
                Expect(world.Tick < 300, "the script to count");
            }
        }

        public static void PlainDataComesBackAsItWasSent()
        {
            using var world = new World(Scripted(@"return { on = { game_ping = function(self, level, event)
              event.data.kind = math.type(event.data.list[1]); level:emit('game_pong', event.data) end } }"));
            var sent = new Table { ["who"] = world.Player, ["gone"] = 1, ["at"] = new Table(new Place(1, 2.5, 3)), ["list"] = new Table { 7, false, "two", new Table() } };
            sent["gone"] = Value.Nil;
            world.Send("game_ping", sent);
            WorldEvent pong = world.Await("game_pong");
            Value data = pong.GetData();
            Same(new[] { "at", "kind", "list", "who" }, data.AsTable().Keys.OrderBy(key => key));
            Equal((world.Player, new Place(1, 2.5, 3), "integer"), (data["who"].AsAgent(), data["at"].AsPlace(), data["kind"].AsText()));
            Same(new[] { "7", "false", "two", "table" }, data["list"].AsTable().Select(item => item.ToString()));
            Equal((null, null), (pong.GetNumber("kind"), pong.GetText("absent")));
            Throws<InvalidCastException>(() => data["kind"].AsNumber(), "Text, not Number");
            world.Step();
            Throws<InvalidOperationException>(() => pong.GetData(), "tick that has passed");
        }

        public static void AgentsAreSpawnedListedHurtAndRemoved()
        {
            using World world = OpenYard();
            Agent extra = world.Spawn("hunter", new Place(8.5, 4.5), facing: 90, name: "extra", more: new Table { ["faction"] = "survivors" });
            Same(new[] { world.Player, world.FindAgent("guard"), extra }, world.Agents);
            extra.Teleport(new Place(9.5, 5.5));
            extra.SetHealth(40);
            extra.Damage(15, world.Player);
            AgentState state = extra.GetState();
            Equal(("survivors", new Place(9.5, 5.5, 0), 90.0, 25.0, true), (state.Faction, state.Place, state.Facing, state.Health, state.Alive));
            extra.Remove();
            Expect(!extra.Exists && world.Player.Exists, "only the removed one to have gone");
            Throws<SkulkException>(() => _ = extra.Skills, "agent");
            world.Populate("runner", 2);
            Equal(2, world.Agents.Count(agent => agent.GetState().Archetype == "runner"));
        }

        public static void InputMovesCrouchesAndThrows()
        {
            using World world = OpenYard();
            world.Player.SetInput(new Point(0, 1), new[] { "crouch" });
            world.Run(1);
            AgentState state = world.Player.GetState();
            Expect(state.Crouching && state.Place.Y > 2 && state.Velocity.Y > 0 && state.Place.X == 2.5, "it to creep south");
            world.Player.SetInput(default, new[] { "aim", "throw" }, aim: new Place(1.5, 5.5));
            WorldEvent threw = world.Await("threw");
            Equal((world.Player, 1.5, 5.5), (threw.Agent, threw.Place.X, threw.Place.Y));
            world.Player.ReleaseInput();
        }

        public static void AGuardThatTheGameMovesGoesRoundABarrelToANoise()
        {
            using World world = OpenYard();
            Agent guard = world.FindAgent("guard");
            Place feet = guard.GetState().Place;
            Point velocity = default;
            world.SetObstacle(1, new Place(12.5, 2.5), radius: 0.6);
            world.Noise("brick", new Place(6.5, 2.5));
            while (feet.X > 10)
            {
                guard.SetPose(feet, velocity);
                world.Step();
                Intent wants = guard.GetIntent();
                (feet, velocity) = (wants.Next, wants.Velocity);
                Expect(Math.Abs(feet.X - 12.5) > 0.3 || Math.Abs(feet.Y - 2.5) > 0.6, "it to keep out of the barrel");
                Expect(world.Tick < 1800, "it to get past");
            }
            Expect(guard.GetState().Hosted, "the game to have the body");
            guard.ReleasePose();
            world.RemoveObstacle(1);
            Expect(!guard.GetState().Hosted, "Skulk to have it back");
        }

        public static void TheGamesAnswersToRaysHideAPlayerInPlainView()
        {
            using World world = OpenYard();
            Agent guard = world.FindAgent("guard");
            world.Player.Teleport(new Place(10.5, 2.5));
            var rays = new List<SightRay>();
            while (world.Tick < 120)
            {
                SightRay[] next = world.ListRays().ToArray();
                world.AnswerRays(next.Select(_ => RayAnswer.Blocked).ToArray());
                world.Step();
                rays.AddRange(next);
            }
            Expect(rays.Any(ray => ray.Looker == guard && ray.Target == world.Player && ray.From.Z > 1 && ray.To.X == 10.5), "a ray from the guard's eye");
            Equal(0, guard.GetState().Awareness);
            world.Run(0.5);
            Expect(guard.GetState().Awareness > 0, "the grid to decide again");
        }

        public static void LampsAreSwitchedAndBroken()
        {
            using World world = OpenYard();
            Table level = YardLevel();
            level["light"] = 0;
            level["lamps"] = new Table { new Table(new Place(2.5, 1.5)) { ["name"] = "desk", ["radius"] = 4 } };
            world.SetLevel(level);
            bool Lit() => world.Player.GetEquipment().Light > 0;
            world.SetLampOn("desk", false);
            Expect(!Lit(), "a lamp that is off");
            world.SetLampOn("desk", true);
            Expect(Lit(), "a lamp that shines");
            world.SetLampBroken("desk", true);
            Expect(!Lit(), "a broken lamp");
        }

        public static void CellsAndLevelsChange()
        {
            using World world = OpenYard();
            bool Open() => world.CanSee(new Place(2.5, 2.5), new Place(8.5, 2.5));
            Expect(!Open(), "a wall");
            world.SetCell(4, 2, '.');
            Expect(Open(), "a gap");
            world.SetLevel(new Table { ["map"] = Yard.TrimStart().Replace("#...#...", "#...#.#.") });
            Expect(!Open(), "a second wall");
            world.SetLevel("open.lua", $"return {{ map = [[{Yard.Replace("#...#", "#....")}]] }}");
            Expect(Open(), "no wall");
        }

        public static void ANumberIsAParamInAnyCulture()
        {
            using World world = OpenYard();
            Agent guard = world.FindAgent("guard");
            CultureInfo usual = CultureInfo.CurrentCulture, commas = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            commas.NumberFormat.NumberDecimalSeparator = ",";
            CultureInfo.CurrentCulture = commas;
            world.SetParam("panic.speed", 2.5);
            guard.SetParam("panic.recovery", 0.25);
            CultureInfo.CurrentCulture = usual;
            Dictionary<string, Param> found = guard.GetParams("panic").ToDictionary(param => param.Name);
            Equal((2.5, 0.25, ParamKind.Number), (found["speed"].Value, found["recovery"].Value, found["speed"].Kind));
        }

        public static void SavesAndSeeksComeBackToTheSameHash()
        {
            using var world = new World(new WorldDef { LevelData = YardLevel(), Seed = ulong.MaxValue, HistoryLimit = Library.UsualHistory });
            world.Player.SetBot("wander");
            world.Run(1);
            using World restored = World.Restore(new WorldDef(), world.Save());
            world.Run(1);
            world.Seek(60);
            Equal((restored.Hash(), (0, 120), null), (world.Hash(), world.History, restored.History));
            world.DropFuture();
            Equal((0, 60), world.History);
        }

        public static void WorldsRunOnSeveralThreads()
        {
            ulong[] hashes = new ulong[3];
            Parallel.For(0, hashes.Length, i =>
            {
                using World world = OpenYard();
                world.Player.SetBot("wander");
                world.Run(5);
                hashes[i] = world.Hash();
            });
            Equal(1, hashes.Distinct().Count());
        }

        public static void TheImporterOpensATiledLevel()
        {
            using var world = new World(new WorldDef { Level = "levels/tiled/warehouse.tmx", UseImporter = true });
            world.Run(1);
            Equal(NativeHash("run", "levels/tiled/warehouse.tmx", "--seconds=1"), world.Hash());
        }

        public static void AnExtensionInCIsOpened()
        {
            IntPtr opened = IntPtr.Zero;
            Opener open = state => opened = state;
            IntPtr name = Marshal.StringToHGlobalAnsi("mine");
            var extension = GCHandle.Alloc(new[] { (IntPtr)(3 * IntPtr.Size), name, Marshal.GetFunctionPointerForDelegate(open) }, GCHandleType.Pinned);
            new World(new WorldDef { LevelData = YardLevel(), Extensions = { extension.AddrOfPinnedObject() } }).Dispose();
            extension.Free();
            Marshal.FreeHGlobal(name);
            GC.KeepAlive(open);
            Expect(opened != IntPtr.Zero, "its open function to be given a Lua state");
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static void Forget(string path)
        {
            World? world = null;
            world = new World(new WorldDef { LevelData = YardLevel(), Log = (_, _) => GC.KeepAlive(world) });
            world.Record(path);
            using World second = OpenYard();
            Throws<SkulkException>(() => second.Record(path), "forgotten.rec");
            GC.KeepAlive(world);
        }

        private delegate void Opener(IntPtr state);
    }
}
