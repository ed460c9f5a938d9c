using System;
using System.Runtime.InteropServices;

namespace Breachwork
{
    /// <summary>Why a call was refused. It has changed nothing.</summary>
    public sealed class HordeException : Exception
    {
        private HordeException(Status status, string message) : base(message) => Status = status;

        /// <summary>What sort of refusal it is.</summary>
        public Status Status { get; }

        internal static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new HordeException(status, Marshal.PtrToStringUTF8(Native.bw_last_error()));
            }
        }
    }
}
