using System;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace Breachwork.Tests
{
    /// <summary>The sample and the manual's code, driven as Unity would drive them.</summary>
    internal static class Components
    {
        public static void TheSampleDrawsEverythingAndMakesNoGarbage()
        {
            var siege = new Samples.Siege { Count = 1100 };
            Message(siege, "OnEnable")();
            (Action fixedUpdate, Action update) = (Message(siege, "FixedUpdate"), Message(siege, "Update"));
            Expect.NoGarbage(2, 20, () =>
            {
                Graphics.Drawn = 0;
                fixedUpdate();
                update();
            });
            Expect.Equal(Graphics.Drawn, 1100 + 64 + 1);
            Expect.True(siege.Horde.GetVelocities().Average(it => it.X) > 1);
            Message(siege, "OnDisable")();
        }

        public static void TheManualsHordeBreaksIn()
        {
            var keep = new Keep();
            Message(keep, "Start")();
            int objects = GameObject.All.Count;
            Action fixedUpdate = Message(keep, "FixedUpdate");
            for (int tick = 0; tick < 1500; tick++)
            {
                fixedUpdate();
            }
            Expect.True(Debug.Logged.Count > 0 && GameObject.All.Count < objects - 1);
            Expect.True(GameObject.All.Count(it => it.transform.position.x > 15) > 50);
            Message(keep, "OnDestroy")();
        }

        private static Action Message(MonoBehaviour to, string name) =>
            (Action)to.GetType().GetMethod(name, BindingFlags.Instance | BindingFlags.NonPublic).CreateDelegate(typeof(Action), to);
    }
}
