using System;
using Skulk;

namespace Example
{
    /// <summary>Sneak past two guards to the exit. Skulk moves every body, and the game gives the player's input.</summary>
    internal sealed class Game : IDisposable
    {
        public static readonly string[] Map =
        {
            "########################################",
            "#.....#..................#.............#",
            "#.....#....==.....==.....#.............#",
            "#.....#..................#....###......#",
            "#.............................###......#",
            "#..........==.....==...................#",
            "#.....#..................#.............#",
            "#.....######..######..####....==...==..#",
            "#......................................#",
            "########################################",
        };

        public static readonly Place Exit = new(37.5, 1.5);

        private const double TickSeconds = 1.0 / Library.TicksPerSecond;
        private static readonly string[] Crouch = { "crouch" };

        private Point stick;
        private bool crouching;
        private double owed;

        public Game()
        {
            World = new World(new WorldDef
            {
                LevelData = Level(),
                HistoryLimit = Library.UsualHistory,
                Log = (severity, message) => Console.Error.WriteLine($"{severity}: {message}"),
            });
            World.SetParam("levels/reach_the_exit.force_time", 0);
            Watch(World.FindAgent("Ada"));
        }

        public World World { get; }

        /// <summary>The guard whom the why panel is about.</summary>
        public Agent Watched { get; private set; }

        public (Agent Speaker, string? Words) LastBark { get; private set; }

        public void Dispose() => World.Dispose();

        /// <summary>A terminal does not say when a key goes up, so the player walks on until told otherwise.</summary>
        public void Press(char key)
        {
            switch (char.ToLowerInvariant(key))
            {
                case 'w': stick = new Point(0, -1); break;
                case 'a': stick = new Point(-1, 0); break;
                case 's': stick = new Point(0, 1); break;
                case 'd': stick = new Point(1, 0); break;
                case ' ': stick = default; break;
                case 'c': crouching = !crouching; break;
                case 'n': World.Noise("brick", World.Player.GetState().Place, World.Player); break;
                case 'g': Watch(World.FindAgent(Watched.GetState().Name == "Ada" ? "Bob" : "Ada")); break;
                case 'r': Rewind(seconds: 5); break;
                default: return;
            }
            World.Player.SetInput(stick, crouching ? Crouch : null);
        }

        /// <summary>Runs as many ticks as fit in the time that has passed, whatever the frame rate.</summary>
        public void Advance(double seconds)
        {
            for (owed += seconds; owed >= TickSeconds; owed -= TickSeconds)
            {
                if (World.Outcome != null) continue;
                World.Step();
                foreach (WorldEvent news in World.Events)
                    if (news.Kind == "bark") LastBark = (news.Agent, news.Text);
            }
        }

        private static Table Level() => new()
        {
            ["map"] = string.Join('\n', Map),
            ["script"] = "reach_the_exit",
            ["groups"] = new Table { ["exit"] = new Table { ["x"] = Exit.X - 1, ["y"] = Exit.Y - 0.5, ["w"] = 2, ["h"] = 1 } },
            ["paths"] = new Table
            {
                ["hall"] = new Table { At(22.5, 3.5), At(9.5, 3.5) },
                ["store"] = new Table { At(28.5, 1.5), At(35.5, 1.5), At(35.5, 5.5), At(28.5, 5.5) },
            },
            ["spawns"] = new Table
            {
                new Table(new Place(2.5, 1.5)) { ["archetype"] = "player" },
                new Table(new Place(22.5, 3.5)) { ["archetype"] = "hunter", ["name"] = "Ada", ["path"] = "hall" },
                new Table(new Place(28.5, 1.5)) { ["archetype"] = "hunter", ["name"] = "Bob", ["path"] = "store" },
            },
        };

        private static Table At(double x, double y) => new() { x, y };

        private void Watch(Agent guard)
        {
            Watched = guard;
            World.Watch(guard);
        }

        private void Rewind(int seconds)
        {
            World.Seek(Math.Max(World.History!.Value.First, World.Tick - seconds * Library.TicksPerSecond));
            World.DropFuture();
            (stick, LastBark) = (default, default);
        }
    }
}
