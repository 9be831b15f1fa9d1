using System;
using Skulk.Interop;
using static Skulk.Interop.Native;

namespace Skulk
{
    /// <summary>The overlays of the viewer. Some show the point of view of the agent that is given to <see cref="World.Watch"/>.</summary>
    [Flags]
    public enum Layers : uint
    {
        None = 0,
        Things = 1 << 0,
        Sight = 1 << 1,
        Sound = 1 << 2,
        Paths = 1 << 3,
        Routes = 1 << 4,
        Tactics = 1 << 5,
        Posts = 1 << 6,
        Search = 1 << 7,
        Exposure = 1 << 8,
        TargetView = 1 << 9,
        Speech = 1 << 10,
        All = 0x7fffffff,
    }

    public enum ShapeKind
    {
        /// <summary>An open line through the points.</summary>
        Line,
        /// <summary>A closed line through the points.</summary>
        Outline,
        /// <summary>Filled triangles that all share the first point.</summary>
        Fan,
        /// <summary>A fan that is one piece of a larger area, and so has no rim.</summary>
        Patch,
        /// <summary>Filled, between two corners.</summary>
        Box,
        /// <summary>About the one point.</summary>
        Ring,
        /// <summary>A small sign at the one point.</summary>
        Marker,
    }

    /// <summary>What a shape means. skulk/draw.h says what each one's amount holds. Later releases may add more.</summary>
    public enum ShapeStyle
    {
        Sight,
        SightLow,
        SightLine,
        Sound,
        Path,
        Route,
        Group,
        Goal,
        Item,
        Thrown,
        Emitter,
        Point,
        Interest,
        LastKnown,
        Post,
        Candidate,
        Cover,
        Role,
        CombatVector,
        Exposed,
        TargetView,
        Search,
        Claim,
        Weapon,
        LineOfFire,
        Shot,
        Hit,
        Cloud,
        Dark,
        Lamp,
        Beam,
        Speech,
        Hearing,
        Canvass,
        Move,
        Ray,
        Affliction,
        Grapple,
        Sketch,
        Link,
        AutoLink,
        Body,
        Lock,
        Loud,
        Quiet,
        Slow,
        Crawlspace,
        Bulb,
        BrokenBulb,
        Obstacle,
    }

    /// <summary>A piece of debug drawing. Joining its points with lines, in its colour, is enough to be useful.</summary>
    public readonly unsafe struct Shape
    {
        private readonly ReadOnlyMemory<Place> points;

        internal Shape(World world, skulk_shape raw, ReadOnlyMemory<Place> points)
        {
            this.points = points;
            Kind = raw.kind;
            Style = raw.style;
            Owner = world.Wrap(raw.owner);
            Radius = raw.radius;
            Amount = raw.amount;
            Label = world.TextOrNull(raw.label);
            Figure = raw.figure;
            Color = skulk_shape_color(&raw);
        }

        public ShapeKind Kind { get; }
        public ShapeStyle Style { get; }
        public Agent Owner { get; }
        /// <summary>The next drawing writes over these.</summary>
        public ReadOnlySpan<Place> Points => points.Span;
        public double Radius { get; }
        public double Amount { get; }
        public string? Label { get; }
        /// <summary>A number to write after the label, in the styles that have one.</summary>
        public double Figure { get; }
        /// <summary>As the viewer draws it, in 0xRRGGBB.</summary>
        public int Color { get; }
    }

    public sealed unsafe partial class World
    {
        private Shape[] shapes = Array.Empty<Shape>();
        private Place[] corners = Array.Empty<Place>();

        /// <summary>Lists the shapes of some layers. The next drawing writes over them.</summary>
        public ReadOnlySpan<Shape> Draw(Layers layers) =>
            Draw(layers, new Point(double.NegativeInfinity, double.NegativeInfinity), new Point(double.PositiveInfinity, double.PositiveInfinity));

        /// <summary>The same, for those that may touch a box.</summary>
        public ReadOnlySpan<Shape> Draw(Layers layers, Point min, Point max)
        {
            Check(skulk_world_draw(Handle, layers, min, max));
            var raw = new skulk_shape { size = (nuint)sizeof(skulk_shape) };
            int count = 0;
            for (int used = 0; skulk_world_shape(Handle, count, &raw) != 0; count++, used += raw.count)
            {
                if (count == shapes.Length) Array.Resize(ref shapes, 2 * (count + 1));
                if (used + raw.count > corners.Length) corners = new Place[2 * (used + raw.count)];
                for (int i = 0; i < raw.count; i++)
                    corners[used + i] = new Place(raw.points[i].X, raw.points[i].Y, raw.heights == null ? double.NaN : raw.heights[i]);
                shapes[count] = new Shape(this, raw, corners.AsMemory(used, raw.count));
            }
            return shapes.AsSpan(0, count);
        }
    }
}
