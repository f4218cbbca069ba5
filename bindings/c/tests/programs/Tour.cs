// Calls Pronk.cs as tour.lua does pronk.lua, and counts its garbage.

using System;
using Pronk;

static class Tour
{
    static void Require(bool holds, string what)
    {
        if (!holds) throw new Exception(what);
    }

    static PronkException Refused(Action action)
    {
        try { action(); }
        catch (PronkException error) { return error; }
        throw new Exception("it was not refused");
    }

    static Thing Find(Game game, string name)
    {
        foreach (Thing thing in game.Things())
        {
            if (thing.Name == name) return thing;
        }
        throw new Exception(name);
    }

    /// <summary>All that a game does in a frame. The answer is how many jumps it saw.</summary>
    static int Frames(Game game, Actor hero, int count)
    {
        int jumps = 0;
        for (int tick = 0; tick < count; tick++)
        {
            hero.Hold(0, 0, tick % 60 < 30 ? Button.Jump : 0);
            game.Move("lift", 0, tick % 2);
            game.Reload();
            game.Tick();
            foreach (Event happened in hero.Events()) jumps += happened.Name == "jump" ? 1 : 0;
            foreach (Actor actor in game.Actors()) Require(actor.Pose.Clip != null && actor.State.Up == 1, "an actor");
            Require(game.Things().Count == 4 && hero.Drawings().Count == 1 && hero.ZonesEntered().Count == 0, "lists");
        }
        return jumps;
    }

    static void Main()
    {
        var floor = new[] { new Vector(-500, 0), new Vector(500, 0), new Vector(500, -16), new Vector(-500, -16) };
        Level level = new Level(16, new Vector(0, 0))
            .AddPolygon(ThingKind.Solid, floor)
            .AddRect(ThingKind.Solid, 100, 0, 16, 200, "door").Switch(true).Color(255, 0, 0).Prop("a", 2).Prop("c", "é")
            .AddRect(ThingKind.Solid, -300, 100, 40, 8, "lift").Driven()
            .AddRect(ThingKind.Goal, 200, 0, 16, 32, "exit");
        var game = new Game(new Project("."), level);
        Actor hero = game.Add("walker.yaml");

        Frames(game, hero, 120);
        long allocated = GC.GetAllocatedBytesForCurrentThread();
        int jumps = Frames(game, hero, 600);
        Require(GC.GetAllocatedBytesForCurrentThread() == allocated, "frames make garbage");
        Require(jumps == 10, "a jump a second");

        Frames(game, hero, 24);
        Require(Math.Abs(hero.State.Position.Y - 48) < 1e-6 && !hero.State.Grounded, "the top of the jump");
        byte[] saved = game.Save();
        Snapshot snapshot = game.Snapshot();
        ulong hash = hero.Hash;
        game.Switch("door", false);
        Thing door = Find(game, "door");
        Require(!door.On && door.Color.Red == 255 && door.Outline.Length == 4 && door.Outline[0].X >= 100, "the door");
        Require(game.Props(door)[0].Number == 2 && game.Props(door)[1].Text == "é", "props");
        Route route = hero.FindRoute("exit");
        Require(route.Status == RouteStatus.Found, route.Summary);
        foreach (Input input in route.Inputs)
        {
            hero.Hold(input.Stick.X, input.Stick.Y, (Button)input.Buttons);
            game.Tick();
        }
        Require(hero.Report.Goal == "exit", "the route arrives");
        game.Restore(snapshot);
        Require(hero.Hash == hash && hero.Place(-20, 0), "restoring");
        game.Load(saved);
        Require(hero.Hash == hash && game.Info.TickCount == 744, "loading");
        Require(hero.Sprite(out int width, out int height).Length == 4 * width * height && width > 0, "the sprite");
        for (int added = 0; added < 40; added++) game.Add("walker.yaml", new Vector(-20, 0));
        Require(game.Actors().Count == 41 && game.Actors()[40].State.Position.X == -20, "a long list");

        hero.Send("fail");
        PronkException failure = Refused(game.Tick);
        Require(failure.Status == Status.Script && failure.File == "painter.lua" && failure.Line == 4, failure.Message);
        Require(Refused(() => game.Load(new byte[3])).Status == Status.Save, "a damaged save");
        Require(Refused(() => hero.Push(double.NaN, 0)).Status == Status.Argument, "NaN");
        Pose pose = hero.Pose;
        game.Dispose();
        Require(Refused(game.Tick).Message.Contains("closed") && pose.Clip.Length > 0, "a closed game");
    }
}
