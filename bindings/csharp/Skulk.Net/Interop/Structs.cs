// The structs of the headers, under their own names.
using System;

// C fills in most of these fields.
#pragma warning disable CS0649

namespace Skulk.Interop
{
    internal unsafe struct skulk_error
    {
        public fixed byte message[1024];
    }

    internal struct skulk_agent
    {
        public uint id;
    }

    internal struct skulk_allocator
    {
        public IntPtr resize, user;
    }

    internal struct skulk_file_reader
    {
        public IntPtr read, list, user;
    }

    internal struct skulk_log
    {
        public IntPtr write, user;
    }

    internal unsafe struct skulk_value
    {
        public byte* key;
        public ValueKind type;
        public int count;
        public double number;
        public byte* text;
        public skulk_value* items;
        public skulk_agent agent;
    }

    internal struct skulk_answerer
    {
        public IntPtr answer, user;
    }

    internal unsafe struct skulk_world_def
    {
        public nuint size;
        public byte* level, level_text;
        public IntPtr importer;
        public ulong seed;
        public byte* difficulty;
        public byte** script_folders;
        public int script_folder_count;
        public IntPtr* extensions;
        public int extension_count;
        public skulk_allocator allocator;
        public skulk_file_reader reader;
        public skulk_log log;
        public IntPtr user;
        public long instruction_budget;
        public nuint heap_limit, heap_limit_per_agent, history_limit;
        public skulk_value* level_data;
        public skulk_answerer answerer;
    }

    internal unsafe struct skulk_report
    {
        public nuint size;
        public byte* message, traceback;
        public int count;
        public Severity severity;
    }

    internal unsafe struct skulk_spawn_def
    {
        public nuint size;
        public byte* archetype, name, path;
        public double x, y, facing;
        public byte* more;
        public double z;
        public skulk_value* more_data;
    }

    internal unsafe struct skulk_agent_state
    {
        public nuint size;
        public byte* name, archetype, faction, skill, state;
        public double x, y, facing, gaze, radius, velocity_x, velocity_y, health, max_health, awareness;
        public skulk_agent target;
        public byte alive, crouching, playable, hosted;
        public double z;
        public byte unconscious, hidden;
        public skulk_agent burden;
    }

    internal unsafe struct skulk_input
    {
        public nuint size;
        public double move_x, move_y;
        public byte aiming;
        public double aim_x, aim_y;
        public byte** buttons;
        public int button_count;
        public double aim_z;
    }

    internal struct skulk_pose
    {
        public nuint size;
        public double x, y, z, facing, gaze, velocity_x, velocity_y;
        public byte crouching;
    }

    internal unsafe struct skulk_intent
    {
        public nuint size;
        public double velocity_x, velocity_y, facing, gaze;
        public byte crouching, aiming;
        public Place next;
        public byte* link;
        public Place link_from, link_to;
        public double link_progress;
    }

    internal struct skulk_ray
    {
        public nuint size;
        public skulk_agent looker, target;
        public Point from, to;
        public double from_height, to_height;
    }

    internal struct skulk_obstacle
    {
        public nuint size;
        public double x, y, z, radius, length, width, facing, velocity_x, velocity_y;
    }

    internal unsafe struct skulk_event
    {
        public nuint size;
        public int tick;
        public byte* kind, detail;
        public skulk_agent agent, other;
        public double x, y, amount;
        public byte* text;
        public double z;
    }

    internal unsafe struct skulk_shape
    {
        public nuint size;
        public ShapeKind kind;
        public ShapeStyle style;
        public skulk_agent owner;
        public int count;
        public Point* points;
        public double radius, amount;
        public byte* label;
        public double figure;
        public int color;
        public double* heights;
    }

    internal unsafe struct skulk_skill_status
    {
        public nuint size;
        public byte* skill, reason;
        public byte running, outdated;
    }

    internal unsafe struct skulk_row
    {
        public nuint size;
        public byte* key, text;
        public double share;
        public int depth;
        public byte failed;
    }

    internal struct skulk_contact
    {
        public nuint size;
        public skulk_agent observer, target;
        public double awareness;
        public Place place;
        public int tick;
        public byte visible, detected, spotted;
    }

    internal unsafe struct skulk_machine
    {
        public nuint size;
        public byte* name;
        public int state_count, current;
    }

    internal unsafe struct skulk_machine_state
    {
        public nuint size;
        public byte* name, behavior;
        public int* next;
        public int next_count;
    }

    internal unsafe struct skulk_param_group
    {
        public nuint size;
        public byte* name;
        public ParamGroupKind kind;
    }

    internal unsafe struct skulk_param
    {
        public nuint size;
        public byte* name, doc, text;
        public double value, default_value, min, max;
        public ParamKind kind;
        public byte whole;
    }

    internal unsafe struct skulk_equipment
    {
        public nuint size;
        public byte* weapon, in_hand;
        public double range, reloading, light;
        public int rounds, magazine, spare;
        public byte aiming, flashlight, light_varies;
    }

    internal unsafe struct skulk_item
    {
        public nuint size;
        public byte* kind;
        public int count;
    }

    internal unsafe struct skulk_tactics
    {
        public nuint size;
        public byte* role, making_way, hazard;
        public Place post;
        public byte posted, fighting;
    }

    internal unsafe struct skulk_corner
    {
        public Place at;
        public byte* link;
    }

    internal unsafe struct skulk_path
    {
        public nuint size;
        public skulk_corner* points;
        public int count;
        public double length;
        public byte* reason;
        public Place nearest;
    }

    internal unsafe struct skulk_script_cost
    {
        public nuint size;
        public byte* script;
        public double seconds;
        public int calls;
    }
}
