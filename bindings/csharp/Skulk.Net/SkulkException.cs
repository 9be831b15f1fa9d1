using System;

namespace Skulk
{
    public enum Status
    {
        Ok,
        /// <summary>Nothing was changed.</summary>
        BadArgument,
        /// <summary>A file or a script folder cannot be read, or a write has failed.</summary>
        BadFile,
        /// <summary>A script does not load. A running world keeps its old code.</summary>
        BadScript,
        /// <summary>A script is empty or half written. A running world keeps its old code.</summary>
        NotYet,
        /// <summary>The world can now only be disposed.</summary>
        NoMemory,
    }

    /// <summary>A call that Skulk refused. The message is Skulk's, and names the place and the cause.</summary>
    public sealed class SkulkException : Exception
    {
        public SkulkException(Status status, string message) : base(message) => Status = status;

        public Status Status { get; }
    }
}
