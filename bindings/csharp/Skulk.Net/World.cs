using System;
using System.Globalization;
using System.Linq;
using System.Runtime.InteropServices;
using Skulk.Interop;
using static Skulk.Interop.Native;

namespace Skulk
{
    /// <summary>
    /// One running level. Units are metres, seconds and degrees; a facing of 0 is +x, and 90 is +y. Worlds
    /// share nothing, but only one thread may use a world at a time. A call that Skulk refuses throws
    /// <see cref="SkulkException"/>.
    /// </summary>
    public sealed unsafe partial class World : IDisposable
    {
        private readonly WorldHandle handle;
        private readonly Callbacks callbacks;

        public World(WorldDef def) : this(def, default, restoring: false) { }

        private World(WorldDef def, ReadOnlySpan<byte> save, bool restoring)
        {
            if (def == null) throw new ArgumentNullException(nameof(def));
            Library.CheckVersion();
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            string[] folders = def.ScriptFolders.Count > 0 ? def.ScriptFolders.ToArray() : new[] { Library.FindStockScripts() };
            IntPtr[] extensions = def.Extensions.Prepend(skulk_stock_bindings()).ToArray();

            skulk_world_def raw;
            skulk_init_world_def(&raw, (nuint)sizeof(skulk_world_def));
            raw.level = args.Optional(def.Level ?? (def.LevelText == null && def.LevelData == null ? null : "level"), nameof(def.Level));
            raw.level_data = args.Data(def.LevelData, this, nameof(def.LevelData));
            raw.level_text = args.Optional(def.LevelText, nameof(def.LevelText));
            if (def.UseImporter) raw.importer = skulk_standard_importer();
            if (def.Difficulty != null) raw.difficulty = args.Required(def.Difficulty, nameof(def.Difficulty));
            raw.script_folders = args.List(folders, nameof(def.ScriptFolders));
            raw.script_folder_count = folders.Length;
            raw.extension_count = extensions.Length;
            raw.seed = def.Seed ?? raw.seed;
            raw.instruction_budget = def.InstructionBudget ?? raw.instruction_budget;
            raw.heap_limit = Bytes(def.HeapLimit, nameof(def.HeapLimit)) ?? raw.heap_limit;
            raw.heap_limit_per_agent = Bytes(def.HeapLimitPerAgent, nameof(def.HeapLimitPerAgent)) ?? raw.heap_limit_per_agent;
            raw.history_limit = Bytes(def.HistoryLimit, nameof(def.HistoryLimit)) ?? 0;

            callbacks = new Callbacks(this, def, ref raw);
            handle = new WorldHandle(callbacks);
            IntPtr world = IntPtr.Zero;
            try
            {
                skulk_error error;
                Status status;
                fixed (IntPtr* listed = extensions)
                fixed (byte* bytes = &MemoryMarshal.GetReference(save))
                {
                    raw.extensions = listed;
                    status = restoring
                        ? skulk_world_restore(&raw, bytes, (nuint)save.Length, &world, &error)
                        : skulk_world_create(&raw, &world, &error);
                }
                callbacks.Rethrow();
                if (status != Status.Ok) throw new SkulkException(status, TextCache.Decode(error.message));
                handle.Adopt(world);
            }
            catch
            {
                handle.SetHandleAsInvalid();
                skulk_world_destroy(world);
                callbacks.Release();
                throw;
            }
        }

        /// <summary>How many ticks have been simulated.</summary>
        public int Tick => skulk_world_tick(Handle);

        /// <summary>What the level's script finished the run with, or null while it goes on.</summary>
        public string? Outcome => TextOrNull(skulk_world_outcome(Handle));

        /// <summary>What the level's script has told the player to do, or null.</summary>
        public string? Objective => TextOrNull(skulk_world_objective(Handle));

        /// <summary>The first playable agent, or nobody.</summary>
        public Agent Player => Wrap(skulk_world_player(Handle));

        public Listing<Agent> Agents => new Listing<Agent>(new Cursor { World = this }, Agent.Fetch);

