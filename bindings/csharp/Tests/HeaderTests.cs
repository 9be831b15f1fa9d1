using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using static Skulk.Tests.Support;

namespace Skulk.Tests
{
    /// <summary>The binding against the C headers. The C compiler is the judge of sizes, offsets and values.</summary>
    internal static class HeaderTests
    {
        private const string Twin = "Its twin that takes a height is bound, and a place needs no z.";
        private const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        /// <summary>The headers and functions that are not bound, and why.</summary>
        private static readonly Dictionary<string, string> LeftOut = new Dictionary<string, string>
        {
            ["extend.h"] = "Its functions raise Lua errors, which would jump over managed frames. Scripts reach C# through the answerer.",
            ["tools.h"] = "It is private to Skulk's own program.",
            ["skulk_agent_teleport"] = Twin,
            ["skulk_world_can_see"] = Twin,
            ["skulk_world_noise"] = Twin,
            ["skulk_world_set_cell"] = "Its twin that takes a storey is bound.",
            ["skulk_world_send"] = "It takes Lua text. Its twin that takes a table is bound.",
            ["skulk_value_get"] = "Values are copied into a Table, which has its own indexer.",
        };

        private static readonly Dictionary<string, (Type Type, string Prefix)> Enums = new Dictionary<string, (Type, string)>
        {
            ["skulk_status"] = (typeof(Status), "SKULK_"),
            ["skulk_severity"] = (typeof(Severity), "SKULK_"),
            ["skulk_answer"] = (typeof(RayAnswer), "SKULK_"),
            ["skulk_value_type"] = (typeof(ValueKind), "SKULK_VALUE_"),
            ["skulk_layer"] = (typeof(Layers), "SKULK_LAYER_"),
            ["skulk_shape_kind"] = (typeof(ShapeKind), "SKULK_SHAPE_"),
            ["skulk_style"] = (typeof(ShapeStyle), "SKULK_STYLE_"),
            ["skulk_topic"] = (typeof(Topic), "SKULK_TOPIC_"),
            ["skulk_param_group_kind"] = (typeof(ParamGroupKind), "SKULK_PARAM_GROUP_"),
            ["skulk_param_kind"] = (typeof(ParamKind), "SKULK_PARAM_"),
        };

        private static readonly Dictionary<string, Type> Plain = new Dictionary<string, Type>
        {
            ["void"] = typeof(void),
            ["bool"] = typeof(byte),
            ["char"] = typeof(byte),
            ["int"] = typeof(int),
            ["unsigned"] = typeof(Layers),
            ["uint32_t"] = typeof(uint),
            ["int64_t"] = typeof(long),
            ["uint64_t"] = typeof(ulong),
            ["size_t"] = typeof(UIntPtr),
            ["double"] = typeof(double),
            ["skulk_point"] = typeof(Point),
            ["skulk_place"] = typeof(Place),
        };

        private static readonly Headers C = new Headers(Directory.GetFiles(Headers.Folder).Select(Path.GetFileName).Where(name => !LeftOut.ContainsKey(name)));

        private static readonly Dictionary<string, MethodInfo> Bound = Interop("Native")!.GetMethods(Any | BindingFlags.Static).ToDictionary(method => method.Name);

        public static void EveryFunctionIsBoundOrLeftOutForAReason()
        {
            string[] declared = C.Functions.Select(function => function.Name).ToArray();
            None("is neither bound nor left out", declared.Except(Bound.Keys).Except(LeftOut.Keys));
            None("is both bound and left out", Bound.Keys.Intersect(LeftOut.Keys));
            None("is in no header", Bound.Keys.Concat(LeftOut.Keys).Except(declared).Where(name => !File.Exists(Path.Combine(Headers.Folder, name))));
        }

        public static void EveryBoundFunctionIsCalledByTheBinding()
        {
            string source = string.Concat(Directory.GetFiles("bindings/csharp/Skulk.Net", "*.cs", SearchOption.AllDirectories)
                .Where(path => Path.GetFileName(path) != "Native.cs").Select(File.ReadAllText));
            None("is never called", Bound.Keys.Where(name => !source.Contains(name + "(", StringComparison.Ordinal)));
        }

        public static void FunctionsHaveTheirSignaturesAndAreInTheLibrary()
        {
            None("has another signature", C.Functions.Where(each => Bound.ContainsKey(each.Name) && !Fits(each, Bound[each.Name])).Select(each => each.Name));
            foreach (MethodInfo method in Bound.Values) Marshal.Prelink(method);
        }

