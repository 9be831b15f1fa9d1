#include "sim/settings.h"

#include <string.h>

static const field POPULATE_FIELDS[] = {
    FIELD(populate_settings, clearance, FIELD_NUMBER, .required = true, .min = 0, .max = 1e6),
    FIELD(populate_settings, reach, FIELD_NUMBER, .required = true, .min = 0, .max = 1000),
    FIELD(populate_settings, wait, FIELD_NUMBER, .required = true, .min = 0, .max = 1e6),
    FIELD(populate_settings, elbow_room, FIELD_NUMBER, .required = true, .min = 0, .max = 10),
    FIELD(populate_settings, spacing, FIELD_NUMBER, .min = 0, .max = 100),
    FIELD(populate_settings, waypoints, FIELD_INT, .required = true, .min = 1, .max = 32),
    END_OF_FIELDS,
};

static const field SETTINGS_FIELDS[] = {
    FIELD(settings, player, FIELD_NAME, .required = true),
    FIELD(settings, populate, FIELD_RECORD, .fields = POPULATE_FIELDS),
    FIELD(settings, difficulties, FIELD_TABLE, .required = true),
    FIELD(settings, exposure, FIELD_TABLE, .required = true),
    FIELD(settings, level_data, FIELD_TABLE),
    FIELD(settings, params, FIELD_TABLE),
    END_OF_FIELDS,
};

static bool check_level_data(const reader *in, const value *modules, const value *lists) {
    if (!expect_map(in, lists)) return false;
    VALUE_EACH (keys, lists) {
        if (!expect_map(in, keys)) return false;
        VALUE_EACH (sort, keys) {
            bool is_table =
                sort->type == VALUE_STRING && value_is_map(value_get(modules, sort->text));
            bool is_lamps = sort->type == VALUE_STRING && strcmp(sort->text, "lamps") == 0;
            if (sort->type != VALUE_BOOL && !is_table && !is_lamps)
                return value_fail(
                    sort, in->problem,
                    "\"%s\" must be true, \"lamps\", or a table of the scripts such as \"items\"",
                    sort->name);
        }
    }
    return true;
}

bool settings_read(const reader *in, const value *modules, settings *out) {
    const value *table = value_get(modules, "settings");
    return record_read(in, table, SETTINGS_FIELDS, out) && expect_map(in, out->difficulties) &&
           check_level_data(in, modules, out->level_data) &&
           value_find(value_get(modules, "archetypes"), "archetype", out->player,
                      value_get(table, "player"), in->problem);
}
