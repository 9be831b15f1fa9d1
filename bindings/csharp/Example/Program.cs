using System;
using System.Diagnostics;
using System.Threading;
using Skulk;

namespace Example
{
    /// <summary>Usage: Example [RECORDING]</summary>
    internal static class Program
    {
        private const double SecondsForAPipedKey = 0.5;
        private const double LongestFrame = 0.25;

        private static int Main(string[] arguments)
        {
            try
            {
                using var game = new Game();
                if (arguments.Length > 0) game.World.Record(arguments[0]);
                if (Console.IsInputRedirected) PlayPipedKeys(game);
                else PlayLive(game);
                game.World.StopRecording();
                return 0;
            }
            catch (SkulkException refusal)
            {
                Console.Error.WriteLine(refusal.Message);
                return 1;
            }
        }

        private static void PlayLive(Game game)
        {
            const string home = "\u001b[H", clearLine = "\u001b[K", clearBelow = "\u001b[J";
            var screen = new Screen(clearLine + "\n");
            var clock = Stopwatch.StartNew();
            while (true)
            {
                while (Console.KeyAvailable)
                {
                    char key = Console.ReadKey(intercept: true).KeyChar;
                    if (key is 'q' or 'Q') return;
                    game.Press(key);
                }
                double seconds = clock.Elapsed.TotalSeconds;
                clock.Restart();
                game.Advance(Math.Min(seconds, LongestFrame));
                Console.Out.Write(screen.Draw(game).Insert(0, home).Append(clearBelow));
                Thread.Sleep(30);
            }
        }

        /// <summary>Plays keys from a file or a pipe, where "." is a pause, and prints the last frame.</summary>
        private static void PlayPipedKeys(Game game)
        {
            foreach (char key in Console.In.ReadToEnd().TrimEnd('\n'))
            {
                game.Press(key);
                game.Advance(SecondsForAPipedKey);
            }
            Console.Out.Write(new Screen("\n").Draw(game));
        }
    }
}
