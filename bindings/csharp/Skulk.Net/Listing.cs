using System.Collections;
using System.Collections.Generic;
using Skulk.Interop;

namespace Skulk
{
    /// <summary>Where a listing has got to. Each kind of list uses the fields that it needs.</summary>
    internal struct Cursor
    {
        public World World;
        public skulk_agent Agent;
        public int Index;
        public int Depth, State;
        public string Group;
        /// <summary>Which filling of a list this is, where the world keeps only the latest.</summary>
        public int Edition;
    }

    /// <summary>False past the last.</summary>
    internal delegate bool Fetch<T>(ref Cursor at, out T item);

    /// <summary>
    /// One of a world's lists, which is read as it is walked. A foreach allocates nothing. The items are
    /// copies, and may be kept.
    /// </summary>
    public readonly struct Listing<T> : IEnumerable<T> where T : struct
    {
        private readonly Cursor start;
        private readonly Fetch<T>? fetch;

        internal Listing(Cursor start, Fetch<T> fetch) => (this.start, this.fetch) = (start, fetch);

        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<T>
        {
            private readonly Listing<T> list;
            private Cursor at;
            private T current;

            internal Enumerator(Listing<T> list) => (this.list, at, current) = (list, list.start, default);

            public readonly T Current => current;

            readonly object IEnumerator.Current => current;

            public bool MoveNext()
            {
                if (list.fetch == null || !list.fetch(ref at, out current)) return false;
                at.Index++;
                return true;
            }

            public void Reset() => at = list.start;

            public readonly void Dispose() { }
        }
    }
}
