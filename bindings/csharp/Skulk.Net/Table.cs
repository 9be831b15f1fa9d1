using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Skulk
{
    /// <summary>
    /// Plain data, as in a Lua table: a list, which counts from 0 here, and values by key. A call copies the
    /// tables that it is given, so one can be changed and given again without allocating.
    /// </summary>
    [SuppressMessage("Naming", "CA1710", Justification = "It is Lua's word.")]
    public sealed class Table : IReadOnlyList<Value>
    {
        private readonly List<Value> items = new List<Value>();
        private readonly List<string> keys = new List<string>();
        private readonly List<Value> keyed = new List<Value>();

        public Table() { }

        /// <summary>One that has the x, the y and any z of a place.</summary>
        public Table(Place place)
        {
            this["x"] = place.X;
            this["y"] = place.Y;
            if (!double.IsNaN(place.Z)) this["z"] = place.Z;
        }

        /// <summary>The length of the list.</summary>
        public int Count => items.Count;

        public IReadOnlyList<string> Keys => keys;

        public Value this[int index]
        {
            get => items[index];
            set => items[index] = value;
        }

        /// <summary>A missing key gives nil, and setting nil removes a key.</summary>
        public Value this[string key]
        {
            get
            {
                int at = keys.IndexOf(key);
                return at < 0 ? Value.Nil : keyed[at];
            }
            set
            {
                int at = keys.IndexOf(key ?? throw new ArgumentNullException(nameof(key)));
                if (at < 0)
                {
                    if (!value.IsNil) AddNew(key, value);
                }
                else if (value.IsNil)
                {
                    keys.RemoveAt(at);
                    keyed.RemoveAt(at);
                }
                else
                {
                    keyed[at] = value;
                }
            }
        }

        /// <summary>Adds to the end of the list.</summary>
        public void Add(Value item) => items.Add(item);

        public void Clear()
        {
            items.Clear();
            keys.Clear();
            keyed.Clear();
        }

        /// <summary>Walks the list.</summary>
        public List<Value>.Enumerator GetEnumerator() => items.GetEnumerator();

        IEnumerator<Value> IEnumerable<Value>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal Value ValueOfKey(int index) => keyed[index];

        internal void AddNew(string key, Value value)
        {
            keys.Add(key);
            keyed.Add(value);
        }
    }
}
