#include "sim/settings.h"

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
    FIELD(settings, params, FIELD_TABLE),
    END_OF_FIELDS,
};

bool settings_read(const reader *in, const value *modules, settings *out) {
    const value *table = value_get(modules, "settings");
    return record_read(in, table, SETTINGS_FIELDS, out) && expect_map(in, out->difficulties) &&
           value_find(value_get(modules, "archetypes"), "archetype", out->player,
                      value_get(table, "player"), in->problem);
}
