using System;
using System.Linq;

namespace Breachwork.Tests
{
    /// <summary>Each way of crossing the boundary. The C++ tests go through every call.</summary>
    internal static class Calls
    {
        public static void FlagsEnumsAndArraysKeepTheirPlaces()
        {
            Config config = Config.Default;
            (config.Movement, config.Crews, config.NearestFirst, config.StuckProgressShare) = (Movement.Host, false, true, 0.125f);
            using Horde horde = Horde.Create(4, 4, config);
            config = horde.GetConfig();
            Expect.Equal((config.Movement, config.NearestFirst, config.Crews, config.IdleHands), (Movement.Host, true, false, true));
            Expect.Equal((config.StuckProgressShare, config.RefreshSeconds), (0.125f, 1f));

            Profile bomber = Profile.Default;
            (bomber.Flying, bomber.Fire, bomber.Caution) = (true, Fire.Indirect, 2);
            bomber.Damage[15] = 3;
            bomber.RaidRanks[31] = 2;
            bomber = horde.GetProfile(horde.AddProfile(bomber));
            Expect.Equal((bomber.Flying, bomber.Fire, bomber.Caution), (true, Fire.Indirect, 2f));
            Expect.Equal((bomber.Damage[14], bomber.Damage[15]), (1f, 3f));
            Expect.Equal((bomber.RaidRanks[30], bomber.RaidRanks[31]), ((byte)0, (byte)2));
            Expect.Throws<ArgumentOutOfRangeException>(() => bomber.Damage[16] = 1);
        }

        public static void TextGoesInAsCharactersAndFlagsAsArguments()
        {
            using var yard = new Yard();
            Expect.Equal((yard.Horde.GetMap().Width, yard.Horde.GetMap().Height), (10u, 3u));
            yard.Horde.SetRock(new UnityEngine.Vector2Int(4, 0), false);
            Expect.Equal((yard.Horde.GetSquare(new Cell(4, 0)).IsRock, yard.Horde.GetSquare(new Cell(4, 2)).IsRock), (false, true));
            Expect.Equal((yard.Horde.Exists(yard.Wall), yard.Horde.Exists(default)), (true, false));
        }

        public static void AGruntBreaksInAndTargetsSayWhatTheyAre()
        {
            using var yard = new Yard();
            HordeEvent breach = yard.Until(EventKind.BreachBegun);
            Expect.True(breach.Target.IsStructure(out StructureId wall) && wall == yard.Wall && breach.Unit == yard.Unit);
            Expect.True(!breach.Target.IsUnit(out _) && ((Target)yard.Unit).IsUnit(out _));
            Expect.True(((Target)yard.Horde.AddQuarry(new Vec2(0, 0), 1, Horde.Attackers)).IsQuarry(out _));
            Expect.Equal((yard.Unit.Index, yard.Wall.Index), (0, 1));
            Expect.Equal(yard.Until(EventKind.Arrived).Target, yard.Core);
        }

        public static void AStrikeOfTheGamesOwnIsApplied()
        {
            using var yard = new Yard();
            yard.Horde.ApplyStrikes(new[] { new Strike { Target = yard.Unit, Damage = 30 }, new Strike { Target = yard.Wall, Damage = 1 } });
            Expect.Equal((yard.Horde.GetHealth(yard.Unit), yard.Horde.GetHealth(yard.Wall)), (70f, 99f));
        }

        public static void OrdersComeBackAsTheyWereGiven()
        {
            using var yard = new Yard();
            foreach (Order order in new[] { Order.Hold, Order.Move(new Vec2(2, 1)), Order.Attack(yard.Wall), Order.AttackMove(yard.Core) })
            {
                yard.Horde.Command(yard.Unit, order);
                Expect.Equal(yard.Horde.GetMind(yard.Unit).Order, order);
            }
        }

