using System;
using System.Collections.Generic;
using Skulk.Interop;
using static Skulk.Interop.Native;

namespace Skulk
{
    // Nothing here changes the simulation, or is recorded.
    public sealed unsafe partial class World
    {
        private int rowsEdition, contactsEdition;

        /// <summary>The groups of params that belong to the level.</summary>
        public Listing<ParamGroup> ParamGroups => new Listing<ParamGroup>(new Cursor { World = this }, ParamGroup.Fetch);

        /// <summary>What each script has cost since <see cref="Profile"/> was called.</summary>
        public Listing<ScriptCost> ScriptCosts => new Listing<ScriptCost>(new Cursor { World = this }, ScriptCost.Fetch);

        /// <summary>Picks the one agent whose reasons are collected, from its next think on. It may be nobody.</summary>
        public void Watch(Agent agent) => skulk_world_watch(Handle, Unwrap(agent));

        /// <summary>Starts or stops timing the scripts. Either sets every cost to 0.</summary>
        public void Profile(bool running) => skulk_world_profile(Handle, Convert.ToByte(running));

        /// <summary>How the mission stands, and its script's data. Read the rows before anything else is explained.</summary>
        public Listing<Row> Explain()
        {
            int count;
            return Rows(skulk_world_explain(Handle, &count));
        }

        /// <summary>
        /// Lists what living observers know of targets, the greatest awareness first. Nobody stands for anybody, so
        /// the first of ListContacts(target: Player) is a detection meter. Read them before contacts are next listed.
        /// </summary>
        public Listing<Contact> ListContacts(Agent observer = default, Agent target = default)
        {
            int count;
            Check(skulk_world_list_contacts(Handle, Unwrap(observer), Unwrap(target), &count));
            return new Listing<Contact>(new Cursor { World = this, Edition = ++contactsEdition }, Contact.Fetch);
        }

        /// <summary>The params of one of <see cref="ParamGroups"/>.</summary>
        public Listing<Param> GetParams(string group) => new Listing<Param>(new Cursor { World = this, Group = group }, Param.Fetch);

        /// <summary>Searches at once, for a body that may open any door. To find no path is no failure.</summary>
        /// <param name="from">The start.</param>
        /// <param name="to">The goal.</param>
        /// <param name="points">If given, is cleared, and then filled with the path.</param>
        /// <param name="radius">Of the body. 0 fits any one-cell gap.</param>
        /// <param name="smooth">Unsmoothed, the path is the shortest, and lists every cell.</param>
        public PathResult FindPath(Place from, Place to, List<Corner>? points = null, double radius = 0, bool smooth = true)
        {
            var path = new skulk_path { size = (nuint)sizeof(skulk_path) };
            Check(skulk_world_find_path(Handle, from, to, radius, Convert.ToByte(smooth), &path));
            return Copy(path, points);
        }

        internal PathResult Copy(in skulk_path path, List<Corner>? points)
        {
            points?.Clear();
            for (int i = 0; points != null && i < path.count; i++) points.Add(new Corner(this, path.points[i]));
            return new PathResult(this, path);
        }

        internal Listing<Row> Rows(Status explained)
        {
            Check(explained);
            return new Listing<Row>(new Cursor { World = this, Edition = ++rowsEdition }, Row.Fetch);
        }

        internal WorldHandle RowsAt(int edition) =>
            edition == rowsEdition ? Handle : throw new InvalidOperationException("Something else has been explained since these rows were. Copy them first.");

        internal WorldHandle ContactsAt(int edition) =>
            edition == contactsEdition ? Handle : throw new InvalidOperationException("Contacts have been listed again since these were. Copy them first.");
    }
}
