using System;
using System.Linq;

namespace Breachwork.Tests
{
    /// <summary>A gap in the rock is walled up, and a grunt stands before it.</summary>
    internal sealed class Yard : IDisposable
    {
        internal Yard()
        {
            Horde = Horde.FromRows("....#.....\r\n..é.......\r\n....#.....\r\n", Map.Default);
            Core = Horde.AddCore(new[] { new Cell(9, 1) }, Horde.Defenders);
            Wall = Horde.AddWall(new Cell(4, 1), 100);
            Grunt = Horde.AddProfile(Profile.Default);
            Unit = Horde.Spawn(Grunt, new UnityEngine.Vector2(0.5f, 1.5f));
        }

        internal Horde Horde { get; }

        internal StructureId Core { get; }

        internal StructureId Wall { get; }

        internal ProfileId Grunt { get; }

        internal UnitId Unit { get; }

        public void Dispose() => Horde.Dispose();

        /// <summary>Plays until the first event of this kind.</summary>
        internal HordeEvent Until(EventKind kind)
        {
            while (!Horde.GetEvents().Any(it => it.Kind == kind))
            {
                Expect.True(Horde.GetTime() < 60);
                Horde.Step(0.1f);
                Horde.ApplyStrikes(Horde.GetStrikes());
            }
            return Horde.GetEvents().First(it => it.Kind == kind);
        }
    }
}
