using System;
using System.Runtime.InteropServices;

namespace Skulk.Interop
{
    /// <summary>Owns a native world, and keeps its callbacks alive for as long.</summary>
    internal sealed class WorldHandle : SafeHandle
    {
        private readonly Callbacks callbacks;

        public WorldHandle(Callbacks callbacks) : base(IntPtr.Zero, ownsHandle: true) => this.callbacks = callbacks;

        public override bool IsInvalid => handle == IntPtr.Zero;

        public void Adopt(IntPtr world) => SetHandle(world);

        protected override bool ReleaseHandle()
        {
            Native.skulk_world_destroy(handle);
            callbacks.Release();
            return true;
        }
    }
}
