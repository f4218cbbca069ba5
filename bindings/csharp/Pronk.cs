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
        internal virtual IntPtr Raw => handle;

        internal static T Given<T>(T value, string name) where T : class => value ?? throw new ArgumentNullException(name);

        /// <summary>Keeps it, and so its loans, from being collected until a copy of them has been made.</summary>
        internal T Copied<T>(T copy)
        {
            GC.KeepAlive(this);
            return copy;
        }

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
        /// <summary>Without a folder, it has only the shipped files. In a folder that holds no project, a bare name is an error.</summary>
        public Project(string folder = null) { Check(Native.pronk_project_open(Utf8.Of(folder), out handle)); }

        /// <summary>Gives a file as a string, by a path like configs/characters/hero.yaml.</summary>
        public void SetFile(string path, string contents) => SetFile(path, Encoding.UTF8.GetBytes(contents));

        /// <summary>The same for any file, such as an image.</summary>
        public void SetFile(string path, byte[] contents) =>
            Check(Native.pronk_project_set_file(Raw, Utf8.Of(path), contents, (UIntPtr)Given(contents, nameof(contents)).Length));

        protected override bool ReleaseHandle() => Native.pronk_project_close(handle) == Status.Ok;
    }

    /// <summary>A level of your own shapes. The methods after the two that add change the thing added last.</summary>
    public sealed class Level : Handle
    {
        public Level(double tile, Vector spawn) { Check(Native.pronk_level_open(tile, spawn.X, spawn.Y, out handle)); }

        /// <summary>From its bottom left corner.</summary>
        public Level AddRect(ThingKind kind, double x, double y, double width, double height, string name = null) =>
            Then(Native.pronk_level_add_rect(Raw, (uint)kind, Utf8.Of(name), x, y, width, height));

        /// <summary>With radii, there is one for each corner, to round it.</summary>
        public Level AddPolygon(ThingKind kind, Vector[] points, string name = null, double[] radii = null)
        {
            int count = Given(points, nameof(points)).Length;
            if (radii != null && radii.Length != count) throw new ArgumentException("each corner needs one radius");
            return Then(Native.pronk_level_add_polygon(Raw, (uint)kind, Utf8.Of(name), points, radii, (UIntPtr)count));
        }

        public Level Switch(bool on) => Then(Native.pronk_level_set_switch(Raw, on));
        public Level Driven() => Then(Native.pronk_level_set_driven(Raw));
        public Level Belt(double speed) => Then(Native.pronk_level_set_belt(Raw, speed));
        public Level Path(Vector[] offsets, double speed) =>
            Then(Native.pronk_level_set_path(Raw, offsets, (UIntPtr)Given(offsets, nameof(offsets)).Length, speed));
        public Level Color(byte red, byte green, byte blue, byte alpha = 255) =>
            Then(Native.pronk_level_set_color(Raw, red, green, blue, alpha));
        /// <summary>The value is a number, a bool, a string or an array of those.</summary>
        public Level Prop(string key, object value) =>
            Then(Native.pronk_level_set_props(Raw, Json.Of(new Dictionary<string, object> { [key] = value })));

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
        internal readonly Room<ulong, RawEvent, Event> events = new Room<ulong, RawEvent, Event>(Native.pronk_actor_events, Event.From);
        internal readonly Room<ulong, RawDrawing, Drawing> drawings = new Room<ulong, RawDrawing, Drawing>(Native.pronk_actor_drawings, Drawing.From);
        internal readonly Room<ulong, RawValue, Value> values = new Room<ulong, RawValue, Value>(Native.pronk_actor_script_values, Value.From);
        internal readonly Room<ulong, Vector, Vector> path = new Room<ulong, Vector, Vector>(Native.pronk_actor_path, Loan.Same);
        internal readonly Room<ulong, RawLine, Vector[]> graph = new Room<ulong, RawLine, Vector[]>(Native.pronk_actor_surface_graph, RawLine.Copy);
        internal readonly Room<ulong, IntPtr, string> entered = new Room<ulong, IntPtr, string>(Native.pronk_actor_zones_entered, Utf8.From);
        internal readonly Room<ulong, IntPtr, string> left = new Room<ulong, IntPtr, string>(Native.pronk_actor_zones_left, Utf8.From);
        readonly Room<Rect[], RawThing, Thing> things = new Room<Rect[], RawThing, Thing>(Native.pronk_game_things, Thing.From);
        readonly Room<RawMovingThing, MovingThing> movingThings = new Room<RawMovingThing, MovingThing>(Native.pronk_game_moving_things, MovingThing.From);
        readonly Room<uint, RawDrawing, Drawing> thingDrawings = new Room<uint, RawDrawing, Drawing>(Native.pronk_thing_drawings, Drawing.From);
        readonly Room<uint, RawEvent, Event> thingEvents = new Room<uint, RawEvent, Event>(Native.pronk_thing_events, Event.From);
        readonly Room<Rect[], Tile, Tile> tiles = new Room<Rect[], Tile, Tile>(Native.pronk_game_tiles, Loan.Same);
        readonly Room<uint, RawValue, Value> props = new Room<uint, RawValue, Value>(Native.pronk_game_props, Value.From);
        readonly Room<IntPtr, string> errors = new Room<IntPtr, string>(Native.pronk_game_script_errors, Utf8.From);
        readonly Room<IntPtr, string> warnings = new Room<IntPtr, string>(Native.pronk_game_warnings, Utf8.From);
        readonly Room<RawLabel, Label> signs = new Room<RawLabel, Label>(Native.pronk_game_signs, Label.From);
        readonly Room<RawLabel, Label> waypoints = new Room<RawLabel, Label>(Native.pronk_game_waypoints, Label.From);
        readonly Room<RawLine, Vector[]> links = new Room<RawLine, Vector[]>(Native.pronk_game_waypoint_links, RawLine.Copy);
        Room<ulong, Actor> actors;
        readonly Rect[] area = new Rect[1];
        internal readonly Players players = new Players();

        /// <summary>For a call that may read what is held, or change an actor.</summary>
        internal override IntPtr Raw
        {
            get
            {
                players.Dismiss(this);
                return handle;
            }
        }

        /// <summary>For a call that does neither.</summary>
        internal IntPtr Quiet => handle;

        /// <summary>The library's release. Saves and hashes are comparable only within one.</summary>
        public static string Version => Utf8.Read(Native.pronk_version());

        /// <summary>A game at tick 0 with nobody in it. The level is a name or a path.</summary>
        public Game(Project project, string level, int tickRate = 60)
        {
            Given(project, nameof(project)).Check(Native.pronk_game_open(project.Raw, Utf8.Of(level), Rate(tickRate), out handle));
        }

        public Game(Project project, Level level, int tickRate = 60)
        {
            IntPtr shapes = Given(level, nameof(level)).Raw;
            Given(project, nameof(project)).Check(Native.pronk_game_open_with_level(project.Raw, shapes, Rate(tickRate), out handle));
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
        public void Tick() => players.Tick(this);

        /// <summary>Goes back to tick 0.</summary>
        public void Restart() => Check(Native.pronk_game_restart(Raw));

        /// <summary>Switches every thing of this name.</summary>
        public void Switch(string name, bool on) => Check(Native.pronk_game_switch(Raw, Utf8.OfName(name), on));

        /// <summary>Switches just this thing.</summary>
        public void Switch(Thing thing, bool on) => Check(Native.pronk_game_switch_thing(Raw, thing.Id, on));

        /// <summary>Sends a driven thing to an offset from its file, reached at the end of the next tick.</summary>
        public void Move(string name, double x, double y) => Check(Native.pronk_game_move(Quiet, Utf8.OfName(name), x, y));

        /// <summary>
        /// Takes up files that have been saved, and says whether there were some. Call it every frame: the first
        /// call after a save is too soon. It throws once for a broken file, and the last good ones go on running.
        /// </summary>
        public bool Reload()
        {
            Check(Native.pronk_game_reload(Quiet, out bool reloaded));
            if (reloaded) players.Dismiss(this);
            return reloaded;
        }

        /// <summary>All of the game's state, for a file or a peer.</summary>
        public byte[] Save()
        {
            Check(Native.pronk_game_save(Raw, out IntPtr bytes, out UIntPtr length));
            return Copy(bytes, (int)length);
        }

        public void Load(byte[] saved) => Check(Native.pronk_game_load(Raw, saved, (UIntPtr)Given(saved, nameof(saved)).Length));

        public Snapshot Snapshot() => new Snapshot(this);

        public void Restore(Snapshot snapshot) => Check(Native.pronk_game_restore(Raw, Given(snapshot, nameof(snapshot)).Raw), snapshot);

        /// <summary>Loads everything again from another project, as a reload does.</summary>
        public void SetProject(Project project) => Check(Native.pronk_game_set_project(Raw, Given(project, nameof(project)).Raw), project);

        public void SetLevel(Level level) => Check(Native.pronk_game_set_level(Raw, Given(level, nameof(level)).Raw), level);

        public void SetSpawn(double x, double y) => Check(Native.pronk_game_set_spawn(Raw, x, y));

        /// <summary>With true, a script that fails is switched off until it is edited, and ScriptErrors lists it.</summary>
        public void TolerateScriptErrors(bool tolerate) => Check(Native.pronk_game_tolerate_script_errors(Raw, tolerate));

        public Items<string> ScriptErrors() => errors.Read(this);

        /// <summary>What looks wrong in files that did load.</summary>
        public Items<string> Warnings() => warnings.Read(this);

        public Info Info
        {
            get
            {
                Check(Native.pronk_game_info(Quiet, out RawInfo info));
                return Copied(Info.From(info, default(Info)));
            }
        }

        /// <summary>In the order in which they were added.</summary>
        public Items<Actor> Actors()
        {
            actors = actors ?? new Room<ulong, Actor>(Native.pronk_game_actors, (id, old) => new Actor(this, id));
            return actors.Read(this);
        }

        /// <summary>The zones and then the shapes: all of them, or those that may show within an area.</summary>
        public Items<Thing> Things(Rect? within = null) => things.Read(this, within.HasValue ? Area(within.Value) : null);

        /// <summary>The things with a character that are on, in the order of the level's file.</summary>
        public Items<MovingThing> MovingThings() => movingThings.Read(this);

        public Pose ThingPose(MovingThing thing)
        {
            Check(Native.pronk_thing_pose(Quiet, thing.Id, out RawPose pose));
            return Copied(Pose.From(pose, default(Pose)));
        }

        /// <summary>As Actor.Sprite gives a sheet. Ask again after a reload.</summary>
        public byte[] ThingSprite(MovingThing thing, out int width, out int height)
        {
            Check(Native.pronk_thing_sprite(Quiet, thing.Id, out RawImage sprite));
            return Copy(sprite, out width, out height);
        }

        public Items<Drawing> ThingDrawings(MovingThing thing) => thingDrawings.Read(this, thing.Id);
        public Items<Event> ThingEvents(MovingThing thing) => thingEvents.Read(this, thing.Id);

        /// <summary>The art of a map from Tiled or LDtk that may show in a view, from the back to the front.</summary>
        public Items<Tile> Tiles(Rect view) => tiles.Read(this, Area(view));

        /// <summary>A tile's image, as Actor.Sprite gives a sheet. Ask again after a reload.</summary>
        public byte[] Image(uint number, out int width, out int height)
        {
            Check(Native.pronk_game_image(Quiet, number, out RawImage image));
            return Copy(image, out width, out height);
        }

        public Items<Value> Props(Thing thing) => props.Read(this, thing.Id);
        public Items<Label> Signs() => signs.Read(this);
        public Items<Label> Waypoints() => waypoints.Read(this);
        public Items<Vector[]> WaypointLinks() => links.Read(this);

        void Check(Status status, Handle other)
        {
            GC.KeepAlive(other);
            Check(status);
        }

        static Vector[] Optional(Vector? vector) => vector.HasValue ? new[] { vector.Value } : null;

        static uint Rate(int tickRate) => tickRate < 0 ? throw new ArgumentOutOfRangeException(nameof(tickRate)) : (uint)tickRate;

        Rect[] Area(Rect rect)
        {
            area[0] = rect;
            return area;
        }

        internal byte[] Copy(RawImage image, out int width, out int height)
        {
            width = (int)image.Width;
            height = (int)image.Height;
            return Copy(image.Pixels, 4 * width * height);
        }

        byte[] Copy(IntPtr bytes, int length)
        {
            var copy = new byte[length];
            Marshal.Copy(bytes, copy, 0, length);
            return Copied(copy);
        }

        protected override bool ReleaseHandle()
        {
            players.Forget();
            return Native.pronk_game_close(handle) == Status.Ok;
        }
    }

    /// <summary>
    /// The characters that a game holds inputs for. Under Mono a native call costs a third of a tick, so their inputs
    /// go with the tick's own call, and their states come back with it. Any call that could tell dismisses them first.
    /// </summary>
    sealed class Players
    {
        // Any more make their own calls, so that finding one stays quick.
        const int Most = 8;
        const Button AllButtons = Button.Jump | Button.Action | Button.Special | Button.Attack | Button.Grab;

        readonly ulong[] ids = new ulong[Most];
        readonly Input[] inputs = new Input[Most];
        readonly State[] states = new State[Most];
        int count;
        // The same, since Mono makes a call of each conversion.
        UIntPtr length;
        // How many of them got a state from the last tick.
        int ticked;
        bool hasUnsentInputs;
        bool wasRead;
        State asked;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void Hold(Game game, ulong id, double x, double y, Button buttons)
        {
            int index = 0;
            while (index < count && ids[index] != id) index++;
            if (index < count)
            {
                ref Input held = ref inputs[index];
                if (held.Stick.X == x && held.Stick.Y == y && held.Buttons == buttons) return;
            }
            Change(game, index, id, x, y, buttons);
        }

        void Change(Game game, int index, ulong id, double x, double y, Button buttons)
        {
            var input = new Input { Stick = new Vector(x, y), Buttons = buttons };
            bool isPlain = Math.Abs(x) <= 1 && Math.Abs(y) <= 1 && (buttons & ~AllButtons) == 0;
            // The library judges a new actor or an odd input, at once.
            if (index < count && isPlain) hasUnsentInputs = true;
            else Send(game, id, input);
            if (index == Most) return;
            if (index == count) ids[count++] = id;
            length = (UIntPtr)(uint)count;
            inputs[index] = input;
        }

        static void Send(Game game, ulong id, Input input) =>
            game.Check(Native.pronk_actor_hold(game.Quiet, id, input.Stick.X, input.Stick.Y, (uint)input.Buttons));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void Tick(Game game)
        {
            // While a game catches up or replays, it reads nothing between its ticks.
            if (!hasUnsentInputs && !wasRead)
            {
                game.Check(Native.pronk_game_tick(game.Quiet));
                ticked = 0;
                return;
            }
            UIntPtr unsent = hasUnsentInputs ? length : UIntPtr.Zero;
            game.Check(Native.pronk_game_hold_and_tick(game.Quiet, ref ids[0], ref inputs[0], unsent, ref states[0], length));
            ticked = count;
            wasRead = false;
            hasUnsentInputs = false;
        }

        /// <summary>It is good until the next call. Mono is slow to copy a struct of this size.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal ref State StateOf(Game game, ulong id)
        {
            wasRead = true;
            for (int index = 0; index < ticked; index++)
            {
                if (ids[index] == id) return ref states[index];
            }
            game.Check(Native.pronk_actor_state(game.Quiet, id, out asked));
            return ref asked;
        }

        internal void Dismiss(Game game)
        {
            int unsent = hasUnsentInputs ? count : 0;
            Forget();
            for (int index = 0; index < unsent; index++) Send(game, ids[index], inputs[index]);
        }

        internal void Forget()
        {
            count = 0;
            length = UIntPtr.Zero;
            ticked = 0;
            hasUnsentInputs = false;
        }
    }

    /// <summary>A character or a bot.</summary>
    public struct Actor : IEquatable<Actor>
    {
        readonly Game game;
        /// <summary>It is never used twice in one game.</summary>
        public readonly ulong Id;

        internal Actor(Game game, ulong id)
        {
            this.game = game;
            Id = id;
        }

        public bool Equals(Actor other) => game == other.game && Id == other.Id;
        public override bool Equals(object other) => other is Actor actor && Equals(actor);
        public override int GetHashCode() => Id.GetHashCode();
        public static bool operator ==(Actor one, Actor other) => one.Equals(other);
        public static bool operator !=(Actor one, Actor other) => !one.Equals(other);

        /// <summary>What is held from now on. The stick is from -1 to 1, with 1 for right and for up.</summary>
        public void Hold(double x, double y, Button buttons = 0) => game.players.Hold(game, Id, x, y, buttons);

        public void Hold(Input input) => Hold(input.Stick.X, input.Stick.Y, input.Buttons);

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

        /// <summary>
        /// Overrides keys of its character, such as ["jump.height"] = "3 tiles", in place of any earlier ones,
        /// for every actor of that character.
        /// </summary>
        public void SetOverrides(IDictionary<string, object> overrides) =>
            game.Check(Native.pronk_actor_set_overrides(game.Raw, Id, Json.Of(overrides)));

        public void SetAssists(bool on) => game.Check(Native.pronk_actor_set_assists(game.Raw, Id, on));

        /// <summary>Its position, velocity, ground and facing.</summary>
        public State State => game.players.StateOf(game, Id);

        /// <summary>The same as State.Position, without a copy of the rest.</summary>
        public Vector Position => game.players.StateOf(game, Id).Position;

        /// <summary>Its name, its ground, its destination, and its last tick's input, goal and death.</summary>
        public Report Report
        {
            get
            {
                game.Check(Native.pronk_actor_report(game.Quiet, Id, out RawReport report));
                return game.Copied(Report.From(report, default(Report)));
            }
        }

        /// <summary>Which clip and frame to draw, and where.</summary>
        public Pose Pose
        {
            get
            {
                game.Check(Native.pronk_actor_pose(game.Quiet, Id, out RawPose pose));
                return game.Copied(Pose.From(pose, default(Pose)));
            }
        }

        /// <summary>`pronk sim` prints it as ToString("x16") does.</summary>
        public ulong Hash
        {
            get
            {
                game.Check(Native.pronk_actor_hash(game.Quiet, Id, out ulong hash));
                return hash;
            }
        }

        public Activity Activity
        {
            get
            {
                game.Check(Native.pronk_actor_activity(game.Quiet, Id, out Activity activity));
                return activity;
            }
        }

        /// <summary>Its sheet's red, green, blue and alpha, row by row from the top. Ask again after a reload.</summary>
        public byte[] Sprite(out int width, out int height)
        {
            game.Check(Native.pronk_actor_sprite(game.Quiet, Id, out RawImage sprite));
            return game.Copy(sprite, out width, out height);
        }

        /// <summary>What happened in the last tick, in order.</summary>
        public Items<Event> Events() => game.events.Read(game, Id);

        public Items<string> ZonesEntered() => game.entered.Read(game, Id);
        public Items<string> ZonesLeft() => game.left.Read(game, Id);
        public Items<Value> ScriptValues() => game.values.Read(game, Id);

        /// <summary>Runs its scripts' on_draw hooks.</summary>
        public Items<Drawing> Drawings() => game.drawings.Read(game, Id);

        /// <summary>Lets the AI play it until it gets to this zone, or without one to any goal, or gives up.</summary>
        public void SendTo(string zone = null) => game.Check(Native.pronk_actor_send_to_zone(game.Raw, Id, Utf8.Of(zone)));

        public void SendTo(double x, double y) => game.Check(Native.pronk_actor_send_to_point(game.Raw, Id, x, y));

        public void ClearDestination() => game.Check(Native.pronk_actor_clear_destination(game.Raw, Id));

        /// <summary>Where the AI plans to take it, one position for each tick.</summary>
        public Items<Vector> Path() => game.path.Read(game, Id);

        /// <summary>Starts a search for inputs that take it to a goal. An earlier one's route is tried first, and mended.</summary>
        public Search StartRouteSearch(Question question = null, Search earlier = null)
        {
            IntPtr mended = earlier?.Raw ?? IntPtr.Zero;
            game.Check(Native.pronk_actor_start_route_search(game.Raw, Id, question?.ToJson(), mended, out IntPtr search));
            GC.KeepAlive(earlier);
            return new Search(search);
        }

        /// <summary>Starts to explore all that it can get to, and to look for traps.</summary>
        public Search StartSurvey(Question question = null)
        {
            game.Check(Native.pronk_actor_start_survey(game.Raw, Id, question?.ToJson(), out IntPtr search));
            return new Search(search);
        }

        /// <summary>A whole search at once. It changes nothing, and may take seconds.</summary>
        public Route FindRoute(Question question = null)
        {
            using (Search search = StartRouteSearch(question)) return search.Finished().Route();
        }

        /// <summary>Likewise.</summary>
        public Survey Survey(Question question = null)
        {
            using (Search search = StartSurvey(question)) return search.Finished().Survey();
        }

        /// <summary>For a debug view: where it can stand, and its flights between. Each call builds a little more.</summary>
        public Items<Vector[]> SurfaceGraph(out bool complete)
        {
            game.Check(Native.pronk_actor_build_surface_graph(game.Raw, Id, out complete));
            return game.graph.Read(game, Id);
        }
    }

    /// <summary>What a search is asked. As it is, it asks for any way to any goal.</summary>
    public sealed class Question
    {
        /// <summary>A zone's name, in place of any goal.</summary>
        public string Goal;
        /// <summary>The most ticks to simulate.</summary>
        public long? Budget;
        /// <summary>The fewest ticks that a jump's window may have, or with AllPresses any press's.</summary>
        public int MinWindow;
        public bool AllPresses;
        /// <summary>Scripts to switch off.</summary>
        public string[] Without = { };
        /// <summary>Zones never to touch.</summary>
        public string[] Avoid = { };
        /// <summary>Whether to start as the actor was added, and not from where it is.</summary>
        public bool AtSpawn;
        /// <summary>Whether a survey also finds out which scripts the level needs.</summary>
        public bool Gates;

        internal byte[] ToJson()
        {
            var keys = new Dictionary<string, object>
            {
                ["min_window"] = MinWindow, ["all_presses"] = AllPresses, ["without"] = Without, ["avoid"] = Avoid,
                ["at_spawn"] = AtSpawn, ["gates"] = Gates,
            };
            if (Goal != null) keys["goal"] = Goal;
            if (Budget.HasValue) keys["budget"] = Budget.Value;
            return Json.Of(keys);
        }
    }

    /// <summary>
    /// A route search or a survey, to spread over frames or give to a thread. It has its own copy of the character
    /// and the level. Dispose of it.
    /// </summary>
    public sealed class Search : Handle
    {
        internal Search(IntPtr search) { handle = search; }

        /// <summary>Works for about this many simulated ticks, of a microsecond each.</summary>
        public Progress Work(ulong ticks)
        {
            Check(Native.pronk_search_work(Raw, ticks, out Progress progress));
            return progress;
        }

        /// <summary>A route search's answer as it stands.</summary>
        public Route Route()
        {
            Check(Native.pronk_search_route(Raw, out RawRoute route));
            return Copied(Pronk.Route.From(route, default(Route)));
        }

        /// <summary>A survey's answer as it stands.</summary>
        public Survey Survey()
        {
            Check(Native.pronk_search_survey(Raw, out RawSurvey survey));
            return Copied(Pronk.Survey.From(survey, default(Survey)));
        }

        internal Search Finished()
        {
            Work(ulong.MaxValue);
            return this;
        }

        protected override bool ReleaseHandle() => Native.pronk_search_close(handle) == Status.Ok;
    }

    /// <summary>Room for one of the library's lists about something, as it comes and as C# sees it.</summary>
    class Room<TAbout, TRaw, T>
    {
        internal delegate Status Lister(IntPtr game, TAbout about, ref TRaw room, UIntPtr capacity, out UIntPtr count);

        readonly Lister list;
        // It gets the entry that it replaces, whose arrays it may use again.
        readonly Func<TRaw, T, T> convert;
        readonly Page<T> first = new Page<T>();
        TRaw[] raw = new TRaw[8];

        internal Room(Lister list, Func<TRaw, T, T> convert)
        {
            this.list = list;
            this.convert = convert;
        }

        internal Items<T> Read(Game game, TAbout about = default(TAbout))
        {
            int count = Fill(game, about);
            if (count > raw.Length)
            {
                raw = new TRaw[2 * count];
                count = Fill(game, about);
            }
            Page<T> page = first;
            while (page.Loops > 0) page = page.Next = page.Next ?? new Page<T>();
            if (page.Entries.Length < count) Array.Resize(ref page.Entries, raw.Length);
            page.Edition++;
            for (int index = 0; index < count; index++) page.Entries[index] = convert(raw[index], page.Entries[index]);
            return game.Copied(new Items<T>(page, count));
        }

        int Fill(Game game, TAbout about)
        {
            game.Check(list(game.Quiet, about, ref raw[0], (UIntPtr)(uint)raw.Length, out UIntPtr count));
            return (int)count;
        }
    }

    /// <summary>The same for a list about the whole game.</summary>
    sealed class Room<TRaw, T> : Room<object, TRaw, T>
    {
        internal delegate Status GameLister(IntPtr game, ref TRaw room, UIntPtr capacity, out UIntPtr count);

        internal Room(GameLister list, Func<TRaw, T, T> convert) : base(Ignoring(list), convert) { }

        static Lister Ignoring(GameLister list) =>
            (IntPtr game, object about, ref TRaw room, UIntPtr capacity, out UIntPtr count) => list(game, ref room, capacity, out count);
    }

    /// <summary>The entries of one answer. While a foreach walks them, the next answer goes on the next page.</summary>
    sealed class Page<T>
    {
        internal T[] Entries = new T[8];
        internal int Edition;
        internal int Loops;
        internal Page<T> Next;
    }

    /// <summary>
    /// A list that foreach walks without garbage. Outside that foreach, the next call of the same method, for any actor
    /// of that game, writes over it and over the arrays in its entries. Reading it after that throws.
    /// </summary>
    public struct Items<T>
    {
        readonly Page<T> page;
        readonly int edition;
        public int Count { get; }

        internal Items(Page<T> page, int count)
        {
            this.page = page;
            edition = page.Edition;
            Count = count;
        }

        public T this[int index]
        {
            get
            {
                if (index >= Count) throw new IndexOutOfRangeException();
                if (edition != page.Edition) throw new InvalidOperationException("a later call has written over this list");
                return page.Entries[index];
            }
        }

        public Enumerator GetEnumerator() => new Enumerator(this);

        public struct Enumerator : IDisposable
        {
            readonly Items<T> items;
            int walked;

            internal Enumerator(Items<T> items)
            {
                this.items = items;
                walked = 0;
                if (items.Count > 0) items.page.Loops++;
            }

            public bool MoveNext() => ++walked <= items.Count;
            public T Current => items[walked - 1];

            public void Dispose()
            {
                if (items.Count > 0) items.page.Loops--;
            }
        }
    }

    public partial struct Vector
    {
        public Vector(double x, double y)
        {
            X = x;
            Y = y;
        }

        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    public partial struct Rect
    {
        public Rect(double left, double bottom, double right, double top)
        {
            Left = left;
            Bottom = bottom;
            Right = right;
            Top = top;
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

        double Number(int index) => BitConverter.Int64BitsToDouble(Marshal.ReadInt64(Points, sizeof(double) * index));
    }

    static class Loan
    {
        internal static T Same<T>(T entry, T old) => entry;

        internal static T[] Copy<TRaw, T>(IntPtr start, int count, Func<TRaw, T, T> convert)
        {
            var copy = new T[count];
            for (int index = 0; index < count; index++)
            {
                copy[index] = convert(Marshal.PtrToStructure<TRaw>(start + index * Marshal.SizeOf<TRaw>()), default(T));
            }
            return copy;
        }
    }

    /// <summary>Writes settings, whose keys and values the library checks.</summary>
    static class Json
    {
        internal static byte[] Of(IDictionary<string, object> settings)
        {
            if (settings == null) return null;
            var members = new List<string>();
            foreach (var pair in settings) members.Add(Quoted(pair.Key) + ":" + Value(pair.Key, pair.Value));
            return Utf8.Of("{" + string.Join(",", members) + "}");
        }

        static string Value(string key, object value)
        {
            if (value is string text) return Quoted(text);
            if (value is bool flag) return flag ? "true" : "false";
            if (value is System.Collections.IList list)
            {
                var entries = new List<string>();
                foreach (object entry in list) entries.Add(Value(key, entry));
                return "[" + string.Join(",", entries) + "]";
            }
            if (value is int || value is long || value is uint || value is ulong) return FormattableString.Invariant($"{value}");
            double number = value is double || value is float ? Convert.ToDouble(value) : double.NaN;
            if (!double.IsNaN(number) && !double.IsInfinity(number)) return FormattableString.Invariant($"{number:G17}");
            throw new ArgumentException($"`{key}` must be a finite number, a bool, a string or an array of those");
        }

        static string Quoted(string text)
        {
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("a string has a zero in it");
            var quoted = new StringBuilder("\"");
            foreach (char letter in text)
            {
                if (letter < ' ' || letter == '"' || letter == '\\') quoted.Append($"\\u{(int)letter:x4}");
                else quoted.Append(letter);
            }
            return quoted.Append('"').ToString();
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

        internal static string From(IntPtr pointer, string old) => Read(pointer);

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

#if NETCOREAPP3_0_OR_GREATER
        // Godot loads an assembly from memory, so .NET doesn't look beside it (godotengine/godot#65866).
        // An assembly can have only one DllImportResolver, so this uses the event, and leaves that to the game.
        static Native()
        {
            var own = typeof(Native).Assembly;
            System.Runtime.Loader.AssemblyLoadContext.GetLoadContext(own).ResolvingUnmanagedDll += (assembly, name) =>
            {
                string file = RuntimeInformation.IsOSPlatform(OSPlatform.Windows) ? Library + ".dll"
                    : RuntimeInformation.IsOSPlatform(OSPlatform.OSX) ? "lib" + Library + ".dylib" : "lib" + Library + ".so";
                string path = System.IO.Path.Combine(AppContext.BaseDirectory, file);
                return name == Library && System.IO.File.Exists(path) ? NativeLibrary.Load(path) : IntPtr.Zero;
            };
        }
#endif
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
    public enum RouteStatus
    {
        Found = 0,
        Tight = 1,
        Exhausted = 2,
        Budget = 3,
    }
    public enum SurveyStatus
    {
        Sound = 0,
        Unbeatable = 1,
        Traps = 2,
        Budget = 3,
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
        public Button Buttons;
    }
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawReport
    {
        public Input Input;
        public Vector DiedAt;
        public Vector Destination;
        IntPtr destinationZone;
        public string DestinationZone => Utf8.Read(destinationZone);
        IntPtr name;
        public string Name => Utf8.Read(name);
        IntPtr goal;
        public string Goal => Utf8.Read(goal);
        IntPtr ignoredPress;
        public string IgnoredPress => Utf8.Read(ignoredPress);
        public uint Ground;
        byte hasGround;
        public bool HasGround => hasGround != 0;
        byte died;
        public bool Died => died != 0;
        byte isBot;
        public bool IsBot => isBot != 0;
        byte hasDestination;
        public bool HasDestination => hasDestination != 0;
    }
    public struct Report
    {
        public Input Input;
        public Vector DiedAt;
        public Vector Destination;
        public string DestinationZone;
        public string Name;
        public string Goal;
        public string IgnoredPress;
        public uint Ground;
        public bool HasGround;
        public bool Died;
        public bool IsBot;
        public bool HasDestination;
        internal static Report From(RawReport raw, Report old) => new Report
        {
            Input = raw.Input,
            DiedAt = raw.DiedAt,
            Destination = raw.Destination,
            DestinationZone = raw.DestinationZone,
            Name = raw.Name,
            Goal = raw.Goal,
            IgnoredPress = raw.IgnoredPress,
            Ground = raw.Ground,
            HasGround = raw.HasGround,
            Died = raw.Died,
            IsBot = raw.IsBot,
            HasDestination = raw.HasDestination,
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
    partial struct RawLine
    {
        public IntPtr Points;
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
    public partial struct Color
    {
        public byte Red;
        public byte Green;
        public byte Blue;
        public byte Alpha;
    }
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Tile
    {
        public Vector Corner;
        public Vector Right;
        public Vector Down;
        public uint Image;
        public uint Left;
        public uint Top;
        public uint Width;
        public uint Height;
        public Color Tint;
    }
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawImage
    {
        public IntPtr Pixels;
        public uint Width;
        public uint Height;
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
        public Color Background;
        byte hasBackground;
        public bool HasBackground => hasBackground != 0;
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
        public Color Background;
        public bool HasBackground;
        internal static Info From(RawInfo raw, Info old) => new Info
        {
            TickCount = raw.TickCount,
            Tile = raw.Tile,
            Bounds = raw.Bounds,
            Spawn = raw.Spawn,
            LevelName = raw.LevelName,
            IntendedCharacter = raw.IntendedCharacter,
            TickRate = raw.TickRate,
            Background = raw.Background,
            HasBackground = raw.HasBackground,
        };
    }
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawMovingThing
    {
        public Vector Position;
        public Vector Velocity;
        IntPtr character;
        public string Character => Utf8.Read(character);
        public uint Id;
        public int Facing;
        byte grounded;
        public bool Grounded => grounded != 0;
        byte appeared;
        public bool Appeared => appeared != 0;
        byte hasSprite;
        public bool HasSprite => hasSprite != 0;
    }
    public struct MovingThing
    {
        public Vector Position;
        public Vector Velocity;
        public string Character;
        public uint Id;
        public int Facing;
        public bool Grounded;
        public bool Appeared;
        public bool HasSprite;
        internal static MovingThing From(RawMovingThing raw, MovingThing old) => new MovingThing
        {
            Position = raw.Position,
            Velocity = raw.Velocity,
            Character = raw.Character,
            Id = raw.Id,
            Facing = raw.Facing,
            Grounded = raw.Grounded,
            Appeared = raw.Appeared,
            HasSprite = raw.HasSprite,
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
        byte hasArt;
        public bool HasArt => hasArt != 0;
        byte hasCharacter;
        public bool HasCharacter => hasCharacter != 0;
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
        public bool HasArt;
        public bool HasCharacter;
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
            HasArt = raw.HasArt,
            HasCharacter = raw.HasCharacter,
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
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Progress
    {
        public ulong SimulatedTicks;
        public double Distance;
        public double Explored;
        byte done;
        public bool Done => done != 0;
    }
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Press
    {
        public Vector Position;
        public ulong Tick;
        public ulong Window;
        public Button Button;
    }
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawRoute
    {
        public IntPtr Inputs;
        UIntPtr inputCount;
        public int InputCount => (int)inputCount;
        public IntPtr Jumps;
        UIntPtr jumpCount;
        public int JumpCount => (int)jumpCount;
        public IntPtr Presses;
        UIntPtr pressCount;
        public int PressCount => (int)pressCount;
        public RawLine Reached;
        public Vector Closest;
        public double Distance;
        public ulong SimulatedTicks;
        IntPtr summary;
        public string Summary => Utf8.Read(summary);
        public uint Deaths;
        public RouteStatus Status;
    }
    public struct Route
    {
        public Input[] Inputs;
        public Press[] Jumps;
        public Press[] Presses;
        public Vector[] Reached;
        public Vector Closest;
        public double Distance;
        public ulong SimulatedTicks;
        public string Summary;
        public uint Deaths;
        public RouteStatus Status;
        internal static Route From(RawRoute raw, Route old) => new Route
        {
            Inputs = Loan.Copy<Input, Input>(raw.Inputs, raw.InputCount, Loan.Same),
            Jumps = Loan.Copy<Press, Press>(raw.Jumps, raw.JumpCount, Loan.Same),
            Presses = Loan.Copy<Press, Press>(raw.Presses, raw.PressCount, Loan.Same),
            Reached = RawLine.Copy(raw.Reached, old.Reached),
            Closest = raw.Closest,
            Distance = raw.Distance,
            SimulatedTicks = raw.SimulatedTicks,
            Summary = raw.Summary,
            Deaths = raw.Deaths,
            Status = raw.Status,
        };
    }
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawStretch
    {
        public RawLine Points;
        byte reached;
        public bool Reached => reached != 0;
        byte isCeiling;
        public bool IsCeiling => isCeiling != 0;
    }
    public struct Stretch
    {
        public Vector[] Points;
        public bool Reached;
        public bool IsCeiling;
        internal static Stretch From(RawStretch raw, Stretch old) => new Stretch
        {
            Points = RawLine.Copy(raw.Points, old.Points),
            Reached = raw.Reached,
            IsCeiling = raw.IsCeiling,
        };
    }
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawFinding
    {
        IntPtr name;
        public string Name => Utf8.Read(name);
        byte yes;
        public bool Yes => yes != 0;
    }
    public struct Finding
    {
        public string Name;
        public bool Yes;
        internal static Finding From(RawFinding raw, Finding old) => new Finding
        {
            Name = raw.Name,
            Yes = raw.Yes,
        };
    }
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawTrap
    {
        public Vector Position;
        public IntPtr Inputs;
        UIntPtr inputCount;
        public int InputCount => (int)inputCount;
        public IntPtr Switched;
        UIntPtr switchedCount;
        public int SwitchedCount => (int)switchedCount;
        public IntPtr Ground;
        UIntPtr groundCount;
        public int GroundCount => (int)groundCount;
    }
    public struct Trap
    {
        public Vector Position;
        public Input[] Inputs;
        public string[] Switched;
        public Stretch[] Ground;
        internal static Trap From(RawTrap raw, Trap old) => new Trap
        {
            Position = raw.Position,
            Inputs = Loan.Copy<Input, Input>(raw.Inputs, raw.InputCount, Loan.Same),
            Switched = Loan.Copy<IntPtr, string>(raw.Switched, raw.SwitchedCount, Utf8.From),
            Ground = Loan.Copy<RawStretch, Stretch>(raw.Ground, raw.GroundCount, Stretch.From),
        };
    }
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawSurvey
    {
        public IntPtr Surfaces;
        UIntPtr surfaceCount;
        public int SurfaceCount => (int)surfaceCount;
        public IntPtr Zones;
        UIntPtr zoneCount;
        public int ZoneCount => (int)zoneCount;
        public IntPtr Traps;
        UIntPtr trapCount;
        public int TrapCount => (int)trapCount;
        public IntPtr Gates;
        UIntPtr gateCount;
        public int GateCount => (int)gateCount;
        public ulong SimulatedTicks;
        IntPtr summary;
        public string Summary => Utf8.Read(summary);
        public SurveyStatus Status;
    }
    public struct Survey
    {
        public Stretch[] Surfaces;
        public Finding[] Zones;
        public Trap[] Traps;
        public Finding[] Gates;
        public ulong SimulatedTicks;
        public string Summary;
        public SurveyStatus Status;
        internal static Survey From(RawSurvey raw, Survey old) => new Survey
        {
            Surfaces = Loan.Copy<RawStretch, Stretch>(raw.Surfaces, raw.SurfaceCount, Stretch.From),
            Zones = Loan.Copy<RawFinding, Finding>(raw.Zones, raw.ZoneCount, Finding.From),
            Traps = Loan.Copy<RawTrap, Trap>(raw.Traps, raw.TrapCount, Trap.From),
            Gates = Loan.Copy<RawFinding, Finding>(raw.Gates, raw.GateCount, Finding.From),
            SimulatedTicks = raw.SimulatedTicks,
            Summary = raw.Summary,
            Status = raw.Status,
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
        internal static extern Status pronk_actor_events(IntPtr game, ulong actor, ref RawEvent events, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_zones_entered(IntPtr game, ulong actor, ref IntPtr names, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_zones_left(IntPtr game, ulong actor, ref IntPtr names, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_script_values(IntPtr game, ulong actor, ref RawValue values, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_send_to_zone(IntPtr game, ulong actor, byte[] zone);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_send_to_point(IntPtr game, ulong actor, double x, double y);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_clear_destination(IntPtr game, ulong actor);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_activity(IntPtr game, ulong actor, out Activity activity);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_path(IntPtr game, ulong actor, ref Vector points, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_build_surface_graph(IntPtr game, ulong actor, [MarshalAs(UnmanagedType.U1)] out bool complete);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_surface_graph(IntPtr game, ulong actor, ref RawLine lines, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_tiles(IntPtr game, Rect[] view, ref Tile tiles, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_image(IntPtr game, uint number, out RawImage image);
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
        internal static extern Status pronk_actor_set_overrides(IntPtr game, ulong actor, byte[] overrides);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_set_assists(IntPtr game, ulong actor, [MarshalAs(UnmanagedType.U1)] bool on);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_switch(IntPtr game, byte[] name, [MarshalAs(UnmanagedType.U1)] bool on);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_switch_thing(IntPtr game, uint thing, [MarshalAs(UnmanagedType.U1)] bool on);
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
        internal static extern Status pronk_game_script_errors(IntPtr game, ref IntPtr messages, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_warnings(IntPtr game, ref IntPtr messages, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_level_open(double tile, double spawn_x, double spawn_y, out IntPtr level);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_level_add_rect(IntPtr level, uint kind, byte[] name, double x, double y, double width, double height);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_level_add_polygon(IntPtr level, uint kind, byte[] name, Vector[] points, double[] radii, UIntPtr count);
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
        internal static extern Status pronk_level_set_props(IntPtr level, byte[] props);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_level_close(IntPtr level);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_moving_things(IntPtr game, ref RawMovingThing things, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_thing_pose(IntPtr game, uint thing, out RawPose pose);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_thing_sprite(IntPtr game, uint thing, out RawImage sprite);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_thing_drawings(IntPtr game, uint thing, ref RawDrawing drawings, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_thing_events(IntPtr game, uint thing, ref RawEvent events, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_pose(IntPtr game, ulong actor, out RawPose pose);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_sprite(IntPtr game, ulong actor, out RawImage sprite);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_drawings(IntPtr game, ulong actor, ref RawDrawing drawings, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_project_open(byte[] folder, out IntPtr project);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_project_set_file(IntPtr project, byte[] path, byte[] contents, UIntPtr length);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_project_close(IntPtr project);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_add(IntPtr game, byte[] character, Vector[] spawn, Vector[] velocity, out ulong actor);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_add_bot(IntPtr game, byte[] bot, Vector[] spawn, out ulong actor);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_add_level_bots(IntPtr game);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_actors(IntPtr game, ref ulong actors, UIntPtr capacity, out UIntPtr count);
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
        internal static extern Status pronk_game_things(IntPtr game, Rect[] area, ref RawThing things, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_props(IntPtr game, uint thing, ref RawValue props, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_signs(IntPtr game, ref RawLabel signs, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_waypoints(IntPtr game, ref RawLabel waypoints, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_waypoint_links(IntPtr game, ref RawLine links, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_start_route_search(IntPtr game, ulong actor, byte[] question, IntPtr earlier, out IntPtr search);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_start_survey(IntPtr game, ulong actor, byte[] question, out IntPtr search);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_search_work(IntPtr search, ulong ticks, out Progress progress);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_search_route(IntPtr search, out RawRoute route);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_search_survey(IntPtr search, out RawSurvey survey);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_search_close(IntPtr search);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr pronk_error_message();
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr pronk_error_file();
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern UIntPtr pronk_error_line();
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_actor_hold(IntPtr game, ulong actor, double x, double y, uint buttons);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_tick(IntPtr game);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pronk_game_hold_and_tick(IntPtr game, ref ulong actors, ref Input inputs, UIntPtr input_count, ref State states, UIntPtr count);
    }
    // End of the generated part.
}
