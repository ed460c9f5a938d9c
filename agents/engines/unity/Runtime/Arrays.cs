using System;

namespace Breachwork
{
    /// <summary>Sixteen numbers inside a struct: one for each material, or for each kind of ground.</summary>
    [Serializable]
    public unsafe struct Floats16
    {
#if UNITY_5_3_OR_NEWER
        [UnityEngine.SerializeField]
#endif
        private fixed float values[16];

        /// <summary>The number at this index.</summary>
        public float this[int index]
        {
            get => values[Arrays.Within(index, 16)];
            set => values[Arrays.Within(index, 16)] = value;
        }
    }

    /// <summary>Thirty-two small numbers inside a struct: one for each kind of structure.</summary>
    [Serializable]
    public unsafe struct Bytes32
    {
#if UNITY_5_3_OR_NEWER
        [UnityEngine.SerializeField]
#endif
        private fixed byte values[32];

        /// <summary>The number at this index.</summary>
        public byte this[int index]
        {
            get => values[Arrays.Within(index, 32)];
            set => values[Arrays.Within(index, 32)] = value;
        }
    }

    internal static class Arrays
    {
        internal static int Within(int index, int length) =>
            (uint)index < length ? index : throw new ArgumentOutOfRangeException(nameof(index));
    }
}
