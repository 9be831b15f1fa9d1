using System;
using System.Globalization;

namespace Skulk
{
    public enum ValueKind { Nil, Bool, Number, Text, Agent, Table }

    /// <summary>
    /// What Lua calls a value. A bool, a number, a string, an agent and a <see cref="Table"/> each convert to
    /// one. The default is nil, and so are null and nobody.
    /// </summary>
    public readonly struct Value
    {
        private readonly double number;
        private readonly object? reference;
        private readonly Agent agent;

        private Value(ValueKind kind, double number = 0, object? reference = null, Agent agent = default) =>
            (Kind, this.number, this.reference, this.agent) = (kind, number, reference, agent);

        public static Value Nil => default;

        public ValueKind Kind { get; }

        public bool IsNil => Kind == ValueKind.Nil;

        /// <summary>Nil if this is no table, or has no such key.</summary>
        public Value this[string key] => reference is Table table ? table[key] : Nil;

        public static implicit operator Value(bool truth) => new Value(ValueKind.Bool, truth ? 1 : 0);

        /// <summary>Scripts get a whole number as an integer.</summary>
        public static implicit operator Value(double number) => new Value(ValueKind.Number, number);

        public static implicit operator Value(string? text) => text == null ? Nil : new Value(ValueKind.Text, reference: text);

        public static implicit operator Value(Agent agent) => agent.IsNobody ? Nil : new Value(ValueKind.Agent, agent: agent);

        public static implicit operator Value(Table? table) => table == null ? Nil : new Value(ValueKind.Table, reference: table);

        public bool AsBool() => Expect(ValueKind.Bool).number != 0;

        public double AsNumber() => Expect(ValueKind.Number).number;

        public string AsText() => (string)Expect(ValueKind.Text).reference!;

        public Agent AsAgent() => Expect(ValueKind.Agent).agent;

        public Table AsTable() => (Table)Expect(ValueKind.Table).reference!;

        /// <summary>For a table that has an x, a y and perhaps a z.</summary>
        public Place AsPlace()
        {
            Table table = AsTable();
            return new Place(table["x"].AsNumber(), table["y"].AsNumber(), table["z"].IsNil ? double.NaN : table["z"].AsNumber());
        }

        public override string ToString() => Kind switch
        {
            ValueKind.Bool => AsBool() ? "true" : "false",
            ValueKind.Number => number.ToString(CultureInfo.InvariantCulture),
            ValueKind.Text => AsText(),
            ValueKind.Agent => agent.ToString(),
            ValueKind.Table => "table",
            _ => "nil",
        };

        private Value Expect(ValueKind kind) => Kind == kind ? this : throw new InvalidCastException($"This value is {Kind}, not {kind}.");
    }
}
