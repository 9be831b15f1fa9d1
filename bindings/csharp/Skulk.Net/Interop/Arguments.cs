using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Skulk.Interop
{
    /// <summary>
    /// The strings and plain data of one call, as C takes them. They go on the caller's stack, and what
    /// does not fit there goes in native blocks until this is disposed.
    /// </summary>
    internal unsafe ref struct Arguments
    {
        /// <summary>How many bytes of stack to give it.</summary>
        public const int Room = 1024;

        private const int Alignment = sizeof(double);
        private const int DeepestTable = 200; // Skulk's own limit is lower

        private Span<byte> free;
        private IntPtr blocks; // each begins with the address of the one before it

        /// <param name="stack">From stackalloc, so that it cannot move.</param>
        public Arguments(Span<byte> stack)
        {
            free = stack;
            blocks = IntPtr.Zero;
        }

        public byte* Required(string text, string name) => Optional(text ?? throw new ArgumentNullException(name), name);

        public byte* Optional(string? text, string name)
        {
            if (text == null) return null;
            if (text.Contains('\0')) throw new ArgumentException("Text for Skulk cannot hold a NUL character.", name);
            int length = Encoding.UTF8.GetByteCount(text);
            byte* bytes = Take(length + 1);
            fixed (char* chars = text) Encoding.UTF8.GetBytes(chars, text.Length, bytes, length);
            bytes[length] = 0;
            return bytes;
        }

        public byte** List(ReadOnlySpan<string> texts, string name)
        {
            var list = (byte**)Take(checked(texts.Length * sizeof(byte*)));
            // Debian's Mono can neither index nor pin a ReadOnlySpan in a netstandard2.1 assembly.
            Span<string> each = MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(texts), texts.Length);
            for (int i = 0; i < each.Length; i++) list[i] = Required(each[i], name);
            return list;
        }

        /// <summary>Null for nil. Any agent in it must be of the world.</summary>
        public skulk_value* Data(Value value, World world, string name)
        {
            if (value.IsNil) return null;
            var whole = (skulk_value*)Take(sizeof(skulk_value));
            *whole = Flatten(value, world, name, depth: 0);
            return whole;
        }

        public void Dispose()
        {
            while (blocks != IntPtr.Zero)
            {
                IntPtr block = blocks;
                blocks = *(IntPtr*)block;
                Marshal.FreeHGlobal(block);
            }
        }

        private skulk_value Flatten(Value value, World world, string name, int depth)
        {
            var flat = new skulk_value { type = value.Kind };
            if (value.Kind == ValueKind.Bool) flat.number = value.AsBool() ? 1 : 0;
            if (value.Kind == ValueKind.Number) flat.number = value.AsNumber();
            if (value.Kind == ValueKind.Text) flat.text = Required(value.AsText(), name);
            if (value.Kind == ValueKind.Agent) flat.agent = world.Unwrap(value.AsAgent());
            if (value.Kind != ValueKind.Table) return flat;

            if (depth == DeepestTable) throw new ArgumentException("A table is nested too deeply, or holds itself.", name);
            Table table = value.AsTable();
            flat.count = table.Count + table.Keys.Count;
            flat.items = (skulk_value*)Take(checked(flat.count * sizeof(skulk_value)));
            skulk_value* next = flat.items;
            foreach (Value item in table) *next++ = Flatten(item, world, name, depth + 1);
            for (int i = 0; i < table.Keys.Count; i++, next++)
            {
                *next = Flatten(table.ValueOfKey(i), world, name, depth + 1);
                next->key = Required(table.Keys[i], name);
            }
            return flat;
        }

        private byte* Take(int size)
        {
            int aligned = checked(size + Alignment - 1) & -Alignment;
            if (aligned <= free.Length)
            {
                Span<byte> taken = free;
                free = free.Slice(aligned);
                fixed (byte* start = taken) return start;
            }
            IntPtr block = Marshal.AllocHGlobal(checked(Alignment + size));
            *(IntPtr*)block = blocks;
            blocks = block;
            return (byte*)block + Alignment;
        }
    }
}
