/* Putting questions to the game's answerer, and taking its answers. */
#include "api/api.h"
#include "skulk/extend.h"

#include <string.h>

void api_ask_game(void *self, const char *question, const value *about, writer *answer) {
    skulk_world *handle = self;
    arena_clear(&handle->given);
    const skulk_value *shown = values_give(&handle->given, about);
    handle->answer = answer;
    handle->answerer.answer(handle->answerer.user, handle, question, shown);
    handle->answer = NULL;
    if (handle->starved) longjmp(handle->escape, 1);
}

static bool take_data(skulk_world *handle, const char *root, const skulk_value *given,
                      const value **taken) {
    arena_clear(&handle->taken);
    return values_take((value_intake){&handle->taken, &handle->error, root, handle->sim->world,
                                      LARGEST_ANSWER, false},
                       given, taken);
}

static skulk_status write_answer(skulk_world *handle, const skulk_value *given) {
    const value *taken;
    handle->answer->size = 0;
    if (!take_data(handle, "the answer", given, &taken)) return SKULK_BAD_ARGUMENT;
    value_write(handle->answer, NULL, taken);
    return SKULK_OK;
}

/* A refused allocation must not jump over the game's frames, which may be another language's. */
skulk_status skulk_world_answer(skulk_world *handle, const skulk_value *given) {
    if (!api_usable(handle) || !handle->answer)
        return api_refuse(handle, "only the def's answerer can answer, while it is being asked");
    if (handle->starved) return SKULK_NO_MEMORY;
    jmp_buf here;
    handle->memory.escape = &here;
    if (setjmp(here)) {
        handle->memory.escape = &handle->escape;
        handle->starved = true;
        return SKULK_NO_MEMORY;
    }
    skulk_status status = write_answer(handle, given);
    handle->memory.escape = &handle->escape;
    return status;
}

const skulk_value *skulk_ask(skulk_world *handle, const char *question, const skulk_value *about) {
    const value *taken, *answer = NULL;
    if (!api_usable(handle) || !handle->memory.escape || handle->answer ||
        !handle->sim->questions->open) {
        api_refuse(handle, "only a function, a criterion or a system's step can ask the game");
    } else if (!question || !*question || strlen(question) > NAME_LONGEST) {
        api_refuse(handle, "a question has a name of 1 to 200 bytes");
    } else if (take_data(handle, "the question", about, &taken)) {
        value_write(questions_begin(handle->sim->questions, question), NULL, taken);
        answer = questions_ask(handle->sim->questions);
        arena_clear(&handle->given);
    }
    return values_give(answer ? &handle->given : NULL, answer);
}