        /// <summary>The events of the latest tick, and of the calls just before it. The world may be changed while they are read.</summary>
        public Listing<WorldEvent> Events => new Listing<WorldEvent>(new Cursor { World = this, Edition = TickEdition }, WorldEvent.Fetch);

        /// <summary>What has gone wrong in the scripts or the level. A successful reload clears those about scripts.</summary>
        public Listing<Report> Reports => new Listing<Report>(new Cursor { World = this }, Report.Fetch);

        /// <summary>The ticks that can be sought, or null if the world keeps no history.</summary>
        public (int First, int Last)? History
        {
            get
            {
                int first, last;
                return skulk_world_span(Handle, &first, &last) != 0 ? (first, last) : null;
            }
        }

        /// <summary>Changes with each step and seek, which end the lists of events and of rays.</summary>
        internal int TickEdition { get; private set; }

        internal WorldHandle Handle
        {
            get
            {
                if (handle.IsClosed) throw new ObjectDisposedException(nameof(World));
                if (callbacks.Running == Calling.ReaderOrLog) throw new InvalidOperationException("A log or a file reader cannot use the world that called it.");
                return handle;
            }
        }

        /// <summary>Opens a save. Its level, seed and difficulty replace those of the def.</summary>
        public static World Restore(WorldDef def, ReadOnlySpan<byte> save) => new World(def, save, restoring: true);

        /// <summary>Ends any recording too. To learn whether that was written whole, call <see cref="StopRecording"/> first.</summary>
        public void Dispose()
        {
            if (callbacks.Running != Calling.Nothing) throw new InvalidOperationException("A delegate cannot dispose of the world that called it.");
            handle.Dispose();
        }

        /// <summary>Simulates a sixtieth of a second.</summary>
        public void Step() => Check(skulk_world_step(Moving()));

        /// <summary>Swaps in the scripts and levels whose files have changed. If they are broken, the old ones play on.</summary>
        /// <returns>The first file that differs from the previous call, or null.</returns>
        public string? Reload()
        {
            byte* changed;
            Check(skulk_world_reload(Handle, &changed));
            return TextOrNull(changed);
        }

        /// <summary>As <see cref="Reload"/>, but a broken file gives false and a message, at each call until it is mended.</summary>
        public bool TryReload(out string? changed, out string? problem)
        {
            byte* file;
            Status status = skulk_world_reload(Handle, &file);
            callbacks.Rethrow();
            if (status == Status.NoMemory) Check(status);
            changed = TextOrNull(file);
            problem = status == Status.Ok ? null : Text(skulk_world_error(Handle));
            return status == Status.Ok;
        }

        /// <summary>Swaps in a new version of the level: the file at a path, or some Lua in its place. Agents keep their state.</summary>
        public void SetLevel(string path, string? levelText = null)
        {
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            Check(skulk_world_set_level(Handle, args.Required(path, nameof(path)), args.Optional(levelText, nameof(levelText))));
        }

        /// <summary>The same, from a native level's table. Later reloads watch no level's file.</summary>
        public void SetLevel(Table level)
        {
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            Check(skulk_world_set_level_data(Handle, args.Data(level, this, nameof(level))));
        }

        public byte[] Save()
        {
            void* save;
            nuint size;
            Check(skulk_world_save(Handle, &save, &size));
            byte[] copy = new ReadOnlySpan<byte>(save, checked((int)size)).ToArray();
            GC.KeepAlive(this);
            return copy;
        }

        /// <summary>Replaces only a save or an empty file. If it fails, any earlier file is left whole.</summary>
        public void SaveFile(string path)
        {
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            Check(skulk_world_save_file(Handle, args.Required(path, nameof(path))));
        }

        /// <summary>A hash of all simulation state, comparable within one release.</summary>
        public ulong Hash()
        {
            ulong hash;
            Check(skulk_world_hash(Handle, &hash));
            return hash;
        }

        /// <summary>Puts the world as it was after a tick. When it is then stepped, the recorded commands play again.</summary>
        public void Seek(int tick) => Check(skulk_world_seek(Moving(), tick));

