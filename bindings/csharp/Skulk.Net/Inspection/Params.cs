using Skulk.Interop;
using static Skulk.Interop.Native;

namespace Skulk
{
    public enum ParamGroupKind
    {
        Skill,
        Monitor,
        Archetype,
        LevelScript,
        Settings,
    }

    /// <summary>A script, or a section of an archetype, that has params.</summary>
    public readonly unsafe struct ParamGroup
    {
        internal static readonly Fetch<ParamGroup> Fetch = (ref Cursor at, out ParamGroup item) =>
        {
            var raw = new skulk_param_group { size = (nuint)sizeof(skulk_param_group) };
            bool found = skulk_agent_param_group(at.World.Handle, at.Agent, at.Index, &raw) != 0;
            item = found ? new ParamGroup(at.World, raw) : default;
            return found;
        };

        internal ParamGroup(World world, in skulk_param_group raw)
        {
            Name = world.Text(raw.name);
            Kind = raw.kind;
        }

        public string Name { get; }
        public ParamGroupKind Kind { get; }
    }

    public enum ParamKind
    {
        /// <summary>Such as a table. Only its name and its doc are given.</summary>
        Other,
        Number,
        /// <summary>Its value is 0 or 1.</summary>
        Bool,
        Text,
    }

    /// <summary>A tunable value.</summary>
    public readonly unsafe struct Param
    {
        internal static readonly Fetch<Param> Fetch = (ref Cursor at, out Param item) =>
        {
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            var raw = new skulk_param { size = (nuint)sizeof(skulk_param) };
            bool found = skulk_agent_param(at.World.Handle, at.Agent, args.Required(at.Group, "group"), at.Index, &raw) != 0;
            item = found ? new Param(at.World, raw) : default;
            return found;
        };

        internal Param(World world, in skulk_param raw)
        {
            Name = world.Text(raw.name);
            Doc = world.Text(raw.doc);
            Kind = raw.kind;
            Text = world.TextOrNull(raw.text);
            Value = raw.value;
            DefaultValue = raw.default_value;
            Min = raw.min;
            Max = raw.max;
            Whole = raw.whole != 0;
        }

        /// <summary>SetParam takes it after its group's name and a dot.</summary>
        public string Name { get; }
        public string Doc { get; }
        public ParamKind Kind { get; }
        /// <summary>The value, if its kind is text.</summary>
        public string? Text { get; }
        /// <summary>With every override.</summary>
        public double Value { get; }
        public double DefaultValue { get; }
        public double Min { get; }
        public double Max { get; }
        /// <summary>It takes only whole numbers.</summary>
        public bool Whole { get; }
    }
}
