using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Threading;

namespace Breachwork.Tests
{
    internal static class Safety
    {
        public static void AMistakeThrowsAndChangesNothing()
        {
            using var yard = new Yard();
            Horde horde = yard.Horde;
            UnitId gone = horde.Spawn(yard.Grunt, new Vec2(1, 1));
            horde.Despawn(gone);
            byte[] before = horde.Save();
            void Refused(Status status, string words, Action call)
            {
                HordeException error = Expect.Throws<HordeException>(call);
                Expect.Equal(error.Status, status);
                Expect.True(error.Message.Contains(words) && horde.Save().SequenceEqual(before));
            }
            Refused(Status.StaleId, "no longer exists", () => horde.SetHealth(gone, 1));
            Refused(Status.WrongId, "not the id of a profile", () => horde.Spawn(default, default));
            Refused(Status.BadValue, "NaN", () => horde.Step(float.NaN));
            Refused(Status.BadValue, "speed", () => horde.AddProfile(default));
            Refused(Status.BadValue, "77", () => horde.Command(yard.Unit, new Order { Kind = (OrderKind)77 }));
            Refused(Status.BadValue, "at least one cell", () => horde.AddCore(null, 1));
            Refused(Status.ShortBuffer, "1 are needed", () => horde.GetPositions(Span<Vec2>.Empty));
            Refused(Status.BadSave, "not a breachwork save", () => Horde.Load(new byte[99]));
            Expect.Throws<ArgumentNullException>(() => horde.Why(yard.Unit, null));
            Expect.Throws<ArgumentNullException>(() => Horde.FromRows(null, Map.Default));
        }

        public static void WhatIsDisposedOfCannotBeUsed()
        {
            using var yard = new Yard();
            Answer answer = Answer.Create();
            answer.Dispose();
            Expect.Throws<ObjectDisposedException>(() => yard.Horde.Why(yard.Unit, answer));
            yard.Dispose();
            Expect.Throws<ObjectDisposedException>(() => yard.Horde.Step(1));
        }

        public static void RacingThreadsAreRefusedAndEveryOtherStepCounts()
        {
            using var yard = new Yard();
            int steps = 0;
            Status other = Status.Ok;
            void Race()
            {
                for (int n = 0; n < 500; n++)
                {
                    try
                    {
                        yard.Horde.Step(0.25f);
                        Interlocked.Increment(ref steps);
                    }
                    catch (HordeException error)
                    {
                        other = error.Status == Status.Busy ? other : error.Status;
                    }
                }
            }
            var thread = new Thread(Race);
            thread.Start();
            Race();
            thread.Join();
            Expect.Equal((yard.Horde.GetTime(), other), (steps * 0.25, Status.Ok));
        }

        public static void AFrameMakesNoGarbage()
        {
            using var yard = new Yard();
            using Answer answer = Answer.Create();
            Horde horde = yard.Horde;
            var (strikes, events, units) = (new Strike[4], new HordeEvent[8], new Unit[4]);
            Question question = Question.Default;
            question.Profile = yard.Grunt;
            Expect.NoGarbage(2, 200, () =>
            {
                horde.Step(0.1f);
                horde.ApplyStrikes(horde.GetStrikes(ref strikes));
                horde.GetEvents(ref events);
                horde.GetUnits(units);
                horde.GetPositions(stackalloc Vec2[4]);
                horde.Despawn(horde.Spawn(yard.Grunt, new Vec2(1, 1)));
                horde.Preview(question, Structure.Default, stackalloc[] { new Cell(2, 2) }, answer);
                horde.GetUnitsInCircle(new Vec2(1, 1), 3, Filter.Default, stackalloc UnitId[4]);
                horde.CastRay(new Vec2(1, 1), new Vec2(9, 1));
                horde.Order(stackalloc[] { yard.Unit }, UnitTask.Release);
                horde.Command(yard.Unit, Order.AttackMove(Goal.AnyCore));
            });
            Expect.True(!horde.Exists(yard.Wall));
        }

        /// <summary>IL2CPP compiles no code at run time, so it can make no callback or marshaller then.</summary>
        public static void EveryImportIsFoundAndTakesOnlyWhatIl2cppPassesAsItIs()
        {
            const BindingFlags All = BindingFlags.Static | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
            static bool IsBlittable(Type type) =>
                type.IsPointer || type.IsEnum || (type.IsPrimitive ? type != typeof(bool) && type != typeof(char)
                    : type.IsValueType && !type.IsGenericType && type.GetFields(All).All(it => it.IsStatic || IsBlittable(it.FieldType)));

            MethodInfo[] imports = typeof(Horde).Assembly.GetTypes().SelectMany(it => it.GetMethods(All))
                .Where(it => it.Attributes.HasFlag(MethodAttributes.PinvokeImpl)).ToArray();
            Expect.True(imports.Length > 80);
            foreach (MethodInfo import in imports)
            {
                Marshal.Prelink(import);
                Expect.True(import.ReturnType == typeof(void) || IsBlittable(import.ReturnType));
                Expect.True(import.GetParameters().Select(it => it.ParameterType).All(it => IsBlittable(it) || it.BaseType == typeof(SafeHandle)));
            }
        }
    }
}
