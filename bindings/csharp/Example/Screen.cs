using System;
using System.Text;
using Skulk;

namespace Example
{
    /// <summary>Draws the map, the detection meter and the why panel as lines of text.</summary>
    internal sealed class Screen
    {
        private const int MeterWidth = 20;
        private const int SkillsShown = 8;

        private readonly char[][] cells = Array.ConvertAll(Game.Map, row => new char[row.Length]);
        private readonly StringBuilder text = new();
        private readonly string lineEnd;

        public Screen(string lineEnd) => this.lineEnd = lineEnd;

        /// <summary>The text lasts until the next drawing.</summary>
        public StringBuilder Draw(Game game)
        {
            text.Clear();
            DrawMap(game.World);
            DrawMeter(game.World);
            if (game.LastBark.Words != null) text.Append(game.LastBark.Speaker.GetState().Name).Append(": ").Append(game.LastBark.Words);
            text.Append(lineEnd);
            DrawWhy(game.Watched);
            if (game.World.Outcome != null) text.Append("You have ").Append(game.World.Outcome == "escaped" ? "escaped" : "been caught").Append('.').Append(lineEnd);
            return text.Append("WASD walk, Space stop, C crouch, N noise, G other guard, R rewind, Q quit").Append(lineEnd);
        }

        private void DrawMap(World world)
        {
            for (int row = 0; row < cells.Length; row++) Game.Map[row].CopyTo(cells[row]);
            Put(Game.Exit, 'X');
            foreach (Agent agent in world.Agents)
            {
                AgentState state = agent.GetState();
                Put(state.Place, !state.Alive ? '%' : state.Playable ? '@' : state.Name[0]);
            }
            foreach (char[] row in cells) text.Append(row).Append(lineEnd);
        }

        private void Put(Place place, char symbol) => cells[(int)place.Y][(int)place.X] = symbol;

        private void DrawMeter(World world)
        {
            // The first contact is the enemy who is most aware of the player.
            Contact keenest = default;
            foreach (Contact contact in world.ListContacts(target: world.Player))
            {
                keenest = contact;
                break;
            }
            int filled = (int)Math.Ceiling(keenest.Awareness * MeterWidth);
            text.Append("Detection [").Append('#', filled).Append('-', MeterWidth - filled).Append(']');
            if (filled > 0) text.Append(keenest.Detected ? " detected by " : " noticed by ").Append(keenest.Observer.GetState().Name);
            text.Append("   Health ").Append((int)Math.Ceiling(world.Player.GetState().Health)).Append(lineEnd);
        }

        /// <summary>The running skill, and the nearest of those that outrank it, each with the reason that it is not running.</summary>
        private void DrawWhy(Agent guard)
        {
            int running = 0, index = 0;
            foreach (SkillStatus status in guard.Skills)
            {
                if (status.Running) break;
                running++;
            }
            AgentState state = guard.GetState();
            text.Append("Why ").Append(state.Name).Append(" does this:").Append(lineEnd);
            foreach (SkillStatus status in guard.Skills)
            {
                if (index++ <= running - SkillsShown) continue;
                text.Append(status.Running ? "> " : "  ").Append(status.Skill).Append(' ', Math.Max(1, 16 - status.Skill.Length));
                text.Append(status.Running ? state.State : status.Reason).Append(lineEnd);
                if (status.Running) break;
            }
        }
    }
}
