namespace Breachwork
{
    /// <summary>The layout of an id, as the macros of breachwork.h have it.</summary>
    internal static class Ids
    {
        internal const ulong Unit = 1, Structure = 2, Quarry = 3;

        internal static ulong Sort(ulong number) => number >> 60;

        internal static int Index(ulong number) => (int)(number & 0x0FFFFFFF);
    }

    public readonly partial struct UnitId
    {
        /// <summary>A small number that no other unit has now, for side tables.</summary>
        public int Index => Ids.Index(Number);
    }

    public readonly partial struct StructureId
    {
        /// <summary>A small number that no other standing structure has, for side tables.</summary>
        public int Index => Ids.Index(Number);
    }

    public readonly partial struct ProfileId
    {
        /// <summary>Profiles are numbered from 0, in the order in which they were added.</summary>
        public int Index => Ids.Index(Number);
    }

    public readonly partial struct Target
    {
        /// <summary>A unit as a target.</summary>
        public static implicit operator Target(UnitId id) => new Target(id.Number);

        /// <summary>A structure or a core as a target.</summary>
        public static implicit operator Target(StructureId id) => new Target(id.Number);

        /// <summary>A quarry as a target.</summary>
        public static implicit operator Target(QuarryId id) => new Target(id.Number);

        /// <summary>Whether it is a unit, and which.</summary>
        public bool IsUnit(out UnitId id) => !(id = new UnitId(If(Ids.Unit))).IsNone;

        /// <summary>Whether it is a structure or a core, and which.</summary>
        public bool IsStructure(out StructureId id) => !(id = new StructureId(If(Ids.Structure))).IsNone;

        /// <summary>Whether it is a quarry, and which.</summary>
        public bool IsQuarry(out QuarryId id) => !(id = new QuarryId(If(Ids.Quarry))).IsNone;

        private ulong If(ulong sort) => Ids.Sort(Number) == sort ? Number : 0;
    }

    public readonly partial struct Goal
    {
        /// <summary>The hostile core that each unit reaches soonest.</summary>
        public static Goal AnyCore => default;

        /// <summary>This structure or core and nothing else, whoever owns it.</summary>
        public static Goal Structure(StructureId id) => Horde.GoalFromAim(new Aim { Kind = GoalKind.Structure, Target = id });

        /// <summary>Standing on this cell or beside it.</summary>
        public static Goal Place(Cell cell) => Horde.GoalFromAim(new Aim { Kind = GoalKind.Place, Cell = cell });

        /// <summary>Being able to strike whoever stands on this cell.</summary>
        public static Goal InReachOf(Cell cell) => Horde.GoalFromAim(new Aim { Kind = GoalKind.InReachOf, Cell = cell });

        /// <summary>A core as a goal.</summary>
        public static implicit operator Goal(StructureId id) => new Goal(id.Number);

        /// <summary>A quarry as a goal.</summary>
        public static implicit operator Goal(QuarryId id) => new Goal(id.Number);
    }
}
