using System;
using UnityEngine;

namespace Breachwork.Samples
{
    /// <summary>
    /// A horde breaks into a keep on the XZ plane. Put this on an empty object, and give it a mesh and
    /// two materials that have GPU instancing on. Look down on (32, 0, 32).
    /// </summary>
    public sealed class Siege : MonoBehaviour
    {
        private const int Side = 64;

        /// <summary>The most that Unity draws in one call.</summary>
        private const int Batch = 1023;

        public Mesh Mesh;
        public Material UnitMaterial;
        public Material WallMaterial;
        [Range(1, 2000)]
        public int Count = 1000;
        public float WallHealth = 400;
        public Profile Grunt = Profile.Default;

        private readonly Matrix4x4[] matrices = new Matrix4x4[Batch];
        private Unit[] units;
        private Strike[] strikes;
        private Standing[] structures;
        private int waiting;

        /// <summary>For the rest of the game to build on, command and question.</summary>
        public Horde Horde { get; private set; }

        private void OnEnable()
        {
            Horde = Horde.Create(Side, Side);
            Horde.SetHealth(Horde.AddCore(stackalloc[] { new Cell(48, 32) }, Horde.Defenders), 2000);
            for (int n = 0; n < 16; n++)
            {
                Horde.AddWall(new Cell(40 + n, 24), WallHealth);
                Horde.AddWall(new Cell(56, 24 + n), WallHealth);
                Horde.AddWall(new Cell(56 - n, 40), WallHealth);
                Horde.AddWall(new Cell(40, 40 - n), WallHealth);
            }
            ProfileId grunt = Horde.AddProfile(Grunt);
            for (int n = 0; n < Count; n++)
            {
                Horde.Spawn(grunt, new Vec2(0.5f + (n / Side), 0.5f + (n % Side)));
            }
        }

        private void OnDisable()
        {
            Horde?.Dispose();
            Horde = null;
        }

        private void FixedUpdate()
        {
            Horde.Step(Time.fixedDeltaTime);
            // Armour, or any other rule, would change each blow's damage here.
            Horde.ApplyStrikes(Horde.GetStrikes(ref strikes));
        }

        private void Update()
        {
            // Going back along its velocity puts a unit between its last two positions.
            float behind = Time.fixedDeltaTime - (Time.time - Time.fixedTime);
            foreach (ref readonly Unit unit in Horde.GetUnits(ref units))
            {
                Vec2 at = unit.Position, velocity = unit.Velocity;
                var position = new Vec2(at.X - (velocity.X * behind), at.Y - (velocity.Y * behind));
                float degrees = MathF.Atan2(unit.Facing.X, unit.Facing.Y) * Mathf.Rad2Deg;
                Draw(UnitMaterial, position, degrees, 2 * Grunt.Radius);
            }
            Flush(UnitMaterial);
            foreach (ref readonly Standing structure in Horde.GetStructures(ref structures))
            {
                Cell cell = structure.Bounds.Min;
                Draw(WallMaterial, new Vec2(cell.X + 0.5f, cell.Y + 0.5f), 0, structure.IsCore ? 1.5f : 1);
            }
            Flush(WallMaterial);
        }

        private void Draw(Material material, Vec2 position, float degrees, float size)
        {
            Quaternion turn = Quaternion.Euler(0, degrees, 0);
            matrices[waiting++] = Matrix4x4.TRS(position.ToXZ(size / 2), turn, new Vector3(size, size, size));
            if (waiting == Batch)
            {
                Flush(material);
            }
        }

        private void Flush(Material material)
        {
            Graphics.DrawMeshInstanced(Mesh, 0, material, matrices, waiting);
            waiting = 0;
        }
    }
}