        public static void StructsHaveTheirMembersAtTheirOffsets()
        {
            None("has no struct in C#", C.Structs.Keys.Where(name => TypeOf(name) == null));
            var claims = new List<string>();
            foreach ((string name, Declaration[] members) in C.Structs)
            {
                Type type = TypeOf(name)!;
                FieldInfo[] fields = type.GetFields(Any | BindingFlags.Instance).OrderBy(field => field.MetadataToken).ToArray();
                Same(members.Select(member => $"{name}.{member.Name}"), fields.Select(field => $"{name}.{Regex.Match(field.Name, @"\w+").Value.ToLowerInvariant()}"));
                None($"has another type in {name}", members.Where((member, i) => !Fits(name, member, fields[i])).Select(member => member.Name));
                claims.Add($"sizeof({name}) == {Marshal.SizeOf(type)}");
                claims.AddRange(members.Select((member, i) => $"offsetof({name}, {member.Name}) == {Marshal.OffsetOf(type, fields[i].Name)}"));
            }
            HoldInC(claims);
        }

        public static void EnumsHaveTheirNamesAndValues()
        {
            None("has no enum in C#", C.Enums.Keys.Except(Enums.Keys));
            var claims = new List<string>();
            foreach ((string name, (Type type, string prefix)) in Enums)
            {
                Dictionary<string, long> values = Enum.GetValues(type).Cast<object>().Where(value => !value.Equals(Layers.None)).ToDictionary(
                    value => prefix + Regex.Replace(value.ToString(), "(?<=.)[A-Z]", "_$0").ToUpperInvariant(),
                    value => Convert.ToInt64(value, CultureInfo.InvariantCulture));
                None($"is missing from {type.Name}", C.Enums[name].Except(values.Keys));
                claims.Add($"sizeof({name}) == {Marshal.SizeOf(Enum.GetUnderlyingType(type))}");
                claims.AddRange(values.Select(each => $"{each.Key} == {each.Value}"));
            }
            HoldInC(claims);
        }

        public static void ConstantsHaveTheirValues()
        {
            HoldInC(new[] { $"SKULK_TICKS_PER_SECOND == {Library.TicksPerSecond}", $"SKULK_USUAL_HISTORY == {Library.UsualHistory}" });
            Equal(Library.Version, Library.BindingVersion);
        }

        private static void None(string complaint, IEnumerable<string> names) => Expect(!names.Any(), $"nothing that {complaint}, but found {string.Join(", ", names)}");

        private static void HoldInC(IEnumerable<string> claims)
        {
            string path = Path.Combine(Program.Scratch, "claims.c");
            File.WriteAllLines(path, C.Names.Select(name => $"#include <skulk/{name}>").Concat(claims.Select(claim => $"_Static_assert({claim}, \"{claim} in C#\");")));
            Execute("cc", "-std=c11", "-fsyntax-only", "-Iruntime/include", path);
        }

        private static Type? Interop(string name) => typeof(World).Assembly.GetType("Skulk.Interop." + name);

        private static Type? TypeOf(string c) => Enums.TryGetValue(c, out (Type Type, string) known) ? known.Type : Plain.GetValueOrDefault(c) ?? Interop(c);

        private static bool Fits(string c, Type type)
        {
            if (!c.EndsWith('*')) return TypeOf(c) == type;
            string target = c[..^1];
            if (type.IsPointer) return Fits(target, type.GetElementType());
            bool opaque = target == "void" || (!target.EndsWith('*') && TypeOf(target) == null);
            return type == typeof(IntPtr) ? opaque : target == "skulk_world" && type == Interop("WorldHandle");
        }

        /// <summary>Names count too, or two parameters of one type could change places.</summary>
        private static bool Fits(Declaration function, MethodInfo method)
        {
            ParameterInfo[] parameters = method.GetParameters();
            return Fits(function.Type, method.ReturnType) && function.Parameters!.Length == parameters.Length &&
                function.Parameters.Zip(parameters, (c, each) => c.Name == each.Name && Fits(c.Type, each.ParameterType)).All(fits => fits);
        }

        private static bool Fits(string owner, Declaration member, FieldInfo field)
        {
            if (member.Type.EndsWith(']')) return field.GetCustomAttribute<FixedBufferAttribute>()?.ElementType == TypeOf(member.Type[..^2]);
            if (member.Parameters == null) return Fits(member.Type, field.FieldType);
            // The binding gives no allocator, and so has no delegate for one.
            return field.FieldType == typeof(IntPtr) && (owner == "skulk_allocator" || Fits(member, Interop($"{owner}_{member.Name}")!.GetMethod("Invoke")));
        }
    }
}
