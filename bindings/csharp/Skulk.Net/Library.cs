using System;
using Skulk.Interop;

namespace Skulk
{
    /// <summary>What belongs to the native library, and to no world.</summary>
    public static unsafe class Library
    {
        /// <summary>The release that this binding belongs to. It takes that library, or a later one.</summary>
        public const string BindingVersion = "0.2.0";

        public const int TicksPerSecond = 60;

        /// <summary>A <see cref="WorldDef.HistoryLimit"/> that suits most games.</summary>
        public const long UsualHistory = 256L << 20;

        private const int LongestPath = 4096;

        /// <summary>The release of the native library that has been loaded.</summary>
        public static string Version => TextCache.Decode(Native.skulk_version());

        /// <summary>The folder of stock scripts that was installed with the native library.</summary>
        /// <exception cref="SkulkException">There is none, as when a game ships the library alone.</exception>
        public static string FindStockScripts()
        {
            byte* path = stackalloc byte[LongestPath];
            if (Native.skulk_stock_scripts(path, LongestPath) != 0) return TextCache.Decode(path);
            throw new SkulkException(
                Status.BadFile,
                "there are no stock scripts beside the native library. Ship a copy, and list it in WorldDef.ScriptFolders.");
        }

        /// <summary>An older library would refuse the structs that have grown since, or lack functions.</summary>
        internal static void CheckVersion()
        {
            if (System.Version.TryParse(Version, out Version found) && found < new Version(BindingVersion))
                throw new NotSupportedException($"This binding needs Skulk {BindingVersion} or later, and the native library is {Version}.");
        }
    }
}
