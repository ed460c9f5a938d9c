using System;

namespace Breachwork
{
    public sealed partial class Horde
    {
        /// <summary>A horde of no units, on open ground at the origin, with cells one unit wide.</summary>
        public static Horde Create(uint width, uint height, Config? config = null)
        {
            Map map = Map.Default;
            (map.Width, map.Height) = (width, height);
            return Create(map, config);
        }

        /// <summary>Builds a plain wall of one cell.</summary>
        public StructureId AddWall(Cell cell, float health)
        {
            Structure wall = Structure.Default;
            wall.Health = health;
            return AddStructure(wall, stackalloc[] { cell });
        }

        /// <summary>The whole state, under a checksum.</summary>
        public byte[] Save() => Save(ReadOnlySpan<byte>.Empty);
    }

    public partial struct Order
    {
        /// <summary>Stand.</summary>
        public static Order Hold => new Order { Kind = OrderKind.Hold };

        /// <summary>Walk to this position, and break nothing.</summary>
        public static Order Move(Vec2 position) => new Order { Kind = OrderKind.Move, Position = position };

        /// <summary>Get in reach of this, and strike it.</summary>
        public static Order Attack(Target target) => new Order { Kind = OrderKind.Attack, Target = target };

        /// <summary>March on this goal, by its own brain.</summary>
        public static Order AttackMove(Goal goal) => new Order { Kind = OrderKind.AttackMove, Target = new Target(goal.Number) };
    }
}
