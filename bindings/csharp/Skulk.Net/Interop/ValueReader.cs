using System.Collections.Generic;

namespace Skulk.Interop
{
    /// <summary>Copies plain data out of C. Each reading writes over the tables of the one before.</summary>
    internal sealed unsafe class ValueReader
    {
        private readonly World world;
        private readonly List<Table> tables = new List<Table>();
        private int used;

        public ValueReader(World world) => this.world = world;

        public Value Read(skulk_value* value)
        {
            used = 0;
            return Copy(value);
        }

        private Value Copy(skulk_value* value) => value->type switch
        {
            ValueKind.Bool => (Value)(value->number != 0),
            ValueKind.Number => value->number,
            ValueKind.Text => world.Text(value->text),
            ValueKind.Agent => world.Wrap(value->agent),
            ValueKind.Table => CopyTable(value),
            _ => Value.Nil,
        };

        private Table CopyTable(skulk_value* value)
        {
            if (used == tables.Count) tables.Add(new Table());
            Table table = tables[used++];
            table.Clear();
            for (skulk_value* item = value->items; item < value->items + value->count; item++)
            {
                if (item->key == null) table.Add(Copy(item));
                else table.AddNew(world.Text(item->key), Copy(item));
            }
            return table;
        }
    }
}
