using Skulk.Interop;
using static Skulk.Interop.Native;

namespace Skulk
{
    /// <summary>An agent, as it was when it was asked about.</summary>
    public readonly unsafe struct AgentState
    {
        internal AgentState(World world, in skulk_agent_state raw)
        {
            Name = world.Text(raw.name);
            Archetype = world.Text(raw.archetype);
            Faction = world.Text(raw.faction);
            Skill = world.TextOrNull(raw.skill);
            State = world.TextOrNull(raw.state);
            Place = new Place(raw.x, raw.y, raw.z);
            Velocity = new Point(raw.velocity_x, raw.velocity_y);
            Facing = raw.facing;
            Gaze = raw.gaze;
            Radius = raw.radius;
            Health = raw.health;
            MaxHealth = raw.max_health;
            Awareness = raw.awareness;
            Target = world.Wrap(raw.target);
            Alive = raw.alive != 0;
            Unconscious = raw.unconscious != 0;
            Hidden = raw.hidden != 0;
            Burden = world.Wrap(raw.burden);
            Crouching = raw.crouching != 0;
            Playable = raw.playable != 0;
            Hosted = raw.hosted != 0;
        }

        public string Name { get; }
        public string Archetype { get; }
        public string Faction { get; }
        public string? Skill { get; }
        public string? State { get; }
        public Place Place { get; }
        public Point Velocity { get; }
        public double Facing { get; }
        public double Gaze { get; }
        public double Radius { get; }
        public double Health { get; }
        public double MaxHealth { get; }
        /// <summary>From 0 to 1, of the contact that it is most aware of.</summary>
        public double Awareness { get; }
        public Agent Target { get; }
        public bool Alive { get; }
        /// <summary>It is not alive, but can be revived.</summary>
        public bool Unconscious { get; }
        /// <summary>It is in a hiding place, and should not be drawn.</summary>
        public bool Hidden { get; }
        /// <summary>The body that it carries.</summary>
        public Agent Burden { get; }
        public bool Crouching { get; }
        /// <summary>Its archetype is meant to be driven by input.</summary>
        public bool Playable { get; }
        /// <summary>The game moves it, with <see cref="Agent.SetPose"/>.</summary>
        public bool Hosted { get; }
    }

    /// <summary>What an agent wants its body to do.</summary>
    public readonly unsafe struct Intent
    {
        internal Intent(World world, in skulk_intent raw)
        {
            Velocity = new Point(raw.velocity_x, raw.velocity_y);
            Facing = raw.facing;
            Gaze = raw.gaze;
            Crouching = raw.crouching != 0;
            Aiming = raw.aiming != 0;
            Next = raw.next;
            Link = world.TextOrNull(raw.link);
            LinkFrom = raw.link_from;
            LinkTo = raw.link_to;
            LinkProgress = raw.link_progress;
        }

        /// <summary>Along its path, and round other agents.</summary>
        public Point Velocity { get; }
        public double Facing { get; }
        public double Gaze { get; }
        public bool Crouching { get; }
        public bool Aiming { get; }
        /// <summary>Where Skulk would move its feet in the next tick.</summary>
        public Place Next { get; }
        /// <summary>The kind of link that it is crossing, such as "ladder"; or null.</summary>
        public string? Link { get; }
        public Place LinkFrom { get; }
        public Place LinkTo { get; }
        /// <summary>From 0 to 1. It follows the poses.</summary>
        public double LinkProgress { get; }
    }

    public enum RayAnswer
    {
        /// <summary>The grid decides.</summary>
        Unanswered,
        Clear,
        Blocked,
    }

    /// <summary>A look from one agent's eyes at a part of another.</summary>
    public readonly unsafe struct SightRay
    {
        internal static readonly Fetch<SightRay> Fetch = (ref Cursor at, out SightRay item) =>
        {
            var raw = new skulk_ray { size = (nuint)sizeof(skulk_ray) };
            bool found = skulk_world_ray(at.World.HandleAt(at.Edition), at.Index, &raw) != 0;
            item = found ? new SightRay(at.World, raw) : default;
            return found;
        };

        internal SightRay(World world, in skulk_ray raw)
        {
            Looker = world.Wrap(raw.looker);
            Target = world.Wrap(raw.target);
            From = new Place(raw.from.X, raw.from.Y, raw.from_height);
            To = new Place(raw.to.X, raw.to.Y, raw.to_height);
        }

        public Agent Looker { get; }
        public Agent Target { get; }
        /// <summary>Its z is that of the eye.</summary>
        public Place From { get; }
        /// <summary>Its z is that of the part that is looked at.</summary>
        public Place To { get; }
    }
}