        /// <summary>After a seek, forgets all that came later, so that none of it plays again.</summary>
        public void DropFuture() => Check(skulk_world_drop_future(Handle));

        /// <summary>Writes the history so far to a file that `skulk play` opens, and appends to it from then on.</summary>
        public void Record(string path)
        {
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            Check(skulk_world_record(Handle, args.Required(path, nameof(path))));
        }

        /// <summary>Throws if any of the recording was lost.</summary>
        public void StopRecording() => Check(skulk_world_record(Handle, null));

        /// <param name="archetype">What to spawn.</param>
        /// <param name="at">Where.</param>
        /// <param name="facing">By default, along its path.</param>
        /// <param name="name">By default, one is picked.</param>
        /// <param name="path">A patrol route of the level.</param>
        /// <param name="more">Any other keys of a spawn, such as its squad.</param>
        public Agent Spawn(string archetype, Place at, double? facing = null, string? name = null, string? path = null, Table? more = null)
        {
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            skulk_spawn_def def;
            skulk_init_spawn_def(&def, (nuint)sizeof(skulk_spawn_def));
            def.archetype = args.Required(archetype, nameof(archetype));
            def.name = args.Optional(name, nameof(name));
            def.path = args.Optional(path, nameof(path));
            def.more_data = args.Data(more, this, nameof(more));
            (def.x, def.y, def.z, def.facing) = (at.X, at.Y, at.Z, facing ?? def.facing);
            skulk_agent made;
            Check(skulk_world_spawn(Handle, &def, &made));
            return Wrap(made);
        }

        /// <summary>Spawns agents with patrol routes, at seeded places. Adds a player first if there is none.</summary>
        public void Populate(string archetype, int count)
        {
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            Check(skulk_world_populate(Handle, args.Required(archetype, nameof(archetype)), count));
        }

        /// <summary>The agent of that name, or nobody.</summary>
        public Agent FindAgent(string name)
        {
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            return Wrap(skulk_world_find_agent(Handle, args.Required(name, nameof(name))));
        }

        /// <summary>Lists the rays that sight will need in the next tick. Ask after giving the poses.</summary>
        public Listing<SightRay> ListRays()
        {
            int count;
            Check(skulk_world_list_rays(Handle, &count));
            return new Listing<SightRay>(new Cursor { World = this, Edition = TickEdition }, SightRay.Fetch);
        }

        /// <summary>Takes an answer for each ray of that list, in its order.</summary>
        public void AnswerRays(ReadOnlySpan<RayAnswer> answers)
        {
            fixed (RayAnswer* first = &MemoryMarshal.GetReference(answers)) Check(skulk_world_answer_rays(Handle, first, answers.Length));
        }

        /// <summary>Adds or moves something of the game's that bodies cannot walk through. It stops no sight, sound or shot.</summary>
        /// <param name="id">Any number that the game likes.</param>
        /// <param name="at">The middle of its base.</param>
        /// <param name="radius">Widens it all round. A barrel needs only this.</param>
        /// <param name="length">Of a box, along its facing.</param>
        /// <param name="width">Of a box.</param>
        /// <param name="facing">Of a box.</param>
        /// <param name="velocity">Agents allow for this, but only the game moves it.</param>
        public void SetObstacle(int id, Place at, double radius = 0, double length = 0, double width = 0, double facing = 0, Point velocity = default)
        {
            skulk_obstacle obstacle;
            skulk_init_obstacle(&obstacle, (nuint)sizeof(skulk_obstacle));
            (obstacle.x, obstacle.y, obstacle.z) = (at.X, at.Y, at.Z);
            (obstacle.radius, obstacle.length, obstacle.width, obstacle.facing) = (radius, length, width, facing);
            (obstacle.velocity_x, obstacle.velocity_y) = (velocity.X, velocity.Y);
            Check(skulk_world_set_obstacle(Handle, id, &obstacle));
        }

        public void RemoveObstacle(int id) => Check(skulk_world_set_obstacle(Handle, id, null));

        /// <summary>Whether a standing eye at one place sees a standing eye at the other. Nothing is seen off the map.</summary>
        public bool CanSee(Place from, Place to) => skulk_world_can_see_3d(Handle, from, to) != 0;

