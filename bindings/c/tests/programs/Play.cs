// As play.c.

using System;
using System.Diagnostics;
using System.Linq;
using Pronk;

static class Play
{
    static void Main(string[] arguments)
    {
        bool onlyTicks = arguments[0] == "tick";
        int[] numbers = arguments.Skip(1).Select(int.Parse).ToArray();
        var game = new Game(new Project("."), "stage.yaml", 60);
        Actor hero = game.Add("actor.yaml");

        double sum = 0;
        TimeSpan start = Process.GetCurrentProcess().TotalProcessorTime;
        for (int lap = 0; lap < numbers[0]; lap++)
        {
            for (int run = 1; run < numbers.Length; run += 3)
            {
                int stride = onlyTicks ? numbers[run] : 1;
                for (int done = 0; done < numbers[run]; done += stride)
                {
                    hero.Hold(numbers[run + 1], 0, (Button)numbers[run + 2]);
                    for (int tick = 0; tick < stride; tick++) game.Tick();
                    sum += hero.Position.X;
                }
            }
        }
        double seconds = (Process.GetCurrentProcess().TotalProcessorTime - start).TotalSeconds;
        Console.WriteLine(FormattableString.Invariant($"{hero.Hash:x16} {sum:G17} {seconds}"));
    }
}
