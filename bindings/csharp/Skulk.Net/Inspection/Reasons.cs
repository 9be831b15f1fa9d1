using Skulk.Interop;
using static Skulk.Interop.Native;

namespace Skulk
{
    /// <summary>One of an agent's skills.</summary>
    public readonly unsafe struct SkillStatus
    {
        internal static readonly Fetch<SkillStatus> Fetch = (ref Cursor at, out SkillStatus item) =>
        {
            var raw = new skulk_skill_status { size = (nuint)sizeof(skulk_skill_status) };
            bool found = skulk_agent_skill(at.World.Handle, at.Agent, at.Index, &raw) != 0;
            item = found ? new SkillStatus(at.World, raw) : default;
            return found;
        };

        internal SkillStatus(World world, in skulk_skill_status raw)
        {
            Skill = world.Text(raw.skill);
            Reason = world.Text(raw.reason);
            Running = raw.running != 0;
            Outdated = raw.outdated != 0;
        }

        public string Skill { get; }
        /// <summary>Why it is not running. Empty if it is, or if the agent has not thought while watched.</summary>
        public string Reason { get; }
        public bool Running { get; }
        /// <summary>The scripts, the level or a param have changed since that reason was given.</summary>
        public bool Outdated { get; }
    }

    public enum Topic
    {
        /// <summary>What it is doing and noticing.</summary>
        Now,
        /// <summary>What it sees and believes; and what it has heard, if it is watched.</summary>
        Senses,
        /// <summary>Each active script's self, its memory and its timers.</summary>
        Data,
        /// <summary>The places that it has lately weighed to stand at, if it is watched.</summary>
        Posts,
    }

    /// <summary>A line of an explanation, for a person to read.</summary>
    public readonly unsafe struct Row
    {
        internal static readonly Fetch<Row> Fetch = (ref Cursor at, out Row item) =>
        {
            var raw = new skulk_row { size = (nuint)sizeof(skulk_row) };
            bool found = skulk_world_row(at.World.RowsAt(at.Edition), at.Index, &raw) != 0;
            item = found ? new Row(at.World, raw) : default;
            return found;
        };

        internal Row(World world, in skulk_row raw)
        {
            Key = world.Text(raw.key);
            Text = world.TextOrNull(raw.text);
            Share = raw.share < 0 ? null : raw.share;
            Depth = raw.depth;
            Failed = raw.failed != 0;
        }

        public string Key { get; }
        /// <summary>Null if the row is a heading.</summary>
        public string? Text { get; }
        /// <summary>From 0 to 1, if the row has a meter.</summary>
        public double? Share { get; }
        /// <summary>How far to indent it.</summary>
        public int Depth { get; }
        /// <summary>It tells why something is not so.</summary>
        public bool Failed { get; }
    }

    /// <summary>What one agent knows of another that it has seen.</summary>
    public readonly unsafe struct Contact
    {
        internal static readonly Fetch<Contact> Fetch = (ref Cursor at, out Contact item) =>
        {
            var raw = new skulk_contact { size = (nuint)sizeof(skulk_contact) };
            bool found = skulk_world_contact(at.World.ContactsAt(at.Edition), at.Index, &raw) != 0;
            item = found ? new Contact(at.World, raw) : default;
            return found;
        };

        internal Contact(World world, in skulk_contact raw)
        {
            Observer = world.Wrap(raw.observer);
            Target = world.Wrap(raw.target);
            Awareness = raw.awareness;
            Place = raw.place;
            Tick = raw.tick;
            Visible = raw.visible != 0;
            Detected = raw.detected != 0;
            Spotted = raw.spotted != 0;
        }

        public Agent Observer { get; }
        public Agent Target { get; }
        /// <summary>From 0 to 1.</summary>
        public double Awareness { get; }
        /// <summary>Where the target was last seen.</summary>
        public Place Place { get; }
        /// <summary>When it was last seen.</summary>
        public int Tick { get; }
        public bool Visible { get; }
        /// <summary>Awareness has been full, and has not drained since.</summary>
        public bool Detected { get; }
        /// <summary>It is detected and in view, and the observer has had time to react.</summary>
        public bool Spotted { get; }
    }

    /// <summary>The time that a script has taken, for all agents.</summary>
    public readonly unsafe struct ScriptCost
    {
        internal static readonly Fetch<ScriptCost> Fetch = (ref Cursor at, out ScriptCost item) =>
        {
            var raw = new skulk_script_cost { size = (nuint)sizeof(skulk_script_cost) };
            bool found = skulk_world_script_cost(at.World.Handle, at.Index, &raw) != 0;
            item = found ? new ScriptCost(at.World, raw) : default;
            return found;
        };

        internal ScriptCost(World world, in skulk_script_cost raw)
        {
            Script = world.Text(raw.script);
            Seconds = raw.seconds;
            Calls = raw.calls;
        }

        public string Script { get; }
        public double Seconds { get; }
        public int Calls { get; }
    }
}
