using System;
using Skulk.Interop;
using static Skulk.Interop.Native;

namespace Skulk
{
    /// <summary>A running skill or behavior.</summary>
    public readonly unsafe struct Machine
    {
        internal static readonly Fetch<Machine> Fetch = (ref Cursor at, out Machine item) =>
        {
            var raw = new skulk_machine { size = (nuint)sizeof(skulk_machine) };
            bool found = skulk_agent_machine(at.World.HandleAt(at.Edition), at.Agent, at.Index, &raw) != 0;
            item = found ? new Machine(at, raw) : default;
            return found;
        };

        internal Machine(in Cursor at, in skulk_machine raw)
        {
            Name = at.World.Text(raw.name);
            StateCount = raw.state_count;
            Current = raw.current < 0 ? null : raw.current;
            States = new Listing<MachineState>(new Cursor { World = at.World, Agent = at.Agent, Depth = at.Index, Edition = at.Edition }, MachineState.Fetch);
        }

        public string Name { get; }
        public int StateCount { get; }
        /// <summary>The index of the state that it is in.</summary>
        public int? Current { get; }
        /// <summary>The first is where it starts. Read them before the next step.</summary>
        public Listing<MachineState> States { get; }
    }

    /// <summary>A state of a skill or a behavior.</summary>
    public readonly unsafe struct MachineState
    {
        internal static readonly Fetch<MachineState> Fetch = (ref Cursor at, out MachineState item) =>
        {
            var raw = new skulk_machine_state { size = (nuint)sizeof(skulk_machine_state) };
            bool found = skulk_agent_machine_state(at.World.HandleAt(at.Edition), at.Agent, at.Depth, at.Index, &raw) != 0;
            item = found ? new MachineState(at, raw) : default;
            return found;
        };

        private static readonly Fetch<int> FetchNext = (ref Cursor at, out int item) =>
        {
            var raw = new skulk_machine_state { size = (nuint)sizeof(skulk_machine_state) };
            bool found = skulk_agent_machine_state(at.World.HandleAt(at.Edition), at.Agent, at.Depth, at.State, &raw) != 0 && at.Index < raw.next_count;
            item = found ? raw.next[at.Index] : 0;
            GC.KeepAlive(at.World);
            return found;
        };

        internal MachineState(in Cursor at, in skulk_machine_state raw)
        {
            Name = at.World.Text(raw.name);
            Behavior = at.World.TextOrNull(raw.behavior);
            Next = new Listing<int>(new Cursor { World = at.World, Agent = at.Agent, Depth = at.Depth, State = at.Index, Edition = at.Edition }, FetchNext);
        }

        public string Name { get; }
        /// <summary>The behavior that it runs, if any.</summary>
        public string? Behavior { get; }
        /// <summary>The indexes of the states that it may lead to. Read them before the next step.</summary>
        public Listing<int> Next { get; }
    }
}
