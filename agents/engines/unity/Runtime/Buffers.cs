namespace Breachwork
{
    internal static class Buffers
    {
        /// <summary>Whether the buffer was too short, and has been replaced. Any other failure throws.</summary>
        internal static bool Grew<T>(Status status, int needed, ref T[] buffer)
        {
            if (status != Status.ShortBuffer)
            {
                HordeException.Check(status);
                return false;
            }
            // With room to spare, a list that grows a little in each frame makes little garbage.
            buffer = new T[checked(needed + (needed / 2))];
            return true;
        }
    }
}
