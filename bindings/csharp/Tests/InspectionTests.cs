using System;
using System.Collections.Generic;
using System.Linq;
using static Skulk.Tests.Support;

namespace Skulk.Tests
{
    internal static class InspectionTests
    {
        public static void AWatchedGuardSaysWhyEachHigherSkillIsNotRunning()
        {
            using World world = OpenYard();
            Agent guard = world.FindAgent("guard");
            world.Watch(guard);
            world.Profile(true);
            world.Run(1);
            string? skill = guard.GetState().Skill;
            Equal(skill, guard.Skills.Single(each => each.Running).Skill);
            Expect(guard.Skills.TakeWhile(each => !each.Running).All(each => each.Reason != ""), "a reason for each");
            Expect(guard.Explain(Topic.Now).Any(row => row.Text?.Contains(skill!, StringComparison.Ordinal) == true), "a row that names the skill");
            Expect(guard.ParamGroups.Any(group => (group.Name, group.Kind) == (skill, ParamGroupKind.Skill)), "its params");
            Expect(world.ScriptCosts.Any(cost => cost.Script == skill && cost.Calls > 0), "its cost");
        }

        public static void TheMeterFillsUntilThePlayerIsSpotted()
        {
            using World world = OpenYard();
            world.Run(1);
            Expect(!world.ListContacts(target: world.Player).Any(), "no contact behind the wall");
            world.Player.Teleport(new Place(8.5, 2.5));
            var readings = new List<double>();
            while (!world.ListContacts(target: world.Player).Any(each => each.Spotted) && world.Tick < 1800)
            {
                readings.Add(world.ListContacts(target: world.Player).FirstOrDefault().Awareness);
                world.Step();
            }
            Same(readings.OrderBy(each => each), readings);
            Expect(readings.Any(each => each > 0 && each < 1), "a reading on the way");
            Contact contact = world.ListContacts(target: world.Player).Single();
            Equal((world.FindAgent("guard"), 1.0, 8.5, true), (contact.Observer, contact.Awareness, contact.Place.X, contact.Visible && contact.Detected));
        }

        public static void AListThatHasBeenReplacedThrows()
        {
            using World world = OpenYard();
            Listing<Row> rows = world.Player.Explain(Topic.Now);
            Listing<Contact> contacts = world.ListContacts();
            Listing<WorldEvent> events = world.Events;
            world.Explain();
            world.ListContacts();
            world.Step();
            Throws<InvalidOperationException>(() => _ = rows.Any(), "explained since");
            Throws<InvalidOperationException>(() => _ = contacts.Any(), "listed again");
            Throws<InvalidOperationException>(() => _ = events.Any(), "tick that has passed");
        }

        public static void AnInvestigationHasAMachineAndAPath()
        {
            using World world = OpenYard();
            Agent guard = world.FindAgent("guard");
            var points = new List<Corner>();
            world.Noise("brick", new Place(6.5, 4.5));
            while (!guard.GetPath(points).Found && world.Tick < 1800) world.Step();
            Expect(points[^1].At.X < 10, "a path toward the noise");
            Machine machine = guard.Machines.First();
            MachineState[] states = machine.States.ToArray();
            Equal(("investigate", guard.GetState().State, machine.StateCount), (machine.Name, states[machine.Current!.Value].Name, states.Length));
            Expect(states[0].Next.Any() && states.SelectMany(state => state.Next).All(next => next < states.Length), "ways on from its states");
        }

        public static void APathIsFoundOrSaysWhyNot()
        {
            using World world = OpenYard();
            var points = new List<Corner>();
            PathResult straight = world.FindPath(new Place(5.5, 1.5), new Place(15.5, 1.5), points, smooth: false);
            Equal((true, 10.0, 11), (straight.Found, straight.Length, points.Count));
            PathResult none = world.FindPath(new Place(5.5, 1.5), new Place(4.5, 1.5), points);
            Equal((false, true, 0), (none.Found, none.Reason != null, points.Count));
        }

        public static void AgentsShowWhatTheyHold()
        {
            using World world = OpenYard();
            Equipment equipment = world.Player.GetEquipment();
            Expect(equipment.Weapon == "pistol" && equipment.Rounds > 0 && equipment.Rounds <= equipment.Magazine, "a loaded pistol");
            Expect(world.Player.Items.Any(item => item.Kind == equipment.InHand && item.Count > 0), "something to throw");
            Agent guard = world.FindAgent("guard");
            Expect(!guard.GetTactics().Fighting, "a calm guard");
            world.Player.Teleport(new Place(8.5, 2.5));
            world.Await("shot");
            Expect(guard.GetTactics().Fighting, "a fight");
        }

        public static void EveryShapeKeepsItsOwnPoints()
        {
            using World world = OpenYard();
            world.Spawn("hunter", new Place(8.5, 5.5));
            world.Step();
            Shape[] fans = world.Draw(Layers.Sight).ToArray().Where(shape => shape.Style == ShapeStyle.Sight && shape.Kind == ShapeKind.Fan).ToArray();
            Equal(2, fans.Select(fan => fan.Owner).Distinct().Count());
            foreach (Shape fan in fans)
                Expect(Math.Abs(fan.Points.ToArray()[0].X - fan.Owner.GetState().Place.X) < 0.1 && fan.Color != 0, "a coloured fan from its owner");
            Equal(0, world.Draw(Layers.Sight, new Point(500, 500), new Point(501, 501)).Length);
        }
    }
}
