// Pronk for Unity, Godot .NET and MonoGame. Copy this file into your project, with the pronk_c library.
// It needs C# 7 and no unsafe code. pronk.h describes each field of the structs.
//
// Lengths are in px and y is up. A position is the bottom centre of a character's box.
// A call that fails throws a PronkException and has changed nothing. Use a game from one thread at a time.
// Holding, ticking and reading make no garbage once each name has been seen.

using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Pronk
{
    /// <summary>Its message has the file, the line and a suggestion.</summary>
    public sealed class PronkException : Exception
    {
        public Status Status { get; }
        /// <summary>The file at fault, or null.</summary>
        public string File { get; } = Utf8.Read(Native.pronk_error_file());
        /// <summary>The line at fault, from 1, or 0.</summary>
        public int Line { get; } = (int)Native.pronk_error_line();

        internal PronkException(Status status) : base(Utf8.Read(Native.pronk_error_message())) { Status = status; }
    }

    /// <summary>Something of the library's, which Dispose frees, or else the garbage collector.</summary>
    public abstract class Handle : SafeHandle
    {
        internal Handle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        // The library refuses a closed handle itself, so a call needn't pay for SafeHandle's reference count.
        internal IntPtr Raw => handle;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void Check(Status status)
        {
            if (status != Status.Ok) Throw(status);
            GC.KeepAlive(this);
        }

        static void Throw(Status status) => throw new PronkException(status);
    }

    /// <summary>A folder of characters, levels and scripts, with the shipped ones behind it.</summary>
    public sealed class Project : Handle
    {
        /// <summary>Without a folder, it has only the shipped files.</summary>
        public Project(string folder = null) { Check(Native.pronk_project_open(Utf8.Of(folder), out handle)); }

        /// <summary>Gives a file as a string, by a path like configs/characters/hero.yaml.</summary>
        public void SetFile(string path, string contents) =>
            Check(Native.pronk_project_set_file(Raw, Utf8.Of(path), Utf8.Of(contents)));

        protected override bool ReleaseHandle() => Native.pronk_project_close(handle) == Status.Ok;
    }

    /// <summary>A level of your own shapes. The methods after the two that add change the thing added last.</summary>
    public sealed class Level : Handle
    {
        public Level(double tile, Vector spawn) { Check(Native.pronk_level_open(tile, spawn.X, spawn.Y, out handle)); }

        /// <summary>From its bottom left corner.</summary>
        public Level AddRect(ThingKind kind, double x, double y, double width, double height, string name = null) =>
            Then(Native.pronk_level_add_rect(Raw, (uint)kind, Utf8.Of(name), x, y, width, height));

        public Level AddPolygon(ThingKind kind, Vector[] points, string name = null) =>
            Then(Native.pronk_level_add_polygon(Raw, (uint)kind, Utf8.Of(name), points, (UIntPtr)points.Length));

        public Level Switch(bool on) => Then(Native.pronk_level_set_switch(Raw, on));
        public Level Driven() => Then(Native.pronk_level_set_driven(Raw));
        public Level Belt(double speed) => Then(Native.pronk_level_set_belt(Raw, speed));
        public Level Path(Vector[] offsets, double speed) =>
            Then(Native.pronk_level_set_path(Raw, offsets, (UIntPtr)offsets.Length, speed));
        public Level Color(byte red, byte green, byte blue, byte alpha = 255) =>
            Then(Native.pronk_level_set_color(Raw, red, green, blue, alpha));
        public Level Prop(string key, double value) => Then(Native.pronk_level_set_number(Raw, Utf8.Of(key), value));
        public Level Prop(string key, bool value) => Then(Native.pronk_level_set_boolean(Raw, Utf8.Of(key), value));
        public Level Prop(string key, string value) =>
            Then(Native.pronk_level_set_text(Raw, Utf8.Of(key), Utf8.Of(value)));

        Level Then(Status status)
        {
            Check(status);
            return this;
        }

        protected override bool ReleaseHandle() => Native.pronk_level_close(handle) == Status.Ok;
    }

    /// <summary>A copy of all that changes in one game, cheap enough for every tick. Dispose of it.</summary>
    public sealed class Snapshot : Handle
    {
        internal Snapshot(Game game) { game.Check(Native.pronk_game_snapshot(game.Raw, out handle)); }

        protected override bool ReleaseHandle() => Native.pronk_snapshot_close(handle) == Status.Ok;
    }

    /// <summary>A level with characters and bots in it.</summary>
    public sealed class Game : Handle
    {
        internal readonly Room<RawEvent, Event> events = new Room<RawEvent, Event>(Event.From);
        internal readonly Room<RawDrawing, Drawing> drawings = new Room<RawDrawing, Drawing>(Drawing.From);
        internal readonly Room<RawValue, Value> values = new Room<RawValue, Value>(Value.From);
        internal readonly Room<Vector, Vector> path = new Room<Vector, Vector>((point, old) => point);
        internal readonly Room<RawLine, Vector[]> graph = new Room<RawLine, Vector[]>(RawLine.Copy);
        internal readonly Room<IntPtr, string> entered = Texts();
        internal readonly Room<IntPtr, string> left = Texts();
        readonly Room<IntPtr, string> errors = Texts();
        readonly Room<IntPtr, string> warnings = Texts();
        readonly Room<RawThing, Thing> things = new Room<RawThing, Thing>(Thing.From);
        readonly Room<RawValue, Value> props = new Room<RawValue, Value>(Value.From);
        readonly Room<RawLabel, Label> signs = new Room<RawLabel, Label>(Label.From);
        readonly Room<RawLabel, Label> waypoints = new Room<RawLabel, Label>(Label.From);
        readonly Room<RawLine, Vector[]> links = new Room<RawLine, Vector[]>(RawLine.Copy);
        Room<ulong, Actor> actors;
        readonly Rect[] area = new Rect[1];

        /// <summary>The library's release. Saves and hashes are comparable only within one.</summary>
        public static string Version => Utf8.Read(Native.pronk_version());

        /// <summary>A game at tick 0 with nobody in it. The level is a name or a path.</summary>
        public Game(Project project, string level, int tickRate = 60)
        {
            project.Check(Native.pronk_game_open(project.Raw, Utf8.Of(level), (uint)tickRate, out handle));
        }

        public Game(Project project, Level level, int tickRate = 60)
        {
            project.Check(Native.pronk_game_open_with_level(project.Raw, level.Raw, (uint)tickRate, out handle));
            GC.KeepAlive(level);
        }

        /// <summary>Adds a character by name or path, at the level's spawn unless it is given its own.</summary>
        public Actor Add(string character, Vector? spawn = null, Vector? velocity = null)
        {
            Check(Native.pronk_game_add(Raw, Utf8.Of(character), Optional(spawn), Optional(velocity), out ulong id));
            return new Actor(this, id);
        }

        public Actor AddBot(string bot, Vector? spawn = null)
        {
            Check(Native.pronk_game_add_bot(Raw, Utf8.Of(bot), Optional(spawn), out ulong id));
            return new Actor(this, id);
        }

        /// <summary>Adds the bots that the level lists, and keeps to that list through reloads.</summary>
        public void AddLevelBots() => Check(Native.pronk_game_add_level_bots(Raw));

        /// <summary>Moves every actor on by one tick. If a script fails, nobody has moved.</summary>
        public void Tick() => Check(Native.pronk_game_tick(Raw));

        /// <summary>Goes back to tick 0.</summary>
        public void Restart() => Check(Native.pronk_game_restart(Raw));

        /// <summary>Switches every thing of this name.</summary>
        public void Switch(string name, bool on) => Check(Native.pronk_game_switch(Raw, Utf8.OfName(name), on));

        /// <summary>Sends a driven thing to an offset from its file, reached at the end of the next tick.</summary>
        public void Move(string name, double x, double y) => Check(Native.pronk_game_move(Raw, Utf8.OfName(name), x, y));

        /// <summary>
        /// Takes up files that have been saved, and says whether there were some. Call it every frame.
        /// It throws once for a broken file, and the last good ones go on running.
        /// </summary>
        public bool Reload()
        {
            Check(Native.pronk_game_reload(Raw, out bool reloaded));
            return reloaded;
        }

        /// <summary>All of the game's state, for a file or a peer.</summary>
        public byte[] Save()
        {
            Check(Native.pronk_game_save(Raw, out IntPtr bytes, out UIntPtr length));
            return Copy(bytes, (int)length);
        }

        public void Load(byte[] saved) => Check(Native.pronk_game_load(Raw, saved, (UIntPtr)saved.Length));

        public Snapshot Snapshot() => new Snapshot(this);

        public void Restore(Snapshot snapshot) => Check(Native.pronk_game_restore(Raw, snapshot.Raw), snapshot);

        /// <summary>Loads everything again from another project, as a reload does.</summary>
        public void SetProject(Project project) => Check(Native.pronk_game_set_project(Raw, project.Raw), project);

        public void SetLevel(Level level) => Check(Native.pronk_game_set_level(Raw, level.Raw), level);

        public void SetSpawn(double x, double y) => Check(Native.pronk_game_set_spawn(Raw, x, y));

        /// <summary>With true, a script that fails is switched off until it is edited, and ScriptErrors lists it.</summary>
        public void TolerateScriptErrors(bool tolerate) => Check(Native.pronk_game_tolerate_script_errors(Raw, tolerate));

        public Items<string> ScriptErrors()
        {
            do Check(Native.pronk_game_script_errors(Raw, errors.Raw, errors.Capacity, out errors.Count));
            while (errors.Grew());
            return errors.Read(this);
        }

        /// <summary>What looks wrong in files that did load.</summary>
        public Items<string> Warnings()
        {
            do Check(Native.pronk_game_warnings(Raw, warnings.Raw, warnings.Capacity, out warnings.Count));
            while (warnings.Grew());
            return warnings.Read(this);
        }

        public Info Info
        {
            get
            {
                Check(Native.pronk_game_info(Raw, out RawInfo info));
                return Copied(Info.From(info, default(Info)));
            }
        }

        /// <summary>In the order in which they were added.</summary>
        public Items<Actor> Actors()
        {
            actors = actors ?? new Room<ulong, Actor>((id, old) => new Actor(this, id));
            do Check(Native.pronk_game_actors(Raw, actors.Raw, actors.Capacity, out actors.Count));
            while (actors.Grew());
            return actors.Read(this);
        }

        /// <summary>The zones and then the shapes: all of them, or those that may show within an area.</summary>
        public Items<Thing> Things(Rect? within = null)
        {
            area[0] = within.GetValueOrDefault();
            Rect[] only = within.HasValue ? area : null;
            do Check(Native.pronk_game_things(Raw, only, things.Raw, things.Capacity, out things.Count));
            while (things.Grew());
            return things.Read(this);
        }

        public Items<Value> Props(Thing thing)
        {
            do Check(Native.pronk_game_props(Raw, thing.Id, props.Raw, props.Capacity, out props.Count));
            while (props.Grew());
            return props.Read(this);
        }

        public Items<Label> Signs()
        {
            do Check(Native.pronk_game_signs(Raw, signs.Raw, signs.Capacity, out signs.Count));
            while (signs.Grew());
            return signs.Read(this);
        }

        public Items<Label> Waypoints()
        {
            do Check(Native.pronk_game_waypoints(Raw, waypoints.Raw, waypoints.Capacity, out waypoints.Count));
            while (waypoints.Grew());
            return waypoints.Read(this);
        }

        public Items<Vector[]> WaypointLinks()
        {
            do Check(Native.pronk_game_waypoint_links(Raw, links.Raw, links.Capacity, out links.Count));
            while (links.Grew());
            return links.Read(this);
        }

        void Check(Status status, Handle other)
        {
            GC.KeepAlive(other);
            Check(status);
        }

        static Vector[] Optional(Vector? vector) => vector.HasValue ? new[] { vector.Value } : null;

        static Room<IntPtr, string> Texts() => new Room<IntPtr, string>((text, old) => Utf8.Read(text));

        /// <summary>Keeps the game, and so its loans, from being collected until a copy of them has been made.</summary>
        internal T Copied<T>(T copy)
        {
            GC.KeepAlive(this);
            return copy;
        }

        internal byte[] Copy(IntPtr bytes, int length)
        {
            var copy = new byte[length];
            Marshal.Copy(bytes, copy, 0, length);
            return Copied(copy);
        }

        protected override bool ReleaseHandle() => Native.pronk_game_close(handle) == Status.Ok;
    }

    /// <summary>A character or a bot.</summary>
    public struct Actor
    {
        readonly Game game;
        /// <summary>It is never used twice in one game.</summary>
        public readonly ulong Id;

        internal Actor(Game game, ulong id)
        {
            this.game = game;
            Id = id;
        }

        /// <summary>What is held from now on. The stick is from -1 to 1, with 1 for right and for up.</summary>
        public void Hold(double x, double y, Button buttons = 0) =>
            game.Check(Native.pronk_actor_hold(game.Raw, Id, x, y, (uint)buttons));

        /// <summary>Teleports its feet, keeping its velocity. It stays, and the answer is false, if there is no room.</summary>
        public bool Place(double x, double y)
        {
            game.Check(Native.pronk_actor_place(game.Raw, Id, x, y, out bool placed));
            return placed;
        }

        /// <summary>Adds to its velocity, in px/s.</summary>
        public void Push(double x, double y) => game.Check(Native.pronk_actor_push(game.Raw, Id, x, y));

        /// <summary>It starts again at its spawn at once.</summary>
        public void Kill() => game.Check(Native.pronk_actor_kill(game.Raw, Id));

        /// <summary>Its scripts get this in on_event in the next tick.</summary>
        public void Send(string name, double value = 0) =>
            game.Check(Native.pronk_actor_send(game.Raw, Id, Utf8.OfName(name), value));

        public void Remove() => game.Check(Native.pronk_actor_remove(game.Raw, Id));

        public void SetCharacter(string name) => game.Check(Native.pronk_actor_set_character(game.Raw, Id, Utf8.Of(name)));

        public void SetAssists(bool on) => game.Check(Native.pronk_actor_set_assists(game.Raw, Id, on));

        /// <summary>Its position, velocity, ground and facing.</summary>
        public State State
        {
            get
            {
                game.Check(Native.pronk_actor_state(game.Raw, Id, out State state));
                return state;
            }
        }

        /// <summary>Its name, and its last tick's input, goal and death.</summary>
        public Report Report
        {
            get
            {
                game.Check(Native.pronk_actor_report(game.Raw, Id, out RawReport report));
                return game.Copied(Report.From(report, default(Report)));
            }
        }

        /// <summary>Which clip and frame to draw, and where.</summary>
        public Pose Pose
        {
            get
            {
                game.Check(Native.pronk_actor_pose(game.Raw, Id, out RawPose pose));
                return game.Copied(Pose.From(pose, default(Pose)));
            }
        }

        /// <summary>`pronk sim` prints it as ToString("x16") does.</summary>
        public ulong Hash
        {
            get
            {
                game.Check(Native.pronk_actor_hash(game.Raw, Id, out ulong hash));
                return hash;
            }
        }

        public Activity Activity
        {
            get
            {
                game.Check(Native.pronk_actor_activity(game.Raw, Id, out Activity activity));
                return activity;
            }
        }

        /// <summary>Its sheet's red, green, blue and alpha, row by row from the top. Ask again after a reload.</summary>
        public byte[] Sprite(out int width, out int height)
        {
            game.Check(Native.pronk_actor_sprite(game.Raw, Id, out RawSprite sprite));
            width = (int)sprite.Width;
            height = (int)sprite.Height;
            return game.Copy(sprite.pixels, 4 * width * height);
        }

        /// <summary>What happened in the last tick, in order.</summary>
        public Items<Event> Events()
        {
            var room = game.events;
            do game.Check(Native.pronk_actor_events(game.Raw, Id, room.Raw, room.Capacity, out room.Count));
            while (room.Grew());
            return room.Read(game);
        }

        public Items<string> ZonesEntered()
        {
            var room = game.entered;
            do game.Check(Native.pronk_actor_zones_entered(game.Raw, Id, room.Raw, room.Capacity, out room.Count));
            while (room.Grew());
            return room.Read(game);
        }

        public Items<string> ZonesLeft()
        {
            var room = game.left;
            do game.Check(Native.pronk_actor_zones_left(game.Raw, Id, room.Raw, room.Capacity, out room.Count));
            while (room.Grew());
            return room.Read(game);
        }

        public Items<Value> ScriptValues()
        {
            var room = game.values;
            do game.Check(Native.pronk_actor_script_values(game.Raw, Id, room.Raw, room.Capacity, out room.Count));
            while (room.Grew());
            return room.Read(game);
        }

        /// <summary>Runs its scripts' on_draw hooks.</summary>
        public Items<Drawing> Drawings()
        {
            var room = game.drawings;
            do game.Check(Native.pronk_actor_drawings(game.Raw, Id, room.Raw, room.Capacity, out room.Count));
            while (room.Grew());
            return room.Read(game);
        }

        /// <summary>Lets the AI play it until it gets to this zone, or without one to any goal, or gives up.</summary>
        public void SendTo(string zone = null) => game.Check(Native.pronk_actor_send_to_zone(game.Raw, Id, Utf8.Of(zone)));

        public void SendTo(double x, double y) => game.Check(Native.pronk_actor_send_to_point(game.Raw, Id, x, y));

        public void ClearDestination() => game.Check(Native.pronk_actor_clear_destination(game.Raw, Id));

        /// <summary>Where the AI plans to take it, one position for each tick.</summary>
        public Items<Vector> Path()
        {
            var room = game.path;
            do game.Check(Native.pronk_actor_path(game.Raw, Id, room.Raw, room.Capacity, out room.Count));
            while (room.Grew());
            return room.Read(game);
        }

        /// <summary>Searches for inputs that take it to a goal. It changes nothing, and may take seconds.</summary>
        public Route FindRoute(string goal = null, ulong budget = 0, uint minWindow = 0)
        {
            game.Check(Native.pronk_actor_find_route(game.Raw, Id, Utf8.Of(goal), budget, minWindow, out RawRoute route));
            return game.Copied(new Route(route));
        }

        /// <summary>For a debug view: where it can stand, and its flights between. Each call builds a little more.</summary>
        public Items<Vector[]> SurfaceGraph(out bool complete)
        {
            game.Check(Native.pronk_actor_build_surface_graph(game.Raw, Id, out complete));
            var room = game.graph;
            do game.Check(Native.pronk_actor_surface_graph(game.Raw, Id, room.Raw, room.Capacity, out room.Count));
            while (room.Grew());
            return room.Read(game);
        }
    }

    /// <summary>Room for one of the library's lists, as it comes and as C# sees it.</summary>
    sealed class Room<TRaw, T>
    {
        // It gets the entry that it replaces, whose arrays it may use again.
        readonly Func<TRaw, T, T> convert;
        T[] entries = new T[8];
        internal TRaw[] Raw = new TRaw[8];
        internal UIntPtr Count;

        internal Room(Func<TRaw, T, T> convert) { this.convert = convert; }

        internal UIntPtr Capacity => (UIntPtr)(uint)Raw.Length;

        /// <summary>Makes more room if the list didn't fit, and says whether it must be asked for again.</summary>
        internal bool Grew()
        {
            if ((int)Count <= Raw.Length) return false;
            Raw = new TRaw[2 * (int)Count];
            Array.Resize(ref entries, Raw.Length);
            return true;
        }

        internal Items<T> Read(Game game)
        {
            for (int index = 0; index < (int)Count; index++) entries[index] = convert(Raw[index], entries[index]);
            return game.Copied(new Items<T>(entries, Count));
        }
    }

    /// <summary>
    /// A list that foreach walks without garbage. The next call of the same method, for any actor of that game,
    /// writes over it and over the arrays in its entries.
    /// </summary>
    public struct Items<T>
    {
        readonly T[] room;
        int walked;
        public int Count { get; }

        internal Items(T[] room, UIntPtr count)
        {
            this.room = room;
            walked = 0;
            Count = (int)count;
        }

        public T this[int index] => index < Count ? room[index] : throw new IndexOutOfRangeException();
        public Items<T> GetEnumerator() => this;
        public bool MoveNext() => ++walked <= Count;
        public T Current => room[walked - 1];
    }

    public partial struct Vector
    {
        public Vector(double x, double y)
        {
            X = x;
            Y = y;
        }
    }

    partial struct RawLine
    {
        internal static Vector[] Copy(RawLine line, Vector[] old)
        {
            Vector[] copy = old != null && old.Length == line.Count ? old : new Vector[line.Count];
            for (int index = 0; index < copy.Length; index++)
            {
                copy[index] = new Vector(line.Number(2 * index), line.Number(2 * index + 1));
            }
            return copy;
        }

        double Number(int index) => BitConverter.Int64BitsToDouble(Marshal.ReadInt64(points, sizeof(double) * index));
    }

    /// <summary>The answer of FindRoute.</summary>
    public sealed class Route
    {
        public readonly RouteStatus Status;
        public readonly string Summary;
        /// <summary>One for each tick: to the goal, or else to the closest approach.</summary>
        public readonly Input[] Inputs;

        internal Route(RawRoute raw)
        {
            Status = raw.Status;
            Summary = raw.Summary;
            Inputs = new Input[raw.Count];
            for (int tick = 0; tick < Inputs.Length; tick++)
            {
                Inputs[tick] = Marshal.PtrToStructure<Input>(raw.inputs + tick * Marshal.SizeOf<Input>());
            }
        }
    }

    /// <summary>Strings in and out. Those that come round every tick are remembered, so that they make no garbage.</summary>
    static class Utf8
    {
        // Scripts can make up any number of names.
        const int MostRemembered = 4096;
        const ulong FnvOffset = 0xcbf29ce484222325;
        const ulong FnvPrime = 0x100000001b3;

        static readonly Encoding Strict = new UTF8Encoding(false, true);
        static readonly Dictionary<string, byte[]> encoded = new Dictionary<string, byte[]>();
        static readonly Dictionary<ulong, string> decoded = new Dictionary<ulong, string>();

        internal static byte[] Of(string text)
        {
            if (text == null) return null;
            // The library would stop reading there, and so take it for another string.
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("a string has a zero in it");
            return Strict.GetBytes(text + "\0");
        }

        internal static byte[] OfName(string name)
        {
            if (name == null) return null;
            lock (encoded)
            {
                if (encoded.TryGetValue(name, out byte[] bytes)) return bytes;
                if (encoded.Count == MostRemembered) encoded.Clear();
                return encoded[name] = Of(name);
            }
        }

        internal static string Read(IntPtr pointer)
        {
            if (pointer == IntPtr.Zero) return null;
            int length = 0;
            ulong digest = FnvOffset;
            for (byte next; (next = Marshal.ReadByte(pointer, length)) != 0; length++)
            {
                digest = unchecked((digest ^ next) * FnvPrime);
            }
            lock (decoded)
            {
                if (decoded.TryGetValue(digest, out string text)) return text;
                if (decoded.Count == MostRemembered) decoded.Clear();
                var bytes = new byte[length];
                Marshal.Copy(pointer, bytes, 0, length);
                return decoded[digest] = Encoding.UTF8.GetString(bytes);
            }
        }
    }

    [System.Security.SuppressUnmanagedCodeSecurity]
    static partial class Native
    {
        const string Library = "pronk_c";
        const CallingConvention Cdecl = CallingConvention.Cdecl;
    }

    // The library fills these fields, which the compiler can't see.
#pragma warning disable 0649
    // Generated from pronk.h by `PRONK_WRITE=1 cargo test -p pronk-c declarations`.
    public enum Status
    {
        Ok = 0,
        NotFound = 1,
        File = 2,
        Script = 3,
        Argument = 4,
        Save = 5,
        Bug = 6,
    }
    public enum ValueKind
    {
        Other = 0,
        Boolean = 1,
        Number = 2,
        Text = 3,
    }
    public enum Activity
    {
        Idle = 0,
        GoingTo = 1,
        Chasing = 2,
        Fleeing = 3,
        Patrolling = 4,
        Waiting = 5,
        Arrived = 6,
        GaveUp = 7,
    }
    public enum RouteStatus
    {
        Found = 0,
        Tight = 1,
        Exhausted = 2,
        Budget = 3,
    }
    public enum DrawingKind
    {
        Line = 0,
        Circle = 1,
        Text = 2,
        Bar = 3,
        Tint = 4,
    }
    public enum ThingKind
    {
        Solid = 0,
        OneWay = 1,
        Trigger = 2,
        Goal = 3,
        Hazard = 4,
    }
    [Flags] public enum Button
    {
        Jump = 1,
        Action = 2,
        Special = 4,
        Attack = 8,
        Grab = 16,
    }
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Vector
    {
        public double X;
        public double Y;
    }
    [StructLayout(LayoutKind.Sequential)]
    public partial struct State
    {
        public Vector Position;
        public Vector Velocity;
        public Vector Size;
        public Vector GroundNormal;
        public int Facing;
        public int Up;
        public int Wall;
        byte grounded;
        public bool Grounded => grounded != 0;
        byte appeared;
        public bool Appeared => appeared != 0;
    }
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Input
    {
        public Vector Stick;
        public uint Buttons;
    }
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawReport
    {
        public Input Input;
        public Vector DiedAt;
        IntPtr name;
        public string Name => Utf8.Read(name);
        IntPtr goal;
        public string Goal => Utf8.Read(goal);
        IntPtr ignoredPress;
        public string IgnoredPress => Utf8.Read(ignoredPress);
        byte died;
        public bool Died => died != 0;
        byte isBot;
        public bool IsBot => isBot != 0;
    }
    public struct Report
    {
        public Input Input;
        public Vector DiedAt;
        public string Name;
        public string Goal;
        public string IgnoredPress;
        public bool Died;
        public bool IsBot;
        internal static Report From(RawReport raw, Report old) => new Report
        {
            Input = raw.Input,
            DiedAt = raw.DiedAt,
            Name = raw.Name,
            Goal = raw.Goal,
            IgnoredPress = raw.IgnoredPress,
            Died = raw.Died,
            IsBot = raw.IsBot,
        };
    }
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawEvent
    {
        IntPtr name;
        public string Name => Utf8.Read(name);
        public double Value;
        byte hasValue;
        public bool HasValue => hasValue != 0;
    }
    public struct Event
    {
        public string Name;
        public double Value;
        public bool HasValue;
        internal static Event From(RawEvent raw, Event old) => new Event
        {
            Name = raw.Name,
            Value = raw.Value,
            HasValue = raw.HasValue,
        };
    }
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawValue
    {
        IntPtr script;
        public string Script => Utf8.Read(script);
        IntPtr name;
        public string Name => Utf8.Read(name);
        IntPtr text;
        public string Text => Utf8.Read(text);
        public double Number;
        public ValueKind Kind;
        byte inList;
        public bool InList => inList != 0;
    }
    public struct Value
    {
        public string Script;
        public string Name;
        public string Text;
        public double Number;
        public ValueKind Kind;
        public bool InList;
        internal static Value From(RawValue raw, Value old) => new Value
        {
            Script = raw.Script,
            Name = raw.Name,
            Text = raw.Text,
            Number = raw.Number,
            Kind = raw.Kind,
            InList = raw.InList,
        };
    }
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawRoute
    {
        internal IntPtr inputs;
        UIntPtr count;
        public int Count => (int)count;
        IntPtr summary;
        public string Summary => Utf8.Read(summary);
        public RouteStatus Status;
    }
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawLine
    {
        internal IntPtr points;
        UIntPtr count;
        public int Count => (int)count;
    }
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Rect
    {
        public double Left;
        public double Bottom;
        public double Right;
        public double Top;
    }
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawInfo
    {
        public ulong TickCount;
        public double Tile;
        public Rect Bounds;
        public Vector Spawn;
        IntPtr levelName;
        public string LevelName => Utf8.Read(levelName);
        IntPtr intendedCharacter;
        public string IntendedCharacter => Utf8.Read(intendedCharacter);
        public uint TickRate;
    }
    public struct Info
    {
        public ulong TickCount;
        public double Tile;
        public Rect Bounds;
        public Vector Spawn;
        public string LevelName;
        public string IntendedCharacter;
        public uint TickRate;
        internal static Info From(RawInfo raw, Info old) => new Info
        {
            TickCount = raw.TickCount,
            Tile = raw.Tile,
            Bounds = raw.Bounds,
            Spawn = raw.Spawn,
            LevelName = raw.LevelName,
            IntendedCharacter = raw.IntendedCharacter,
            TickRate = raw.TickRate,
        };
    }
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawPose
    {
        public Vector Corner;
        public Vector Feet;
        public Vector Right;
        public Vector Up;
        IntPtr clip;
        public string Clip => Utf8.Read(clip);
        public uint Frame;
        public uint Left;
        public uint Top;
        public uint Width;
        public uint Height;
    }
    public struct Pose
    {
        public Vector Corner;
        public Vector Feet;
        public Vector Right;
        public Vector Up;
        public string Clip;
        public uint Frame;
        public uint Left;
        public uint Top;
        public uint Width;
        public uint Height;
        internal static Pose From(RawPose raw, Pose old) => new Pose
        {
            Corner = raw.Corner,
            Feet = raw.Feet,
            Right = raw.Right,
            Up = raw.Up,
            Clip = raw.Clip,
            Frame = raw.Frame,
            Left = raw.Left,
            Top = raw.Top,
            Width = raw.Width,
            Height = raw.Height,
        };
    }
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawSprite
    {
        internal IntPtr pixels;
        public uint Width;
        public uint Height;
    }
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Color
    {
        public byte Red;
        public byte Green;
        public byte Blue;
        public byte Alpha;
    }
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawDrawing
    {
        public Vector At;
        public Vector To;
        public double Amount;
        IntPtr text;
        public string Text => Utf8.Read(text);
        public DrawingKind Kind;
        public Color Color;
        byte hasColor;
        public bool HasColor => hasColor != 0;
    }
    public struct Drawing
    {
        public Vector At;
        public Vector To;
        public double Amount;
        public string Text;
        public DrawingKind Kind;
        public Color Color;
        public bool HasColor;
        internal static Drawing From(RawDrawing raw, Drawing old) => new Drawing
        {
            At = raw.At,
            To = raw.To,
            Amount = raw.Amount,
            Text = raw.Text,
            Kind = raw.Kind,
            Color = raw.Color,
            HasColor = raw.HasColor,
        };
    }
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawThing
    {
        public Rect Bounds;
        public Vector Offset;
        public Vector Velocity;
        public double Belt;
        public RawLine Outline;
        public RawLine Path;
        IntPtr name;
        public string Name => Utf8.Read(name);
        public uint Id;
        public ThingKind Kind;
        public int TicksUntilSwitch;
        public Color Color;
        byte hasColor;
        public bool HasColor => hasColor != 0;
        byte on;
        public bool On => on != 0;
        byte switchable;
        public bool Switchable => switchable != 0;
        byte driven;
        public bool Driven => driven != 0;
    }
    public struct Thing
    {
        public Rect Bounds;
        public Vector Offset;
        public Vector Velocity;
        public double Belt;
        public Vector[] Outline;
        public Vector[] Path;
        public string Name;
        public uint Id;
        public ThingKind Kind;
        public int TicksUntilSwitch;
        public Color Color;
        public bool HasColor;
        public bool On;
        public bool Switchable;
        public bool Driven;
        internal static Thing From(RawThing raw, Thing old) => new Thing
        {
            Bounds = raw.Bounds,
            Offset = raw.Offset,
            Velocity = raw.Velocity,
            Belt = raw.Belt,
            Outline = RawLine.Copy(raw.Outline, old.Outline),
            Path = RawLine.Copy(raw.Path, old.Path),
            Name = raw.Name,
            Id = raw.Id,
            Kind = raw.Kind,
            TicksUntilSwitch = raw.TicksUntilSwitch,
            Color = raw.Color,
            HasColor = raw.HasColor,
            On = raw.On,
            Switchable = raw.Switchable,
            Driven = raw.Driven,
        };
    }
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawLabel
    {
        public Vector Position;
        IntPtr text;
        public string Text => Utf8.Read(text);
    }
    public struct Label
    {
        public Vector Position;
        public string Text;
        internal static Label From(RawLabel raw, Label old) => new Label
        {
            Position = raw.Position,
            Text = raw.Text,
        };
    }
    static partial class Native
    {
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_state(IntPtr game, ulong actor, out State state);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_hash(IntPtr game, ulong actor, out ulong hash);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_report(IntPtr game, ulong actor, out RawReport report);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_events(IntPtr game, ulong actor, [Out] RawEvent[] events, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_zones_entered(IntPtr game, ulong actor, [Out] IntPtr[] names, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_zones_left(IntPtr game, ulong actor, [Out] IntPtr[] names, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_script_values(IntPtr game, ulong actor, [Out] RawValue[] values, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_send_to_zone(IntPtr game, ulong actor, byte[] zone);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_send_to_point(IntPtr game, ulong actor, double x, double y);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_clear_destination(IntPtr game, ulong actor);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_activity(IntPtr game, ulong actor, out Activity activity);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_path(IntPtr game, ulong actor, [Out] Vector[] points, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_find_route(IntPtr game, ulong actor, byte[] goal, ulong budget, uint min_window, out RawRoute route);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_build_surface_graph(IntPtr game, ulong actor, [MarshalAs(UnmanagedType.U1)] out bool complete);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_surface_graph(IntPtr game, ulong actor, [Out] RawLine[] lines, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_hold(IntPtr game, ulong actor, double x, double y, uint buttons);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_place(IntPtr game, ulong actor, double x, double y, [MarshalAs(UnmanagedType.U1)] out bool placed);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_push(IntPtr game, ulong actor, double x, double y);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_kill(IntPtr game, ulong actor);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_send(IntPtr game, ulong actor, byte[] name, double value);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_set_character(IntPtr game, ulong actor, byte[] character);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_set_assists(IntPtr game, ulong actor, [MarshalAs(UnmanagedType.U1)] bool on);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_switch(IntPtr game, byte[] name, [MarshalAs(UnmanagedType.U1)] bool on);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_move(IntPtr game, byte[] name, double x, double y);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr pronk_version();
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_open(IntPtr project, byte[] level, uint tick_rate, out IntPtr game);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_open_with_level(IntPtr project, IntPtr level, uint tick_rate, out IntPtr game);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_close(IntPtr game);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_tick(IntPtr game);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_restart(IntPtr game);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_info(IntPtr game, out RawInfo info);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_reload(IntPtr game, [MarshalAs(UnmanagedType.U1)] out bool reloaded);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_set_project(IntPtr game, IntPtr project);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_set_level(IntPtr game, IntPtr level);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_set_spawn(IntPtr game, double x, double y);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_tolerate_script_errors(IntPtr game, [MarshalAs(UnmanagedType.U1)] bool tolerate);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_script_errors(IntPtr game, [Out] IntPtr[] messages, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_warnings(IntPtr game, [Out] IntPtr[] messages, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_level_open(double tile, double spawn_x, double spawn_y, out IntPtr level);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_level_add_rect(IntPtr level, uint kind, byte[] name, double x, double y, double width, double height);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_level_add_polygon(IntPtr level, uint kind, byte[] name, Vector[] points, UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_level_set_switch(IntPtr level, [MarshalAs(UnmanagedType.U1)] bool on);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_level_set_driven(IntPtr level);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_level_set_belt(IntPtr level, double speed);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_level_set_path(IntPtr level, Vector[] offsets, UIntPtr count, double speed);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_level_set_color(IntPtr level, byte red, byte green, byte blue, byte alpha);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_level_set_number(IntPtr level, byte[] key, double value);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_level_set_boolean(IntPtr level, byte[] key, [MarshalAs(UnmanagedType.U1)] bool value);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_level_set_text(IntPtr level, byte[] key, byte[] value);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_level_close(IntPtr level);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_pose(IntPtr game, ulong actor, out RawPose pose);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_sprite(IntPtr game, ulong actor, out RawSprite sprite);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_drawings(IntPtr game, ulong actor, [Out] RawDrawing[] drawings, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_project_open(byte[] folder, out IntPtr project);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_project_set_file(IntPtr project, byte[] path, byte[] contents);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_project_close(IntPtr project);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_add(IntPtr game, byte[] character, Vector[] spawn, Vector[] velocity, out ulong actor);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_add_bot(IntPtr game, byte[] bot, Vector[] spawn, out ulong actor);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_add_level_bots(IntPtr game);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_actors(IntPtr game, [Out] ulong[] actors, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_remove(IntPtr game, ulong actor);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_save(IntPtr game, out IntPtr bytes, out UIntPtr length);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_load(IntPtr game, byte[] bytes, UIntPtr length);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_snapshot(IntPtr game, out IntPtr snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_restore(IntPtr game, IntPtr snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_snapshot_close(IntPtr snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_things(IntPtr game, Rect[] area, [Out] RawThing[] things, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_props(IntPtr game, uint thing, [Out] RawValue[] props, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_signs(IntPtr game, [Out] RawLabel[] signs, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_waypoints(IntPtr game, [Out] RawLabel[] waypoints, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_waypoint_links(IntPtr game, [Out] RawLine[] links, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr pronk_error_message();
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr pronk_error_file();
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern UIntPtr pronk_error_line();
    }
    // End of the generated part.
}
