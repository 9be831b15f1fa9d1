using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Skulk.Tests
{
    /// <summary>A function, a parameter or a member in C. Its type has no const and no spaces, as "char**".</summary>
    internal sealed class Declaration
    {
        public Declaration(string type, string name, string? parameters = null)
        {
            Type = Regex.Replace(type, @"\bconst\b|\s", "");
            Name = name;
            Parameters = parameters?.Split(',').Where(each => each.Trim() != "void").SelectMany(Parse).ToArray();
        }

        public string Type { get; }
        public string Name { get; }
        /// <summary>Null unless it is a function, or a pointer to one.</summary>
        public Declaration[]? Parameters { get; }

        /// <summary>Reads such as "const char *name, *path", or "void (*write)(void *user)".</summary>
        public static IEnumerable<Declaration> Parse(string text)
        {
            Match function = Regex.Match(text, @"^([^(]+)\(\*(\w+)\)\(([^)]*)\)\s*$");
            if (function.Success) return new[] { new Declaration(function.Groups[1].Value, function.Groups[2].Value, function.Groups[3].Value) };
            Match typed = Regex.Match(Regex.Replace(text, @"\bconst\b", ""), @"^\s*(\w+)(.*)$", RegexOptions.Singleline);
            return typed.Groups[2].Value.Split(',').Select(each =>
            {
                Match named = Regex.Match(each, @"^([\s*]*)(\w+)(\[)?");
                return new Declaration(typed.Groups[1].Value + named.Groups[1].Value + (named.Groups[3].Success ? "[]" : ""), named.Groups[2].Value);
            });
        }
    }

    /// <summary>What some public headers declare.</summary>
    internal sealed class Headers
    {
        public const string Folder = "runtime/include/skulk";

        public Headers(IEnumerable<string> names)
        {
            Names = names.ToArray();
            string text = string.Concat(Names.Select(name => File.ReadAllText(Path.Combine(Folder, name))));
            text = Regex.Replace(text, @"/\*.*?\*/", " ", RegexOptions.Singleline);
            text = Regex.Replace(text, @"^#(.*\\\n)*.*", "", RegexOptions.Multiline);

            Functions = Regex.Matches(text, @"SKULK_API([^;(]+?)(\w+)\(([^;]*)\);")
                .Select(match => new Declaration(match.Groups[1].Value, match.Groups[2].Value, match.Groups[3].Value)).ToArray();
            Support.Equal(Regex.Matches(text, "SKULK_API").Count, Functions.Length);
            Structs = Regex.Matches(text, @"struct (\w+) \{([^}]*);\s*\}")
                .ToDictionary(match => match.Groups[1].Value, match => match.Groups[2].Value.Split(';').SelectMany(Declaration.Parse).ToArray());
            Enums = Regex.Matches(text, @"enum (\w+) \{([^}]*)\}")
                .ToDictionary(match => match.Groups[1].Value, match => match.Groups[2].Value.Split(',', StringSplitOptions.RemoveEmptyEntries)
                    .Select(each => each.Split('=')[0].Trim()).Where(each => each != "").ToArray());
        }

        public string[] Names { get; }
        public Declaration[] Functions { get; }
        public Dictionary<string, Declaration[]> Structs { get; }
        public Dictionary<string, string[]> Enums { get; }
    }
}
