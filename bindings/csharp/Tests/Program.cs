using System;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Skulk.Tests
{
    /// <summary>
    /// Runs each public static method of the classes that are named, or of all whose names end in Tests.
    /// Run it from the project's root, with BUILD naming the build folder.
    /// </summary>
    internal static class Program
    {
        public static string Build { get; } = Path.GetFullPath(Environment.GetEnvironmentVariable("BUILD") ?? "build");

        /// <summary>A folder for the files that tests write.</summary>
        public static string Scratch { get; } = Path.Combine(Build, "csharp", "scratch-" + Guid.NewGuid().ToString("N"));

        private static int Main(string[] classes)
        {
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => classes.Length == 0 ? type.Name.EndsWith("Tests", StringComparison.Ordinal) : classes.Contains(type.Name))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToArray();
            Directory.CreateDirectory(Scratch);
            int passed = tests.Count(Passes);
            Directory.Delete(Scratch, recursive: true);
            Console.WriteLine($"C#: {passed} passed, {tests.Length - passed} failed");
            return passed > 0 && passed == tests.Length ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED {test.DeclaringType.Name}.{test.Name}\n{failure.InnerException}\n");
                return false;
            }
        }
    }
}
