using System.Collections.Generic;
using Skulk.Interop;
using static Skulk.Interop.Native;

namespace Skulk
{
    // Nothing here changes the simulation, or is recorded.
    public readonly unsafe partial struct Agent
    {
        /// <summary>Its skills, highest priority first. They have reasons once it is given to <see cref="World.Watch"/>.</summary>
        public Listing<SkillStatus> Skills => new Listing<SkillStatus>(Start(), SkillStatus.Fetch);

        /// <summary>The running skill, then its current state's behavior, and so on.</summary>
        public Listing<Machine> Machines => new Listing<Machine>(Start(), Machine.Fetch);

        public Listing<ParamGroup> ParamGroups => new Listing<ParamGroup>(Start(), ParamGroup.Fetch);

        public Listing<Item> Items => new Listing<Item>(Start(), Item.Fetch);

        /// <summary>The params of one of <see cref="ParamGroups"/>, or of any other script, as this agent has them.</summary>
        public Listing<Param> GetParams(string group)
        {
            Cursor start = Start();
            start.Group = group;
            return new Listing<Param>(start, Param.Fetch);
        }

        /// <summary>Read the rows before anything else is explained.</summary>
        public Listing<Row> Explain(Topic topic)
        {
            int count;
            return World.Rows(skulk_agent_explain(World.Handle, Raw, topic, &count));
        }

        public Equipment GetEquipment()
        {
            var equipment = new skulk_equipment { size = (nuint)sizeof(skulk_equipment) };
            World.Check(skulk_agent_get_equipment(World.Handle, Raw, &equipment));
            return new Equipment(World, equipment);
        }

        public Tactics GetTactics()
        {
            var tactics = new skulk_tactics { size = (nuint)sizeof(skulk_tactics) };
            World.Check(skulk_agent_get_tactics(World.Handle, Raw, &tactics));
            return new Tactics(World, tactics);
        }

        /// <summary>What is left of the path that it is walking. A list that is given is cleared, and then filled with it.</summary>
        public PathResult GetPath(List<Corner>? points = null)
        {
            var path = new skulk_path { size = (nuint)sizeof(skulk_path) };
            World.Check(skulk_agent_get_path(World.Handle, Raw, &path));
            return World.Copy(path, points);
        }

        /// <summary>Throws for an agent that has gone, whose lists would pass for empty ones.</summary>
        private Cursor Start()
        {
            var state = new skulk_agent_state { size = (nuint)sizeof(skulk_agent_state) };
            World.Check(skulk_agent_get(World.Handle, Raw, &state));
            return new Cursor { World = World, Agent = Raw, Edition = World.TickEdition };
        }
    }
}
