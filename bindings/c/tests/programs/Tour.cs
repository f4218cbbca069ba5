// Calls Pronk.cs as tour.lua does pronk.lua, and counts its garbage.

using System;
using System.Collections.Generic;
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

    /// <summary>Inputs wait for the tick's call, and states come back with it. No other call may be able to tell.</summary>
    static void HoldsActAtOnce()
    {
        var game = new Game(new Project("."), "stage.yaml");
        var crowd = new List<Actor>();
        for (int added = 0; added < 10; added++) crowd.Add(game.Add("walker.yaml"));
        foreach (Actor actor in crowd) actor.Hold(0, 0);
        game.Tick();
        foreach (Actor actor in crowd) actor.Hold(0, 0, Button.Jump);
        game.Load(game.Save());
        for (int tick = 0; tick < 24; tick++) game.Tick();
        foreach (Actor actor in crowd) Require(Math.Abs(actor.State.Position.Y - 48) < 1e-6, "a save has what is held");

        Actor hero = crowd[0];
        hero.Hold(0, 0);
        hero.Hold(-1, 0);
        game.Tick();
        Require(hero.Position.X < 0 && hero.Place(-50, 20) && hero.Position.X == -50, "a state after a teleport");
        hero.Hold(0, 0);
        Refused(() => hero.Hold(double.NaN, 0));
        Refused(() => hero.Hold(0, 0, (Button)32));
        game.Tick();
        hero.Remove();
        Refused(() => hero.Hold(0, 0));
        Refused(() => hero.State.ToString());
        Refused(() => game.AddBot("chaser").Hold(0, 0));
        crowd[1].Hold(0, 0);
        game.Dispose();
        Refused(() => crowd[1].Hold(0, 0));
    }

    static void Searches()
    {
        var game = new Game(new Project("."), "pit.yaml");
        Actor hero = game.Add("walker.yaml");
        Search search = hero.StartRouteSearch(new Question { Avoid = new[] { "brink" } });
        while (!search.Work(5000).Done) game.Tick();
        Route route = search.Route();
        Require(route.Jumps[0].Window > 0 && route.Presses[0].Button == Button.Jump, route.Summary);
        Search mended = hero.StartRouteSearch(new Question { Budget = 1 }, search);
        Require(mended.Work(ulong.MaxValue).Done && mended.Route().Status == RouteStatus.Found, "an earlier route needs no budget");

        Survey survey = hero.Survey(new Question { Gates = true });
        Require(survey.Status == SurveyStatus.Traps && survey.Traps[0].Ground[0].Points[0].Y == -200, survey.Summary);
        string[] switched = survey.Traps[0].Switched;
        Require(switched.Length == 0 && hero.Report.HasGround, "nothing is switched in the pit");
        Require(survey.Gates[0].Name == "painter" && !survey.Gates[0].Yes, "gates");
        hero.SetOverrides(new Dictionary<string, object> { ["jump.height"] = "14 tiles" });
        Require(hero.Survey().Status == SurveyStatus.Sound, "a higher jump gets out of the pit");
    }

    static void ArtAndLists()
    {
        var game = new Game(new Project("."), "map.yaml");
        var view = new Rect(-99, -99, 99, 99);
        Items<Tile> tiles = game.Tiles(view);
        Require(tiles.Count == 2 && tiles[1].Corner.X == 32 && tiles[1].Right.X == -1, "tiles");
        Require(game.Image(tiles[0].Image, out int width, out _)[2] == 30 && width == 16, "an image");
        Require(game.Things()[0].HasArt && game.Info.Background.Red == 255, "what the art shows");

        double sum = 0;
        foreach (Tile tile in tiles) sum += tile.Corner.X + game.Tiles(new Rect(1, -30, 2, -29))[0].Corner.X;
        Require(sum == 32, "a list within a loop over the same list");
        game.Tiles(view);
        try { sum = tiles[0].Corner.X; }
        catch (InvalidOperationException) { return; }
        throw new Exception("a list that was written over was read");
    }

    static void MovingThings()
    {
        var game = new Game(new Project("."), "yard.yaml");
        game.Add("solid.yaml");
        Actor over = game.Add("solid.yaml", new Vector(0, 40));
        for (int tick = 0; tick < 60; tick++) game.Tick();
        Require(over.State.Grounded && Math.Abs(over.Position.Y - 16) < 0.01, "one player stands on another");
        Require(game.MovingThings().Count == 3 && Find(game, "shot").HasCharacter, "the shot is off");
        foreach (MovingThing thing in game.MovingThings())
        {
            Require(thing.Grounded && game.ThingEvents(thing).Count == 0, "all have landed");
            Require(game.ThingDrawings(thing).Count == (thing.HasSprite ? 0 : 1), "only the plain one has an on_draw");
            if (thing.Character != "crate") continue;
            Require(thing.Position.X == 116 && game.ThingPose(thing).Up.Y == 2, "the crate is twice its sheet's size");
            Require(game.ThingSprite(thing, out _, out _).Length == 4 * 16 * 16, "the crate's sheet");
        }
    }

    static void Main()
    {
        MovingThings();
        HoldsActAtOnce();
        Searches();
        ArtAndLists();
        var floor = new[] { new Vector(-500, 0), new Vector(500, 0), new Vector(500, -16), new Vector(-500, -16) };
        Level level = new Level(16, new Vector(0, 0))
            .AddPolygon(ThingKind.Solid, floor)
            .AddRect(ThingKind.Solid, 100, 0, 16, 200, "door").Switch(true).Color(255, 0, 0).Prop("a", 2).Prop("c", "é\"\n")
            .Prop("d", new[] { 0.1, 7 })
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
        game.Switch(Find(game, "door"), false);
        Thing door = Find(game, "door");
        Require(!door.On && door.Color.Red == 255 && door.Outline.Length == 4 && door.Outline[0].X >= 100, "the door");
        Require(game.Props(door)[0].Number == 2 && game.Props(door)[1].Text == "é\"\n", "props");
        Require(game.Props(door)[2].Number == 0.1 && game.Props(door)[3].InList, "a list prop");
        Route route = hero.FindRoute(new Question { Goal = "exit" });
        Require(route.Status == RouteStatus.Found, route.Summary);
        foreach (Input input in route.Inputs)
        {
            hero.Hold(input);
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
