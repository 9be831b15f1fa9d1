using System;

namespace Skulk
{
    /// <summary>A point or a vector on the map, in metres. X runs right and Y down.</summary>
    public readonly struct Point
    {
        public Point(double x, double y) => (X, Y) = (x, y);

        public double X { get; }
        public double Y { get; }

        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    /// <summary>Where feet are. It belongs to the highest floor that is not more than a step above it.</summary>
    public readonly struct Place
    {
        /// <summary>With no z, it is on the lowest floor there.</summary>
        public Place(double x, double y, double z = double.NaN) => (X, Y, Z) = (x, y, z);

        public double X { get; }
        public double Y { get; }
        /// <summary>The height. NaN stands for the lowest floor.</summary>
        public double Z { get; }

        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }
}
