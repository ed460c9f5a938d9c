namespace Breachwork
{
    public partial struct UnitTask
    {
        /// <summary>Stand fast, and strike what is in reach.</summary>
        public static UnitTask Hold => new UnitTask { Kind = TaskKind.Hold };

        /// <summary>Wait here, defend itself, and go to any noise that it hears.</summary>
        public static UnitTask Wait => new UnitTask { Kind = TaskKind.Wait };

        /// <summary>Go back to what it did before its first task.</summary>
        public static UnitTask Release => new UnitTask { Kind = TaskKind.Release };

        /// <summary>Go there. It fights nothing, and breaks nothing.</summary>
        public static UnitTask Move(Vec2 position) => new UnitTask { Kind = TaskKind.Move, Position = position };

        /// <summary>Go there, fighting what it meets, and breaking through where that is quicker.</summary>
        public static UnitTask AttackMove(Vec2 position) => new UnitTask { Kind = TaskKind.AttackMove, Position = position };

        /// <summary>Attack-move there and back again, until it has another task.</summary>
        public static UnitTask Patrol(Vec2 position) => new UnitTask { Kind = TaskKind.Patrol, Position = position };

        /// <summary>Attack-move there, and come back there after each fight.</summary>
        public static UnitTask GuardPlace(Vec2 position) => new UnitTask { Kind = TaskKind.GuardPlace, Position = position };

        /// <summary>Strike this until it is gone.</summary>
        public static UnitTask Attack(Target target) => new UnitTask { Kind = TaskKind.Attack, Target = target };

        /// <summary>Keep near this unit, and fight nothing.</summary>
        public static UnitTask Follow(UnitId unit) => new UnitTask { Kind = TaskKind.Follow, Target = unit };

        /// <summary>Keep near this unit, and fight what comes in sight.</summary>
        public static UnitTask Guard(UnitId unit) => new UnitTask { Kind = TaskKind.Guard, Target = unit };

        /// <summary>Wait, strolling about within this distance of here.</summary>
        public static UnitTask Wander(float distance) => new UnitTask { Kind = TaskKind.Wander, Distance = distance };
    }

    public partial struct Command
    {
        /// <summary>The task, at once and in no formation.</summary>
        public static implicit operator Command(UnitTask task) => new Command { Task = task };
    }
}