        /// <summary>Makes a sound of a kind in sounds.lua. One that is made by nobody concerns everybody.</summary>
        public void Noise(string kind, Place at, Agent maker = default)
        {
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            Check(skulk_world_noise_3d(Handle, Unwrap(maker), args.Required(kind, nameof(kind)), at));
        }

        /// <summary>Sends an event to the level's script.</summary>
        public void Send(string kind, Value data = default) => Send(default, kind, data);

        /// <summary>Gives a cell the terrain that a map character stands for. Storeys count from 0, the lowest.</summary>
        public void SetCell(int column, int row, char symbol, int storey = 0)
        {
            if (symbol > sbyte.MaxValue) throw new ArgumentOutOfRangeException(nameof(symbol), "A map character must be ASCII.");
            Check(skulk_world_set_cell_3d(Handle, column, row, storey, (byte)symbol));
        }

        /// <summary>Switches the lamp of that name, or every lamp of that circuit.</summary>
        public void SetLampOn(string lamp, bool on)
        {
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            Check(skulk_world_set_lamp_on(Handle, args.Required(lamp, nameof(lamp)), Convert.ToByte(on)));
        }

        /// <summary>Breaks or mends a lamp or a circuit, without a sound.</summary>
        public void SetLampBroken(string lamp, bool broken)
        {
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            Check(skulk_world_set_lamp_broken(Handle, args.Required(lamp, nameof(lamp)), Convert.ToByte(broken)));
        }

        /// <summary>Overrides a param for all agents, as "patrol.speed", or for an archetype, as "hunter:patrol.speed".</summary>
        public void SetParam(string param, string value) => SetParam(default, param, value);

        /// <inheritdoc cref="SetParam(string, string)"/>
        public void SetParam(string param, double value) => SetParam(default, param, value);

        internal void SetParam(skulk_agent agent, string param, double value) =>
            SetParam(agent, param, value.ToString("R", CultureInfo.InvariantCulture));

        internal void SetParam(skulk_agent agent, string param, string value)
        {
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            Check(skulk_world_set_param(Handle, agent, args.Required(param, nameof(param)), args.Required(value, nameof(value))));
        }

        internal void Send(skulk_agent to, string kind, Value data)
        {
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            Check(skulk_world_send_data(Handle, to, args.Required(kind, nameof(kind)), args.Data(data, this, nameof(data))));
        }

        internal void Answer(Value answer)
        {
            using var args = new Arguments(stackalloc byte[Arguments.Room]);
            Check(skulk_world_answer(Handle, args.Data(answer, this, nameof(answer))));
        }

        internal void Check(Status status)
        {
            callbacks.Rethrow();
            if (status != Status.Ok) throw new SkulkException(status, Text(skulk_world_error(Handle)));
        }

        /// <summary>The handle, for reading a list that lasts only until the next step or seek.</summary>
        internal WorldHandle HandleAt(int edition) =>
            edition == TickEdition ? Handle : throw new InvalidOperationException("This belongs to a tick that has passed. Read it before the next step or seek.");

        internal string Text(byte* text) => TextOrNull(text) ?? "";

        internal string? TextOrNull(byte* text)
        {
            string? read = text == null ? null : callbacks.Texts.Read(text);
            GC.KeepAlive(this); // whose memory the text is in
            return read;
        }

        internal Agent Wrap(skulk_agent agent) => agent.id == 0 ? default : new Agent(this, agent);

        internal skulk_agent Unwrap(Agent agent) =>
            agent.IsNobody || agent.World == this ? agent.Raw : throw new ArgumentException("That agent is of another world.", nameof(agent));

        private static nuint? Bytes(long? count, string name) =>
            count < 0 ? throw new ArgumentOutOfRangeException(name, "A number of bytes cannot be negative.") : checked((nuint?)count);

        private WorldHandle Moving()
        {
            WorldHandle usable = Handle;
            if (callbacks.Running == Calling.Nothing) TickEdition++; // or else Skulk refuses the move
            return usable;
        }
    }
}
