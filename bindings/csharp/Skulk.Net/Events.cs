using System;
using Skulk.Interop;
using static Skulk.Interop.Native;

namespace Skulk
{
    /// <summary>Something that happened in a tick.</summary>
    public readonly unsafe struct WorldEvent
    {
        internal static readonly Fetch<WorldEvent> Fetch = (ref Cursor at, out WorldEvent item) =>
        {
            var raw = new skulk_event { size = (nuint)sizeof(skulk_event) };
            bool found = skulk_world_event(at.World.HandleAt(at.Edition), at.Index, &raw) != 0;
            item = found ? new WorldEvent(at, raw) : default;
            return found;
        };

        private readonly Cursor source;

        internal WorldEvent(in Cursor at, in skulk_event raw)
        {
            source = at;
            Tick = raw.tick;
            Kind = at.World.Text(raw.kind);
            Detail = at.World.TextOrNull(raw.detail);
            Agent = at.World.Wrap(raw.agent);
            Other = at.World.Wrap(raw.other);
            Place = new Place(raw.x, raw.y, raw.z);
            Amount = raw.amount;
            Text = at.World.TextOrNull(raw.text);
        }

        public int Tick { get; }
        /// <summary>Such as "spotted" or "died", or one of a script's own.</summary>
        public string Kind { get; }
        /// <summary>Which weapon, skill or bark.</summary>
        public string? Detail { get; }
        public Agent Agent { get; }
        public Agent Other { get; }
        public Place Place { get; }
        public double Amount { get; }
        /// <summary>The data, if that is text: a bark's words, or an animation's name.</summary>
        public string? Text { get; }

        /// <summary>A new copy of all the data that a script gave, or nil. Ask before the next step.</summary>
        public Value GetData()
        {
            Value data = new ValueReader(source.World).Read(skulk_world_event_data(source.World.HandleAt(source.Edition), source.Index));
            GC.KeepAlive(source.World);
            return data;
        }

        /// <summary>A number in the table that a script gave as the data, or null. A boolean is 0 or 1. Ask before the next step.</summary>
        public double? GetNumber(string key)
        {
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            double number = skulk_world_event_number(source.World.HandleAt(source.Edition), source.Index, args.Required(key, nameof(key)));
            return double.IsNaN(number) ? null : number;
        }

        /// <summary>A string in that table, or null. Ask before the next step.</summary>
        public string? GetText(string key)
        {
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            return source.World.TextOrNull(skulk_world_event_text(source.World.HandleAt(source.Edition), source.Index, args.Required(key, nameof(key))));
        }
    }

    public enum Severity
    {
        Printed,
        Warning,
        Error,
    }

    /// <summary>A fault or a warning in the scripts or the level.</summary>
    public readonly unsafe struct Report
    {
        internal static readonly Fetch<Report> Fetch = (ref Cursor at, out Report item) =>
        {
            var raw = new skulk_report { size = (nuint)sizeof(skulk_report) };
            bool found = skulk_world_report(at.World.Handle, at.Index, &raw) != 0;
            item = found ? new Report(at.World, raw) : default;
            return found;
        };

        internal Report(World world, in skulk_report raw)
        {
            Message = world.Text(raw.message);
            Traceback = world.Text(raw.traceback);
            Count = raw.count;
            Severity = raw.severity;
        }

        /// <summary>As "file:line: cause (agent, skill)".</summary>
        public string Message { get; }
        public string Traceback { get; }
        /// <summary>How often it has happened.</summary>
        public int Count { get; }
        public Severity Severity { get; }
    }
}
