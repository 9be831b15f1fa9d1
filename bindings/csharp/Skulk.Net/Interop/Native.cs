using System;
using System.Runtime.InteropServices;

namespace Skulk.Interop
{
    /// <summary>
    /// The functions of the headers, under their own names. C's bool is a byte here, and text is a
    /// pointer to UTF-8, so that no runtime has anything to convert.
    /// </summary>
    internal static unsafe class Native
    {
        private const string Core = "skulk";
        private const string Import = "skulk-import";
        private const CallingConvention C = CallingConvention.Cdecl;

        // skulk.h
        [DllImport(Core, CallingConvention = C)] internal static extern byte* skulk_version();
        [DllImport(Core, CallingConvention = C)] internal static extern byte skulk_stock_scripts(byte* path, nuint size);
        [DllImport(Core, CallingConvention = C)] internal static extern void skulk_init_world_def(skulk_world_def* def, nuint size);
        [DllImport(Core, CallingConvention = C)] internal static extern IntPtr skulk_stock_bindings();
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_create(skulk_world_def* def, IntPtr* world, skulk_error* error);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_restore(skulk_world_def* def, void* save, nuint size, IntPtr* world, skulk_error* error);
        [DllImport(Core, CallingConvention = C)] internal static extern void skulk_world_destroy(IntPtr world);
        [DllImport(Core, CallingConvention = C)] internal static extern byte* skulk_world_error(WorldHandle world);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_step(WorldHandle world);
        [DllImport(Core, CallingConvention = C)] internal static extern int skulk_world_tick(WorldHandle world);
        [DllImport(Core, CallingConvention = C)] internal static extern byte* skulk_world_outcome(WorldHandle world);
        [DllImport(Core, CallingConvention = C)] internal static extern byte* skulk_world_objective(WorldHandle world);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_reload(WorldHandle world, byte** changed);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_set_level(WorldHandle world, byte* path, byte* text);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_save(WorldHandle world, void** save, nuint* size);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_hash(WorldHandle world, ulong* hash);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_save_file(WorldHandle world, byte* path);
        [DllImport(Core, CallingConvention = C)] internal static extern byte skulk_world_span(WorldHandle world, int* first, int* last);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_seek(WorldHandle world, int tick);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_drop_future(WorldHandle world);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_record(WorldHandle world, byte* path);
        [DllImport(Core, CallingConvention = C)] internal static extern byte skulk_world_report(WorldHandle world, int index, skulk_report* report);
        [DllImport(Core, CallingConvention = C)] internal static extern void skulk_init_spawn_def(skulk_spawn_def* def, nuint size);
        [DllImport(Core, CallingConvention = C)] internal static extern void skulk_init_input(skulk_input* input, nuint size);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_spawn(WorldHandle world, skulk_spawn_def* def, skulk_agent* agent);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_populate(WorldHandle world, byte* archetype, int count);
        [DllImport(Core, CallingConvention = C)] internal static extern skulk_agent skulk_world_find_agent(WorldHandle world, byte* name);
        [DllImport(Core, CallingConvention = C)] internal static extern skulk_agent skulk_world_player(WorldHandle world);
        [DllImport(Core, CallingConvention = C)] internal static extern skulk_agent skulk_world_next_agent(WorldHandle world, skulk_agent after);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_agent_get(WorldHandle world, skulk_agent agent, skulk_agent_state* state);
        [DllImport(Core, CallingConvention = C)] internal static extern void skulk_world_watch(WorldHandle world, skulk_agent agent);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_agent_set_input(WorldHandle world, skulk_agent agent, skulk_input* input);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_agent_set_bot(WorldHandle world, skulk_agent agent, byte* bot);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_agent_teleport_3d(WorldHandle world, skulk_agent agent, Place to, double facing);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_agent_damage(WorldHandle world, skulk_agent agent, double amount, skulk_agent attacker);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_agent_set_health(WorldHandle world, skulk_agent agent, double health);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_agent_remove(WorldHandle world, skulk_agent agent);
        [DllImport(Core, CallingConvention = C)] internal static extern void skulk_init_pose(skulk_pose* pose, nuint size);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_agent_set_pose(WorldHandle world, skulk_agent agent, skulk_pose* pose);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_agent_get_intent(WorldHandle world, skulk_agent agent, skulk_intent* intent);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_agent_finish_animation(WorldHandle world, skulk_agent agent, byte* animation);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_list_rays(WorldHandle world, int* count);
        [DllImport(Core, CallingConvention = C)] internal static extern byte skulk_world_ray(WorldHandle world, int index, skulk_ray* ray);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_answer_rays(WorldHandle world, RayAnswer* answers, int count);
        [DllImport(Core, CallingConvention = C)] internal static extern byte skulk_world_can_see_3d(WorldHandle world, Place from, Place to);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_noise_3d(WorldHandle world, skulk_agent maker, byte* kind, Place at);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_send_data(WorldHandle world, skulk_agent to, byte* kind, skulk_value* data);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_set_cell_3d(WorldHandle world, int column, int row, int storey, byte symbol);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_set_lamp_on(WorldHandle world, byte* lamp, byte on);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_set_lamp_broken(WorldHandle world, byte* lamp, byte broken);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_set_param(WorldHandle world, skulk_agent agent, byte* param, byte* text);
        [DllImport(Core, CallingConvention = C)] internal static extern byte skulk_world_event(WorldHandle world, int index, skulk_event* @event);
        [DllImport(Core, CallingConvention = C)] internal static extern double skulk_world_event_number(WorldHandle world, int index, byte* key);
        [DllImport(Core, CallingConvention = C)] internal static extern byte* skulk_world_event_text(WorldHandle world, int index, byte* key);
        [DllImport(Core, CallingConvention = C)] internal static extern skulk_value* skulk_world_event_data(WorldHandle world, int index);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_answer(WorldHandle world, skulk_value* answer);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_set_level_data(WorldHandle world, skulk_value* level);
        [DllImport(Core, CallingConvention = C)] internal static extern void skulk_init_obstacle(skulk_obstacle* obstacle, nuint size);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_set_obstacle(WorldHandle world, int id, skulk_obstacle* obstacle);

