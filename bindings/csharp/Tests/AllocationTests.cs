using System;
using System.Collections.Generic;
using System.Linq;
using static Skulk.Tests.Support;

namespace Skulk.Tests
{
    /// <summary>A frame may allocate only for text that is new, or for a list that is longer than ever before.</summary>
    internal static class AllocationTests
    {
        public static void TheMeterCountsASingleObject() => Expect(Allocated(() => GC.KeepAlive(new object())) > 0, "some bytes");

        // The second time through, no text is new.
        public static void AFightThatShowsNoNewTextAllocatesNothing()
        {
            WorldDef def = Scripted(CallbackTests.AsksForPower);
            var answer = new Table { ["on"] = false };
            int asked = 0;
            def.HistoryLimit = Library.UsualHistory;
            def.Answerer = (_, _, about) =>
            {
                asked++;
                answer["room"] = about["room"];
                return answer;
            };
            using var world = new World(def);
            world.SetParam("damage", 0);
            world.Step();
            var game = new Game(world);
            Action frame = game.Frame;
            long[] Play()
            {
                world.Seek(1);
                world.DropFuture();
                (asked, game.Shots) = (0, 0);
                return Enumerable.Range(0, 600).Select(_ => Allocated(frame)).ToArray();
            }
            world.Watch(world.FindAgent("guard"));
            game.Frame();
            Expect(Play().Count(bytes => bytes > 0) < 300, "no garbage in most frames, even the first time through");
            Equal(0, Play().Sum());
            Expect(game.Shots > 0 && asked >= 600, "shots and questions");
        }

        private static long Allocated(Action action)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            action();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        /// <summary>Does in each frame all that a game might.</summary>
        private sealed class Game
        {
            private readonly World world;
            private readonly string[] buttons = { "crouch" };
            private readonly Table news = new Table();
            private readonly List<Corner> path = new List<Corner>();

            public Game(World world) => this.world = world;

            public int Shots { get; set; }

            private static void Read<T>(Listing<T> list) where T : struct
            {
                foreach (T _ in list) { }
            }

            public void Frame()
            {
                Agent guard = world.FindAgent("guard");
                world.Player.SetInput(default, buttons);
                world.Player.SetPose(new Place(Math.Min(2.5 + world.Tick / 30.0, 10), 4.5), new Point(2, 0));
                world.SetObstacle(1, new Place(6.5, 1.5), radius: 0.4);
                news["tick"] = world.Tick;
                world.Send("game_news", news);
                Span<RayAnswer> answers = stackalloc RayAnswer[64];
                int rays = 0;
                foreach (SightRay ray in world.ListRays()) answers[rays++] = world.CanSee(ray.From, ray.To) ? RayAnswer.Clear : RayAnswer.Unanswered;
                world.AnswerRays(answers[..rays]);

                world.Step();

                foreach (WorldEvent each in world.Events)
                {
                    if (each.Kind == "shot") Shots++;
                    _ = (each.GetNumber("tick"), each.GetText("tick"));
                }
                foreach (Agent agent in world.Agents) _ = (agent.GetState(), agent.GetIntent(), agent.GetEquipment(), agent.GetTactics(), agent.GetPath(path));
                foreach (Machine machine in guard.Machines)
                    foreach (MachineState state in machine.States) Read(state.Next);
                Read(world.ListContacts(target: world.Player));
                Read(guard.Skills);
                Read(guard.Explain(Topic.Now));
                Read(guard.GetParams("panic"));
                Read(guard.Items);
                Read(world.Reports);
                _ = (world.Outcome, world.Objective, world.Draw(Layers.All).Length);
            }
        }
    }
}
