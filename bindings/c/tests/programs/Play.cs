// As play.c.

using System;
using System.Diagnostics;
using Pronk;

static class Play
{
    static void Main(string[] arguments)
    {
        int[] numbers = Array.ConvertAll(arguments, int.Parse);
        var game = new Game(new Project("."), "stage.yaml", 60);
        Actor hero = game.Add("actor.yaml");

        double sum = 0;
        TimeSpan start = Process.GetCurrentProcess().TotalProcessorTime;
        for (int lap = 0; lap < numbers[0]; lap++)
        {
            for (int run = 1; run < numbers.Length; run += 3)
            {
                for (int tick = 0; tick < numbers[run]; tick++)
                {
                    hero.Hold(numbers[run + 1], 0, (Button)numbers[run + 2]);
                    game.Tick();
                    sum += hero.State.Position.X;
                }
            }
        }
        double seconds = (Process.GetCurrentProcess().TotalProcessorTime - start).TotalSeconds;
        Console.WriteLine(FormattableString.Invariant($"{hero.Hash:x16} {sum:G17} {seconds}"));
    }
}
