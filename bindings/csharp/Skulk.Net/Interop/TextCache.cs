using System;
using System.Text;

namespace Skulk.Interop
{
    /// <summary>
    /// Turns C's text into strings, and gives the same string for the same bytes without allocating.
    /// It goes by the bytes, since C uses an address again for other text.
    /// </summary>
    internal sealed unsafe class TextCache
    {
        private const int Slots = 1 << 13;
        private const int LongestKept = 1024;

        private readonly (byte[]? Bytes, string Text)[] slots = new (byte[]?, string)[Slots];
        private int count;

        public static string Decode(byte* text) => Encoding.UTF8.GetString(text, Measure(text).Length);

        public string Read(byte* text)
        {
            Span<byte> bytes = Measure(text);
            if (bytes.Length > LongestKept) return Decode(text);
            int slot = Find(bytes);
            if (slots[slot].Bytes != null) return slots[slot].Text;

            // Text that is always new, such as a countdown, must not pile up.
            if (count == Slots / 2)
            {
                Array.Clear(slots, 0, Slots);
                count = 0;
                slot = Find(bytes);
            }
            count++;
            slots[slot] = (bytes.ToArray(), Decode(text));
            return slots[slot].Text;
        }

        private static Span<byte> Measure(byte* text)
        {
            int length = 0;
            while (text[length] != 0) length++;
            return new Span<byte>(text, length);
        }

        /// <summary>The slot that holds these bytes, or else the free one where they belong.</summary>
        private int Find(Span<byte> bytes)
        {
            uint hash = 2166136261; // FNV-1a
            foreach (byte each in bytes) hash = unchecked((hash ^ each) * 16777619);
            int slot = (int)(hash % Slots);
            while (slots[slot].Bytes is byte[] held && !bytes.SequenceEqual(held)) slot = (slot + 1) % Slots;
            return slot;
        }
    }
}
