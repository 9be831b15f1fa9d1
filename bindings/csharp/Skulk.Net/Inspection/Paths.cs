using Skulk.Interop;

namespace Skulk
{
    /// <summary>A point of a path.</summary>
    public readonly unsafe struct Corner
    {
        internal Corner(World world, in skulk_corner raw)
        {
            At = raw.at;
            Link = world.TextOrNull(raw.link);
        }

        public Place At { get; }
        /// <summary>The kind of link by which the path comes here, or null if it is walked.</summary>
        public string? Link { get; }
    }

    /// <summary>What came of asking for a path.</summary>
    public readonly unsafe struct PathResult
    {
        internal PathResult(World world, in skulk_path raw)
        {
            Found = raw.count > 0;
            Length = raw.length;
            Reason = world.TextOrNull(raw.reason);
            Nearest = raw.nearest;
        }

        public bool Found { get; }
        public double Length { get; }
        /// <summary>Why there is none.</summary>
        public string? Reason { get; }
        /// <summary>To the goal that it can get.</summary>
        public Place Nearest { get; }
    }
}
