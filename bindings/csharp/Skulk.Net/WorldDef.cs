using System;
using System.Collections.Generic;

namespace Skulk
{
    /// <summary>
    /// Answers what a script asks with skulk.ask, and Skulk's own questions "path" and "sound". The answers are
    /// recorded, so it is not asked while the past is simulated again.
    /// </summary>
    /// <param name="world">It may be read, but not changed.</param>
    /// <param name="question">The name of the question.</param>
    /// <param name="about">What came with it. The next question writes over its tables.</param>
    /// <returns>Nil for no answer.</returns>
    public delegate Value Answerer(World world, string question, Value about);

    /// <summary>What a world is made from. A setting that is left null has Skulk's default.</summary>
    public sealed class WorldDef
    {
        /// <summary>The path of a level, a save or a recording. Beside text or data, it is only a name for messages.</summary>
        public string? Level { get; set; }

        /// <summary>A native level's Lua, to use in place of the file.</summary>
        public string? LevelText { get; set; }

        /// <summary>A native level's table, to use in place of the file.</summary>
        public Table? LevelData { get; set; }

        /// <summary>Opens Tiled and LDtk levels and meshes too. It needs the native library skulk-import.</summary>
        public bool UseImporter { get; set; }

        public ulong? Seed { get; set; }
        public string? Difficulty { get; set; }

        /// <summary>Each is laid over the ones before it. With none, it is <see cref="Library.FindStockScripts"/> alone.</summary>
        public IList<string> ScriptFolders { get; } = new List<string>();

        /// <summary>Extensions in C, as each one's skulk_plugin() gives it. They follow the stock bindings.</summary>
        public IList<IntPtr> Extensions { get; } = new List<IntPtr>();

        /// <summary>Reads levels and scripts in place of the disk.</summary>
        public FileReader? Reader { get; set; }

        /// <summary>Told once of each fault and warning, and of what scripts print. It may not use the world.</summary>
        public Action<Severity, string>? Log { get; set; }

        public Answerer? Answerer { get; set; }

        /// <summary>Lua instructions in one callback. 0 turns the count off.</summary>
        public long? InstructionBudget { get; set; }

        /// <summary>Bytes of Lua heap, beside <see cref="HeapLimitPerAgent"/>.</summary>
        public long? HeapLimit { get; set; }
        public long? HeapLimitPerAgent { get; set; }

        /// <summary>Bytes of the past to keep for <see cref="World.Seek"/>. 0 keeps none.</summary>
        public long HistoryLimit { get; set; }
    }

    /// <summary>Files from somewhere other than the disk, such as an engine's pack. Paths use '/'.</summary>
    public sealed class FileReader
    {
        /// <param name="read">Gives a file's bytes, or null if there is no such file.</param>
        /// <param name="list">Gives the files under a folder at any depth, by their paths from there. The top folder is "".</param>
        public FileReader(Func<string, byte[]?> read, Func<string, IEnumerable<string>> list)
        {
            Read = read ?? throw new ArgumentNullException(nameof(read));
            List = list ?? throw new ArgumentNullException(nameof(list));
        }

        internal Func<string, byte[]?> Read { get; }
        internal Func<string, IEnumerable<string>> List { get; }
    }
}