        // draw.h
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_draw(WorldHandle world, Layers layers, Point min, Point max);
        [DllImport(Core, CallingConvention = C)] internal static extern byte skulk_world_shape(WorldHandle world, int index, skulk_shape* shape);
        [DllImport(Core, CallingConvention = C)] internal static extern int skulk_shape_color(skulk_shape* shape);

        // import.h
        [DllImport(Import, CallingConvention = C)] internal static extern IntPtr skulk_standard_importer();

        // inspect.h
        [DllImport(Core, CallingConvention = C)] internal static extern byte skulk_agent_skill(WorldHandle world, skulk_agent agent, int index, skulk_skill_status* status);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_agent_explain(WorldHandle world, skulk_agent agent, Topic topic, int* count);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_explain(WorldHandle world, int* count);
        [DllImport(Core, CallingConvention = C)] internal static extern byte skulk_world_row(WorldHandle world, int index, skulk_row* row);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_list_contacts(WorldHandle world, skulk_agent observer, skulk_agent target, int* count);
        [DllImport(Core, CallingConvention = C)] internal static extern byte skulk_world_contact(WorldHandle world, int index, skulk_contact* contact);
        [DllImport(Core, CallingConvention = C)] internal static extern byte skulk_agent_machine(WorldHandle world, skulk_agent agent, int depth, skulk_machine* machine);
        [DllImport(Core, CallingConvention = C)] internal static extern byte skulk_agent_machine_state(WorldHandle world, skulk_agent agent, int depth, int index, skulk_machine_state* state);
        [DllImport(Core, CallingConvention = C)] internal static extern byte skulk_agent_param_group(WorldHandle world, skulk_agent agent, int index, skulk_param_group* group);
        [DllImport(Core, CallingConvention = C)] internal static extern byte skulk_agent_param(WorldHandle world, skulk_agent agent, byte* group, int index, skulk_param* param);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_agent_get_equipment(WorldHandle world, skulk_agent agent, skulk_equipment* equipment);
        [DllImport(Core, CallingConvention = C)] internal static extern byte skulk_agent_item(WorldHandle world, skulk_agent agent, int index, skulk_item* item);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_agent_get_tactics(WorldHandle world, skulk_agent agent, skulk_tactics* tactics);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_agent_get_path(WorldHandle world, skulk_agent agent, skulk_path* path);
        [DllImport(Core, CallingConvention = C)] internal static extern Status skulk_world_find_path(WorldHandle world, Place from, Place to, double radius, byte smooth, skulk_path* path);
        [DllImport(Core, CallingConvention = C)] internal static extern void skulk_world_profile(WorldHandle world, byte running);
        [DllImport(Core, CallingConvention = C)] internal static extern byte skulk_world_script_cost(WorldHandle world, int index, skulk_script_cost* cost);
    }
}
