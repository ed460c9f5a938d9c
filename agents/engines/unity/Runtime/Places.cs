namespace Breachwork
{
    public partial struct Vec2
    {
        /// <summary>A position or a direction.</summary>
        public Vec2(float x, float y) => (X, Y) = (x, y);

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y})";

#if UNITY_5_3_OR_NEWER
        /// <summary>The same, from Unity's.</summary>
        public static implicit operator Vec2(UnityEngine.Vector2 it) => new Vec2(it.x, it.y);

        /// <summary>The same, as Unity's.</summary>
        public static implicit operator UnityEngine.Vector2(Vec2 it) => new UnityEngine.Vector2(it.X, it.Y);

        /// <summary>A point of a 3D world, seen from above.</summary>
        public static Vec2 FromXZ(UnityEngine.Vector3 it) => new Vec2(it.x, it.z);

        /// <summary>It in a 3D world, at this height.</summary>
        public UnityEngine.Vector3 ToXZ(float height = 0) => new UnityEngine.Vector3(X, height, Y);
#endif
    }

    public partial struct Cell
    {
        /// <summary>The cell in this column and row.</summary>
        public Cell(int x, int y) => (X, Y) = (x, y);

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y})";

#if UNITY_5_3_OR_NEWER
        /// <summary>The same, from Unity's.</summary>
        public static implicit operator Cell(UnityEngine.Vector2Int it) => new Cell(it.x, it.y);

        /// <summary>The same, as Unity's.</summary>
        public static implicit operator UnityEngine.Vector2Int(Cell it) => new UnityEngine.Vector2Int(it.X, it.Y);
#endif
    }
}
