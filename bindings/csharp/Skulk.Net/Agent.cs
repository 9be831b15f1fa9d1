using System;
using Skulk.Interop;
using static Skulk.Interop.Native;

namespace Skulk
{
    /// <summary>A handle to a character. The default one is nobody. Using one that has gone throws <see cref="SkulkException"/>.</summary>
    public readonly unsafe partial struct Agent : IEquatable<Agent>
    {
        internal static readonly Fetch<Agent> Fetch = (ref Cursor at, out Agent agent) =>
        {
            skulk_agent next = skulk_world_next_agent(at.World.Handle, at.Agent);
            agent = at.World.Wrap(next);
            if (next.id != 0) at.Agent = next;
            return next.id != 0;
        };

        private readonly World? world;

        internal Agent(World world, skulk_agent raw) => (this.world, Raw) = (world, raw);

        public bool IsNobody => world == null;

        /// <summary>False for nobody, and for one that has been removed. The dead exist.</summary>
        public bool Exists
        {
            get
            {
                var state = new skulk_agent_state { size = (nuint)sizeof(skulk_agent_state) };
                return world != null && skulk_agent_get(world.Handle, Raw, &state) == Status.Ok;
            }
        }

        public World World => world ?? throw new InvalidOperationException("This agent is nobody.");

        /// <summary>The id that an extension in C knows it by.</summary>
        public uint Id => Raw.id;

        internal skulk_agent Raw { get; }

        public static bool operator ==(Agent left, Agent right) => left.Equals(right);

        public static bool operator !=(Agent left, Agent right) => !left.Equals(right);

        public bool Equals(Agent other) => world == other.world && Id == other.Id;

        public override bool Equals(object? obj) => obj is Agent other && Equals(other);

        public override int GetHashCode() => Id.GetHashCode();

        public override string ToString() => IsNobody ? "nobody" : $"agent {Id}";

        public AgentState GetState()
        {
            var state = new skulk_agent_state { size = (nuint)sizeof(skulk_agent_state) };
            World.Check(skulk_agent_get(World.Handle, Raw, &state));
            return new AgentState(World, state);
        }

        /// <summary>Replaces the held input.</summary>
        /// <param name="move">A stick. Longer than 1 counts as 1.</param>
        /// <param name="buttons">Those that are down, by their names in inputs.lua. One that is an action fires once.</param>
        /// <param name="aim">With no z, it aims at whoever is in view at that point, or else at the floor.</param>
        public void SetInput(Point move, ReadOnlySpan<string> buttons = default, Place? aim = null)
        {
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            skulk_input input;
            skulk_init_input(&input, (nuint)sizeof(skulk_input));
            (input.move_x, input.move_y) = (move.X, move.Y);
            if (aim is Place at) (input.aiming, input.aim_x, input.aim_y, input.aim_z) = (1, at.X, at.Y, at.Z);
            input.buttons = args.List(buttons, nameof(buttons));
            input.button_count = buttons.Length;
            World.Check(skulk_agent_set_input(World.Handle, Raw, &input));
        }

        /// <summary>Lets go of an agent that has been given input.</summary>
        public void ReleaseInput() => World.Check(skulk_agent_set_input(World.Handle, Raw, null));

        /// <summary>Lets a script in bots/ write its input. Null stops that.</summary>
        public void SetBot(string? bot)
        {
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            World.Check(skulk_agent_set_bot(World.Handle, Raw, args.Optional(bot, nameof(bot))));
        }

        /// <summary>Says where the game has put its body. From the first pose on, Skulk neither moves nor hurts it.</summary>
        /// <param name="feet">With no z, they are at 0, or on the lowest floor if that is higher.</param>
        /// <param name="velocity">This makes its footsteps.</param>
        /// <param name="facing">By default, Skulk turns the body.</param>
        /// <param name="gaze">By default, Skulk turns the head.</param>
        /// <param name="crouching">Whether the body is low.</param>
        public void SetPose(Place feet, Point velocity = default, double? facing = null, double? gaze = null, bool crouching = false)
        {
            skulk_pose pose;
            skulk_init_pose(&pose, (nuint)sizeof(skulk_pose));
            (pose.x, pose.y, pose.z) = (feet.X, feet.Y, double.IsNaN(feet.Z) ? pose.z : feet.Z);
            (pose.velocity_x, pose.velocity_y) = (velocity.X, velocity.Y);
            (pose.facing, pose.gaze) = (facing ?? pose.facing, gaze ?? pose.gaze);
            pose.crouching = Convert.ToByte(crouching);
            World.Check(skulk_agent_set_pose(World.Handle, Raw, &pose));
        }

        /// <summary>Gives the body back to Skulk.</summary>
        public void ReleasePose() => World.Check(skulk_agent_set_pose(World.Handle, Raw, null));

        /// <summary>What it wants its body to do. Ask after the step.</summary>
        public Intent GetIntent()
        {
            var intent = new skulk_intent { size = (nuint)sizeof(skulk_intent) };
            World.Check(skulk_agent_get_intent(World.Handle, Raw, &intent));
            return new Intent(World, intent);
        }

        /// <summary>Says that an animation has ended. Its name was the text of an event "animation".</summary>
        public void FinishAnimation(string animation)
        {
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            World.Check(skulk_agent_finish_animation(World.Handle, Raw, args.Required(animation, nameof(animation))));
        }

        /// <summary>Puts it on the floor that a place belongs to. By default it keeps its facing.</summary>
        public void Teleport(Place to, double? facing = null) =>
            World.Check(skulk_agent_teleport_3d(World.Handle, Raw, to, facing ?? double.NaN));

        /// <summary>It feels the blow, and dies if it has no health left.</summary>
        public void Damage(double amount, Agent attacker = default) =>
            World.Check(skulk_agent_damage(World.Handle, Raw, amount, World.Unwrap(attacker)));

        /// <summary>For one that is alive, and to more than 0. It feels nothing.</summary>
        public void SetHealth(double health) => World.Check(skulk_agent_set_health(World.Handle, Raw, health));

        public void Remove() => World.Check(skulk_agent_remove(World.Handle, Raw));

        /// <summary>Sends an event to its scripts.</summary>
        public void Send(string kind, Value data = default) => World.Send(Raw, kind, data);

        /// <summary>Overrides a param, such as "patrol.speed", for this agent alone.</summary>
        public void SetParam(string param, string value) => World.SetParam(Raw, param, value);

        /// <inheritdoc cref="SetParam(string, string)"/>
        public void SetParam(string param, double value) => World.SetParam(Raw, param, value);
    }
}
