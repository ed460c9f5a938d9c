// The few parts of UnityEngine that the package and its samples use. They let those be compiled and
// run without Unity, and prove nothing about Unity itself.

#pragma warning disable CS1591

using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
    }

    public struct Vector2Int
    {
        public int x, y;

        public Vector2Int(int x, int y) => (this.x, this.y) = (x, y);
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public struct Quaternion
    {
        public static Quaternion Euler(float x, float y, float z) => default;
    }

    public struct Matrix4x4
    {
        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) => default;
    }

    public static class Mathf
    {
        public const float Rad2Deg = 57.29578f;
    }

    public static class Time
    {
        public static float fixedDeltaTime => 0.02f;

        public static float fixedTime => 0;

        public static float time => 0;
    }

    public static class Graphics
    {
        /// <summary>Not Unity's: for tests to read.</summary>
        public static int Drawn { get; set; }

        public static void DrawMeshInstanced(Mesh mesh, int submeshIndex, Material material, Matrix4x4[] matrices, int count) =>
            Drawn += count <= 1023 ? count : throw new ArgumentOutOfRangeException(nameof(count));
    }

    public static class Debug
    {
        /// <summary>Not Unity's: for tests to read.</summary>
        public static List<string> Logged { get; } = new List<string>();

        public static void Log(object message) => Logged.Add(message.ToString());
    }

    public enum PrimitiveType { Sphere, Cube }

    public class Object
    {
        public static void Destroy(Object obj) => GameObject.All.Remove((GameObject)obj);
    }

    public sealed class GameObject : Object
    {
        /// <summary>Not Unity's: for tests to read.</summary>
        public static List<GameObject> All { get; } = new List<GameObject>();

        public Transform transform { get; } = new Transform();

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var made = new GameObject();
            All.Add(made);
            return made;
        }
    }

    public sealed class Transform
    {
        public Vector3 position { get; set; }

        public Vector3 localScale { get; set; }
    }

    public class Behaviour : Object { }

    public class MonoBehaviour : Behaviour { }

    public sealed class Mesh : Object { }

    public sealed class Material : Object { }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SerializeField : Attribute { }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class RangeAttribute : Attribute
    {
        public RangeAttribute(float min, float max) { }
    }
}
