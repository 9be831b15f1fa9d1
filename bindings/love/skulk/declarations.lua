-- What the binding uses of Skulk's headers. `make love-declarations` writes this.
return [[
typedef enum skulk_status { SKULK_OK, SKULK_BAD_ARGUMENT, SKULK_BAD_FILE, SKULK_BAD_SCRIPT,
  SKULK_NOT_YET, SKULK_NO_MEMORY } skulk_status;
typedef struct skulk_error { char message[1024]; } skulk_error;
typedef struct skulk_world skulk_world;
typedef struct skulk_extension skulk_extension;
typedef struct skulk_importer skulk_importer;
typedef struct skulk_agent { uint32_t id; } skulk_agent;
typedef struct skulk_point { double x, y; } skulk_point;
typedef struct skulk_place { double x, y, z; } skulk_place;
typedef struct skulk_allocator { void *(*resize)(void *user, void *block, size_t old_size,
  size_t new_size); void *user; } skulk_allocator;
typedef struct skulk_file_reader { bool (*read)(void *user, const char *path, const void **bytes,
  size_t *size); const char *(*list)(void *user, const char *folder, int index); void *user;
  } skulk_file_reader;
typedef enum skulk_severity { SKULK_PRINTED, SKULK_WARNING, SKULK_ERROR } skulk_severity;
typedef struct skulk_log { void (*write)(void *user, skulk_severity severity, const char *message);
  void *user; } skulk_log;
const char *skulk_version(void);
bool skulk_stock_scripts(char *path, size_t size);
typedef enum skulk_value_type { SKULK_VALUE_NIL, SKULK_VALUE_BOOL, SKULK_VALUE_NUMBER,
  SKULK_VALUE_TEXT, SKULK_VALUE_AGENT, SKULK_VALUE_TABLE } skulk_value_type;
typedef struct skulk_value skulk_value;
struct skulk_value { const char *key; skulk_value_type type; int count; double number;
  const char *text; const skulk_value *items; skulk_agent agent; };
typedef struct skulk_answerer { void (*answer)(void *user, skulk_world *world, const char *question,
  const skulk_value *about); void *user; } skulk_answerer;
skulk_status skulk_world_answer(skulk_world *world, const skulk_value *answer);
typedef struct skulk_world_def { size_t size; const char *level; const char *level_text;
  const skulk_importer *importer; uint64_t seed; const char *difficulty;
  const char *const *script_folders; int script_folder_count;
  const skulk_extension *const *extensions; int extension_count; skulk_allocator allocator;
  skulk_file_reader reader; skulk_log log; void *user; int64_t instruction_budget;
  size_t heap_limit; size_t heap_limit_per_agent; size_t history_limit;
  const skulk_value *level_data; skulk_answerer answerer; } skulk_world_def;
void skulk_init_world_def(skulk_world_def *def, size_t size);
const skulk_extension *skulk_stock_bindings(void);
skulk_status skulk_world_create(const skulk_world_def *def, skulk_world **world,
  skulk_error *error);
skulk_status skulk_world_restore(const skulk_world_def *def, const void *save, size_t size,
  skulk_world **world, skulk_error *error);
void skulk_world_destroy(skulk_world *world);
const char *skulk_world_error(const skulk_world *world);
skulk_status skulk_world_step(skulk_world *world);
int skulk_world_tick(const skulk_world *world);
const char *skulk_world_outcome(const skulk_world *world);
const char *skulk_world_objective(const skulk_world *world);
skulk_status skulk_world_reload(skulk_world *world, const char **changed);
skulk_status skulk_world_set_level(skulk_world *world, const char *path, const char *text);
skulk_status skulk_world_set_level_data(skulk_world *world, const skulk_value *level);
skulk_status skulk_world_save(skulk_world *world, const void **save, size_t *size);
skulk_status skulk_world_hash(skulk_world *world, uint64_t *hash);
skulk_status skulk_world_save_file(skulk_world *world, const char *path);
bool skulk_world_span(const skulk_world *world, int *first, int *last);
skulk_status skulk_world_seek(skulk_world *world, int tick);
skulk_status skulk_world_drop_future(skulk_world *world);
skulk_status skulk_world_record(skulk_world *world, const char *path);
typedef struct skulk_report { size_t size; const char *message; const char *traceback; int count;
  skulk_severity severity; } skulk_report;
bool skulk_world_report(const skulk_world *world, int index, skulk_report *report);
typedef struct skulk_spawn_def { size_t size; const char *archetype; const char *name;
  const char *path; double x, y; double facing; const char *more; double z;
  const skulk_value *more_data; } skulk_spawn_def;
typedef struct skulk_agent_state { size_t size; const char *name, *archetype, *faction;
  const char *skill, *state; double x, y, facing, gaze, radius; double velocity_x, velocity_y;
  double health, max_health; double awareness; skulk_agent target; bool alive, crouching;
  bool playable; bool hosted; double z; bool unconscious; bool hidden; skulk_agent burden;
  } skulk_agent_state;
typedef struct skulk_input { size_t size; double move_x, move_y; bool aiming; double aim_x, aim_y;
  const char *const *buttons; int button_count; double aim_z; } skulk_input;
void skulk_init_spawn_def(skulk_spawn_def *def, size_t size);
void skulk_init_input(skulk_input *input, size_t size);
skulk_status skulk_world_spawn(skulk_world *world, const skulk_spawn_def *def, skulk_agent *agent);
skulk_status skulk_world_populate(skulk_world *world, const char *archetype, int count);
skulk_agent skulk_world_find_agent(const skulk_world *world, const char *name);
skulk_agent skulk_world_player(const skulk_world *world);
skulk_agent skulk_world_next_agent(const skulk_world *world, skulk_agent after);
skulk_status skulk_agent_get(skulk_world *world, skulk_agent agent, skulk_agent_state *state);
void skulk_world_watch(skulk_world *world, skulk_agent agent);
skulk_status skulk_agent_set_input(skulk_world *world, skulk_agent agent, const skulk_input *input);
skulk_status skulk_agent_set_bot(skulk_world *world, skulk_agent agent, const char *bot);
skulk_status skulk_agent_teleport_3d(skulk_world *world, skulk_agent agent, skulk_place to,
  double facing);
skulk_status skulk_agent_damage(skulk_world *world, skulk_agent agent, double amount,
  skulk_agent attacker);
skulk_status skulk_agent_set_health(skulk_world *world, skulk_agent agent, double health);
skulk_status skulk_agent_remove(skulk_world *world, skulk_agent agent);
typedef struct skulk_pose { size_t size; double x, y; double z; double facing, gaze;
  double velocity_x, velocity_y; bool crouching; } skulk_pose;
typedef struct skulk_intent { size_t size; double velocity_x, velocity_y; double facing, gaze;
  bool crouching, aiming; skulk_place next; const char *link; skulk_place link_from, link_to;
  double link_progress; } skulk_intent;
void skulk_init_pose(skulk_pose *pose, size_t size);
skulk_status skulk_agent_set_pose(skulk_world *world, skulk_agent agent, const skulk_pose *pose);
skulk_status skulk_agent_get_intent(skulk_world *world, skulk_agent agent, skulk_intent *intent);
skulk_status skulk_agent_finish_animation(skulk_world *world, skulk_agent agent,
  const char *animation);
typedef enum skulk_answer { SKULK_UNANSWERED, SKULK_CLEAR, SKULK_BLOCKED } skulk_answer;
typedef struct skulk_ray { size_t size; skulk_agent looker, target; skulk_point from, to;
  double from_height, to_height; } skulk_ray;
skulk_status skulk_world_list_rays(skulk_world *world, int *count);
bool skulk_world_ray(const skulk_world *world, int index, skulk_ray *ray);
skulk_status skulk_world_answer_rays(skulk_world *world, const skulk_answer *answers, int count);
typedef struct skulk_obstacle { size_t size; double x, y; double z; double radius; double length,
  width, facing; double velocity_x, velocity_y; } skulk_obstacle;
void skulk_init_obstacle(skulk_obstacle *obstacle, size_t size);
skulk_status skulk_world_set_obstacle(skulk_world *world, int id, const skulk_obstacle *obstacle);
bool skulk_world_can_see_3d(const skulk_world *world, skulk_place from, skulk_place to);
skulk_status skulk_world_noise_3d(skulk_world *world, skulk_agent maker, const char *kind,
  skulk_place at);
skulk_status skulk_world_send_data(skulk_world *world, skulk_agent to, const char *kind,
  const skulk_value *data);
skulk_status skulk_world_set_cell_3d(skulk_world *world, int column, int row, int storey,
  char symbol);
skulk_status skulk_world_set_lamp_on(skulk_world *world, const char *lamp, bool on);
skulk_status skulk_world_set_lamp_broken(skulk_world *world, const char *lamp, bool broken);
skulk_status skulk_world_set_param(skulk_world *world, skulk_agent agent, const char *param,
  const char *text);
typedef struct skulk_event { size_t size; int tick; const char *kind; const char *detail;
  skulk_agent agent, other; double x, y, amount; const char *text; double z; } skulk_event;
bool skulk_world_event(const skulk_world *world, int index, skulk_event *event);
const skulk_value *skulk_world_event_data(skulk_world *world, int index);
typedef enum skulk_layer { SKULK_LAYER_THINGS = 1 << 0, SKULK_LAYER_SIGHT = 1 << 1,
  SKULK_LAYER_SOUND = 1 << 2, SKULK_LAYER_PATHS = 1 << 3, SKULK_LAYER_ROUTES = 1 << 4,
  SKULK_LAYER_TACTICS = 1 << 5, SKULK_LAYER_POSTS = 1 << 6, SKULK_LAYER_SEARCH = 1 << 7,
  SKULK_LAYER_EXPOSURE = 1 << 8, SKULK_LAYER_TARGET_VIEW = 1 << 9, SKULK_LAYER_SPEECH = 1 << 10,
  SKULK_LAYER_ALL = 0x7fffffff } skulk_layer;
typedef enum skulk_shape_kind { SKULK_SHAPE_LINE, SKULK_SHAPE_OUTLINE, SKULK_SHAPE_FAN,
  SKULK_SHAPE_PATCH, SKULK_SHAPE_BOX, SKULK_SHAPE_RING, SKULK_SHAPE_MARKER } skulk_shape_kind;
typedef enum skulk_style { SKULK_STYLE_SIGHT, SKULK_STYLE_SIGHT_LOW, SKULK_STYLE_SIGHT_LINE,
  SKULK_STYLE_SOUND, SKULK_STYLE_PATH, SKULK_STYLE_ROUTE, SKULK_STYLE_GROUP, SKULK_STYLE_GOAL,
  SKULK_STYLE_ITEM, SKULK_STYLE_THROWN, SKULK_STYLE_EMITTER, SKULK_STYLE_POINT,
  SKULK_STYLE_INTEREST, SKULK_STYLE_LAST_KNOWN, SKULK_STYLE_POST, SKULK_STYLE_CANDIDATE,
  SKULK_STYLE_COVER, SKULK_STYLE_ROLE, SKULK_STYLE_COMBAT_VECTOR, SKULK_STYLE_EXPOSED,
  SKULK_STYLE_TARGET_VIEW, SKULK_STYLE_SEARCH, SKULK_STYLE_CLAIM, SKULK_STYLE_WEAPON,
  SKULK_STYLE_LINE_OF_FIRE, SKULK_STYLE_SHOT, SKULK_STYLE_HIT, SKULK_STYLE_CLOUD, SKULK_STYLE_DARK,
  SKULK_STYLE_LAMP, SKULK_STYLE_BEAM, SKULK_STYLE_SPEECH, SKULK_STYLE_HEARING, SKULK_STYLE_CANVASS,
  SKULK_STYLE_MOVE, SKULK_STYLE_RAY, SKULK_STYLE_AFFLICTION, SKULK_STYLE_GRAPPLE,
  SKULK_STYLE_SKETCH, SKULK_STYLE_LINK, SKULK_STYLE_AUTO_LINK, SKULK_STYLE_BODY, SKULK_STYLE_LOCK,
  SKULK_STYLE_LOUD, SKULK_STYLE_QUIET, SKULK_STYLE_SLOW, SKULK_STYLE_CRAWLSPACE, SKULK_STYLE_BULB,
  SKULK_STYLE_BROKEN_BULB, SKULK_STYLE_OBSTACLE } skulk_style;
typedef struct skulk_shape { size_t size; skulk_shape_kind kind; skulk_style style;
  skulk_agent owner; int count; const skulk_point *points; double radius, amount; const char *label;
  double figure; int color; const double *heights; } skulk_shape;
skulk_status skulk_world_draw(skulk_world *world, unsigned layers, skulk_point min,
  skulk_point max);
bool skulk_world_shape(const skulk_world *world, int index, skulk_shape *shape);
int skulk_shape_color(const skulk_shape *shape);
const skulk_importer *skulk_standard_importer(void);
typedef struct skulk_skill_status { size_t size; const char *skill; const char *reason;
  bool running; bool outdated; } skulk_skill_status;
bool skulk_agent_skill(const skulk_world *world, skulk_agent agent, int index,
  skulk_skill_status *status);
typedef enum skulk_topic { SKULK_TOPIC_NOW, SKULK_TOPIC_SENSES, SKULK_TOPIC_DATA,
  SKULK_TOPIC_POSTS } skulk_topic;
typedef struct skulk_row { size_t size; const char *key; const char *text; double share; int depth;
  bool failed; } skulk_row;
skulk_status skulk_agent_explain(skulk_world *world, skulk_agent agent, skulk_topic topic,
  int *count);
skulk_status skulk_world_explain(skulk_world *world, int *count);
bool skulk_world_row(const skulk_world *world, int index, skulk_row *row);
typedef struct skulk_contact { size_t size; skulk_agent observer, target; double awareness;
  skulk_place place; int tick; bool visible; bool detected; bool spotted; } skulk_contact;
skulk_status skulk_world_list_contacts(skulk_world *world, skulk_agent observer, skulk_agent target,
  int *count);
bool skulk_world_contact(const skulk_world *world, int index, skulk_contact *contact);
typedef struct skulk_machine { size_t size; const char *name; int state_count; int current;
  } skulk_machine;
bool skulk_agent_machine(skulk_world *world, skulk_agent agent, int depth, skulk_machine *machine);
typedef struct skulk_machine_state { size_t size; const char *name; const char *behavior;
  const int *next; int next_count; } skulk_machine_state;
bool skulk_agent_machine_state(skulk_world *world, skulk_agent agent, int depth, int index,
  skulk_machine_state *state);
typedef enum skulk_param_group_kind { SKULK_PARAM_GROUP_SKILL, SKULK_PARAM_GROUP_MONITOR,
  SKULK_PARAM_GROUP_ARCHETYPE, SKULK_PARAM_GROUP_LEVEL_SCRIPT,
  SKULK_PARAM_GROUP_SETTINGS } skulk_param_group_kind;
typedef struct skulk_param_group { size_t size; const char *name; skulk_param_group_kind kind;
  } skulk_param_group;
bool skulk_agent_param_group(skulk_world *world, skulk_agent agent, int index,
  skulk_param_group *group);
typedef enum skulk_param_kind { SKULK_PARAM_OTHER, SKULK_PARAM_NUMBER, SKULK_PARAM_BOOL,
  SKULK_PARAM_TEXT } skulk_param_kind;
typedef struct skulk_param { size_t size; const char *name; const char *doc; const char *text;
  double value; double default_value; double min, max; skulk_param_kind kind; bool whole;
  } skulk_param;
bool skulk_agent_param(skulk_world *world, skulk_agent agent, const char *group, int index,
  skulk_param *param);
typedef struct skulk_equipment { size_t size; const char *weapon; const char *in_hand; double range;
  double reloading; double light; int rounds, magazine, spare; bool aiming, flashlight;
  bool light_varies; } skulk_equipment;
skulk_status skulk_agent_get_equipment(const skulk_world *world, skulk_agent agent,
  skulk_equipment *equipment);
typedef struct skulk_item { size_t size; const char *kind; int count; } skulk_item;
bool skulk_agent_item(const skulk_world *world, skulk_agent agent, int index, skulk_item *item);
typedef struct skulk_tactics { size_t size; const char *role; const char *making_way;
  const char *hazard; skulk_place post; bool posted; bool fighting; } skulk_tactics;
skulk_status skulk_agent_get_tactics(const skulk_world *world, skulk_agent agent,
  skulk_tactics *tactics);
typedef struct skulk_corner { skulk_place at; const char *link; } skulk_corner;
typedef struct skulk_path { size_t size; const skulk_corner *points; int count; double length;
  const char *reason; skulk_place nearest; } skulk_path;
skulk_status skulk_agent_get_path(skulk_world *world, skulk_agent agent, skulk_path *path);
skulk_status skulk_world_find_path(skulk_world *world, skulk_place from, skulk_place to,
  double radius, bool smooth, skulk_path *path);
typedef struct skulk_script_cost { size_t size; const char *script; double seconds; int calls;
  } skulk_script_cost;
void skulk_world_profile(skulk_world *world, bool running);
bool skulk_world_script_cost(const skulk_world *world, int index, skulk_script_cost *cost);
]]
