using Skulk.Interop;
using static Skulk.Interop.Native;

namespace Skulk
{
    /// <summary>What an agent holds.</summary>
    public readonly unsafe struct Equipment
    {
        internal Equipment(World world, in skulk_equipment raw)
        {
            Weapon = world.TextOrNull(raw.weapon);
            InHand = world.TextOrNull(raw.in_hand);
            Range = raw.range;
            Reloading = raw.reloading;
            Light = raw.light;
            Rounds = raw.rounds;
            Magazine = raw.magazine;
            Spare = raw.spare;
            Aiming = raw.aiming != 0;
            Flashlight = raw.flashlight != 0;
            LightVaries = raw.light_varies != 0;
        }

        public string? Weapon { get; }
        /// <summary>The item that it would throw.</summary>
        public string? InHand { get; }
        public double Range { get; }
        /// <summary>The share of a reload that is still to do.</summary>
        public double Reloading { get; }
        /// <summary>That falls on its body, from 0 to 1.</summary>
        public double Light { get; }
        public int Rounds { get; }
        public int Magazine { get; }
        public int Spare { get; }
        public bool Aiming { get; }
        public bool Flashlight { get; }
        /// <summary>False in a level that has neither lamps nor darkness.</summary>
        public bool LightVaries { get; }
    }

    /// <summary>A kind of item that an agent carries.</summary>
    public readonly unsafe struct Item
    {
        internal static readonly Fetch<Item> Fetch = (ref Cursor at, out Item item) =>
        {
            var raw = new skulk_item { size = (nuint)sizeof(skulk_item) };
            bool found = skulk_agent_item(at.World.Handle, at.Agent, at.Index, &raw) != 0;
            item = found ? new Item(at.World, raw) : default;
            return found;
        };

        internal Item(World world, in skulk_item raw)
        {
            Kind = world.Text(raw.kind);
            Count = raw.count;
        }

        public string Kind { get; }
        public int Count { get; }
    }

    /// <summary>An agent's part in a squad's work, and what keeps it from that.</summary>
    public readonly unsafe struct Tactics
    {
        internal Tactics(World world, in skulk_tactics raw)
        {
            Role = world.TextOrNull(raw.role);
            MakingWay = world.TextOrNull(raw.making_way);
            Hazard = world.TextOrNull(raw.hazard);
            Post = raw.posted != 0 ? raw.post : null;
            Fighting = raw.fighting != 0;
        }

        public string? Role { get; }
        /// <summary>How it is keeping out of a player's way, in words.</summary>
        public string? MakingWay { get; }
        /// <summary>The same, for a fire or the like.</summary>
        public string? Hazard { get; }
        /// <summary>The place that it has claimed to stand at.</summary>
        public Place? Post { get; }
        public bool Fighting { get; }
    }
}
