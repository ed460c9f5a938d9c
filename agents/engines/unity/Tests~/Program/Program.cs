using System;
using System.Reflection;

namespace Breachwork.Tests
{
    /// <summary>Plays one of the shared games, or runs every public method of the classes of tests.</summary>
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            switch (string.Join(" ", arguments))
            {
                case "siege":
                    Console.WriteLine($"hash {Games.Siege():x16}");
                    return 0;
                case "overhead":
                    (ulong hash, double seconds) = Games.Overhead();
                    Console.WriteLine(FormattableString.Invariant($"hash {hash:x16}\nseconds {seconds}"));
                    return 0;
                case "test":
                    return Failures(typeof(Calls)) + Failures(typeof(Safety)) + Failures(typeof(Components));
                default:
                    Console.Error.WriteLine("usage: Program siege|overhead|test");
                    return 2;
            }
        }

        private static int Failures(Type tests)
        {
            int failures = 0;
            foreach (MethodInfo test in tests.GetMethods(BindingFlags.Public | BindingFlags.Static))
            {
                try
                {
                    test.Invoke(null, null);
                    Console.WriteLine($"ok      {test.Name}");
                }
                catch (TargetInvocationException error)
                {
                    Console.WriteLine($"FAILED  {test.Name}\n{error.InnerException}");
                    failures++;
                }
            }
            return failures;
        }
    }

    internal static class Expect
    {
        internal static void Equal<T>(T found, T wanted)
        {
            if (!Equals(found, wanted))
            {
                throw new InvalidOperationException($"found {found}, and wanted {wanted}");
            }
        }

        internal static void True(bool holds) => Equal(holds, true);

        internal static T Throws<T>(Action call) where T : Exception
        {
            try
            {
                call();
            }
            catch (T error)
            {
                return error;
            }
            throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
        }

        /// <summary>Frames make no garbage, once the first of them have made their buffers.</summary>
        internal static void NoGarbage(int warm, int frames, Action frame)
        {
            long before = 0;
            for (int n = 0; n < warm + frames; n++)
            {
                before = n == warm ? GC.GetAllocatedBytesForCurrentThread() : before;
                frame();
            }
            Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
        }
    }
}
