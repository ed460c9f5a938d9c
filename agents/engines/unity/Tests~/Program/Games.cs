using System;
using System.Diagnostics;
using System.Linq;

namespace Breachwork.Tests
{
    /// <summary>The games of agents/engines/game, through the package.</summary>
    internal static class Games
    {
        internal static ulong Siege()
        {
            Horde horde = Horde.Create(32, 16);
            StructureId[] wall = BuildBase(horde);
            (UnitId[] grunts, UnitId[] archers, UnitId[] guards) = Muster(horde);
            Strike[] strikes = null;
            for (int tick = 0; tick < 320; tick++)
            {
                switch (tick)
                {
                    case 10:
                        horde.CommandGroup(guards, new Vec2(23.5f, 4.5f));
                        break;
                    case 20:
                        Structure barricade = Structure.Default;
                        barricade.Health = 80;
                        horde.AddStructure(barricade, new[] { new Cell(14, 7), new Cell(14, 8) });
                        break;
                    case 30:
                        horde.SetRock(new Cell(8, 5), false);
                        break;
                    case 40:
                        horde.Command(grunts[0], Order.Attack(wall[15]));
                        break;
                    case 50:
                        horde.Despawn(archers[0]);
                        break;
                    case 60:
                        horde.RemoveStructure(wall[12]);
                        break;
                    case 150:
                        UnitTask march = UnitTask.AttackMove(new Vec2(12.5f, 12.5f));
                        horde.Order(archers.AsSpan(1), new Command { Task = march, Formation = Formation.Wedge, Facing = new Vec2(0, 1) });
                        break;
                    case 160:
                        byte[] save = horde.Save();
                        horde.Dispose();
                        horde = Horde.Load(save);
                        break;
                }
                horde.Step(0.0625f);
                horde.ApplyStrikes(horde.GetStrikes(ref strikes));
            }
            using (horde)
            {
                return horde.GetStateHash();
            }
        }

        internal static (ulong Hash, double Seconds) Overhead()
        {
            const int Units = 10000;
            using Horde horde = Horde.Create(160, 100);
            horde.AddCore(new[] { new Cell(150, 50) }, Horde.Defenders);
            for (int y = 0; y < 100; y++)
            {
                horde.AddWall(new Cell(112, y), 1000);
            }
            ProfileId grunt = horde.AddProfile(Profile.Default);
            for (int n = 0; n < Units; n++)
            {
                horde.Spawn(grunt, new Vec2(0.5f + (n / 100), 0.5f + (n % 100)));
            }
            Vec2[] positions = null;
            var watch = new Stopwatch();
            for (int frame = 0; frame < 32 + 480; frame++)
            {
                if (frame == 32)
                {
                    watch.Start();
                }
                horde.Step(1f / 64);
                Expect.Equal(horde.GetPositions(ref positions).Length, Units);
            }
            watch.Stop();
            return (horde.GetStateHash(), watch.Elapsed.TotalSeconds);
        }

        private static StructureId[] BuildBase(Horde horde)
        {
            for (int y = 0; y < 6; y++)
            {
                horde.SetRock(new Cell(8, y), true);
            }
            for (int y = 8; y < 11; y++)
            {
                horde.SetTerrain(new Cell(10, y), 2);
            }
            horde.SetHealth(horde.AddCore(new[] { new Cell(28, 7), new Cell(28, 8) }, Horde.Defenders), 8000);
            StructureId[] wall = Enumerable.Range(0, 16).Select(y => horde.AddWall(new Cell(20, y), 60 + (10 * (y % 4)))).ToArray();
            Link ladder = Link.Default;
            (ladder.From, ladder.To, ladder.Seconds, ladder.Interval) = (new Cell(19, 6), new Cell(21, 6), 0.5f, 0.25f);
            horde.AddLink(ladder);
            return wall;
        }

        private static (UnitId[], UnitId[], UnitId[]) Muster(Horde horde)
        {
            Profile shooting = Profile.Default, defending = Profile.Default;
            UnitBehaviour slow = UnitBehaviour.Default, tough = UnitBehaviour.Default;
            (shooting.Speed, shooting.Range, shooting.Dps, slow.AttackInterval) = (2.5f, 4, 6, 0.5f);
            (defending.Faction, defending.Dps, tough.Health) = (Horde.Defenders, 20, 150);
            ProfileId grunt = horde.AddProfile(Profile.Default);
            ProfileId archer = horde.AddProfile(shooting, slow);
            ProfileId guard = horde.AddProfile(defending, tough);
            return (
                Enumerable.Range(0, 40).Select(n => horde.Spawn(grunt, new Vec2(2.5f + (n / 10), 3.5f + (n % 10)))).ToArray(),
                Enumerable.Range(0, 8).Select(n => horde.Spawn(archer, new Vec2(0.5f, 4.5f + n))).ToArray(),
                Enumerable.Range(0, 4).Select(n => horde.Spawn(guard, new Vec2(25.5f, 10.5f + n))).ToArray());
        }
    }
}