        public static void TasksComeBackAsTheyWereQueued()
        {
            using var yard = new Yard();
            UnitId friend = yard.Horde.SpawnWaiting(yard.Grunt, new Vec2(2.5f, 0.5f));
            var there = new Vec2(2, 1);
            UnitTask[] tasks =
            {
                UnitTask.AttackMove(there), UnitTask.Patrol(there), UnitTask.GuardPlace(there), UnitTask.Attack(yard.Wall), UnitTask.Follow(friend),
                UnitTask.Guard(friend), UnitTask.Hold, UnitTask.Wander(2), UnitTask.Wait, UnitTask.Release,
            };
            ulong first = yard.Horde.Order(new[] { yard.Unit }, UnitTask.Move(there));
            foreach (UnitTask task in tasks)
            {
                yard.Horde.Order(new[] { yard.Unit }, new Command { Task = task, IsQueued = true });
            }
            Expect.True(yard.Horde.GetQueuedTasks(yard.Unit).SequenceEqual(tasks));
            HordeEvent ended = yard.Until(EventKind.TaskEnded);
            Expect.Equal((ended.Command, ended.Task, ended.Ending), (first, UnitTask.Move(there), Ending.Done));
        }

        public static void QueriesFindWhoIsWhere()
        {
            using var yard = new Yard();
            Vec2 start = new Vec2(0, 1.5f), end = new Vec2(9, 1.5f);
            Expect.Equal(yard.Horde.GetUnitsInCircle(start, 1, Filter.Default).Single(), yard.Unit);
            Expect.Equal(yard.Horde.GetNearestUnit(end, 20), yard.Unit);
            Filter others = Filter.Default;
            others.Excepted = yard.Unit;
            Hit hit = yard.Horde.CastRay(start, end, others);
            Expect.Equal((hit.IsHit, hit.Target, hit.Distance), (true, (Target)yard.Wall, 4f));
        }

        public static void GoalsComeApartAsTheyWereMade()
        {
            using var yard = new Yard();
            var cell = new Cell(3, 2);
            Expect.Equal(Horde.AimOfGoal(Goal.Place(cell)), new Aim { Kind = GoalKind.Place, Cell = cell });
            Expect.Equal(Horde.AimOfGoal(Goal.InReachOf(cell)), new Aim { Kind = GoalKind.InReachOf, Cell = cell });
            Expect.Equal(Horde.AimOfGoal(Goal.Structure(yard.Wall)), new Aim { Kind = GoalKind.Structure, Target = yard.Wall });
        }

        public static void QuestionsAreAnswered()
        {
            using var yard = new Yard();
            using Answer answer = Answer.Create();
            yard.Horde.Step(0.01f);
            Expect.Equal(yard.Horde.Why(yard.Unit, answer).Motive, Motive.Plan);
            Expect.True(answer.GetText().Length > 10 && !answer.GetText().Contains('\0'));
            Expect.Equal(answer.GetLegs(0).Single(it => it.Action == ActionKind.Break).Structure, yard.Wall);
            Question question = Question.Default;
            (question.Profile, question.From) = (yard.Grunt, new Cell(0, 1));
            Preview preview = yard.Horde.Preview(question, Structure.Default, new[] { new Cell(5, 1) }, answer);
            Expect.True(preview.EtaAfter > preview.EtaBefore + 9);
        }

        public static void ASaveHoldsTheGamesOwnBytes()
        {
            using var yard = new Yard();
            using Horde loaded = Horde.Load(yard.Horde.Save(new byte[] { 4, 2 }));
            Expect.True(loaded.IsExact() && loaded.GetHostBytes().SequenceEqual(new byte[] { 4, 2 }));
            Expect.Equal(loaded.GetStateHash(), yard.Horde.GetStateHash());
        }

        public static void ABufferIsReplacedOnlyWhenItIsTooShort()
        {
            using var yard = new Yard();
            Vec2[] buffer = Array.Empty<Vec2>();
            Expect.Equal(yard.Horde.GetPositions(ref buffer)[0], new Vec2(0.5f, 1.5f));
            Vec2[] first = buffer;
            yard.Horde.Despawn(yard.Unit);
            Expect.True(yard.Horde.GetPositions(ref buffer).IsEmpty && ReferenceEquals(first, buffer));
            Expect.Equal(yard.Horde.GetUnits().Length, 0);
        }
    }
}
