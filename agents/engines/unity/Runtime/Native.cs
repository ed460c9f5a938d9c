namespace Breachwork
{
    internal static partial class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "breachwork";
#endif
    }
}
