/* The one error for all the textures that a shader reads and lacks. */
#include "shader/shader.h"

static const char *name_of_missing(missing_texture m) {
    return m.input ? m.input->name : m.sampler->name;
}

static const char *advice_for(const binder *b, missing_texture m, bool is_alone) {
    if (m.input && m.input->source == INPUT_MEDIA)
        return is_alone ? "supply it through options.find_media, or set options.stand_ins"
                        : "supply them through options.find_media, or set options.stand_ins";
    if (!is_alone) return "give them in options.channels, or set options.stand_ins";
    return sdf__format(b->scratch, "give it one in options.channels[%d], or set options.stand_ins",
                       m.sampler->channel);
}

_Noreturn static void give_up_on_textures(const binder *b, const char *message, const char *list) {
    sdf_error *error = b->scratch->error;
    sdf__describe(error, SDF_BAD_SOURCE, "%.200s: error: %s", last_pass(b->shader)->path, message);
    size_t length = strlen(error->message);
    snprintf(error->message + length, sizeof error->message - length, "%s", list);
    sdf__escape(b->scratch);
}

_Noreturn static void refuse_one_texture(const binder *b, missing_texture m) {
    const char *fault =
        !m.input ? "has no texture"
                 : sdf__format(b->scratch, "is the texture %.130s, which %s", m.input->name,
                               m.input->source == INPUT_URL ? "is missing, since it is not fetched"
                                                            : "is missing");
    const char *message =
        sdf__format(b->scratch, "'%.60s' %s; %s", m.sampler->name, fault, advice_for(b, m, true));
    if (m.sampler->at)
        sdf__reject_with(&(sources){.arena = b->scratch}, m.sampler->at, message, "");
    give_up_on_textures(b, message, "");
}

void sdf__check_missing_textures(const binder *b) {
    enum { ROOM_FOR_LIST = 800 }; /* in an sdf_error, after a first line of the usual length */
    if (!b->missing.count || b->shader->options.allows_missing) return;
    SDF_LIST(missing_texture) distinct = {0};
    for (int i = 0; i < b->missing.count; i++) {
        int seen = 0;
        while (seen < distinct.count &&
               strcmp(name_of_missing(distinct.at[seen]), name_of_missing(b->missing.at[i])) != 0)
            seen++;
        if (seen == distinct.count) SDF_PUSH(b->scratch, distinct, b->missing.at[i]);
    }
    if (distinct.count <= 1) refuse_one_texture(b, b->missing.at[0]);

    sdf_text list = {.arena = b->scratch};
    int width = max_int(ROOM_FOR_LIST / distinct.count - 3, 8);
    for (const missing_texture *m = distinct.at; m < distinct.at + distinct.count; m++) {
        char *line = m->input
                         ? sdf__format(b->scratch, "%s, for %s", m->input->name, m->sampler->name)
                         : sdf__format(b->scratch, "%s, on channel %d", m->sampler->name,
                                       m->sampler->channel);
        sdf__make_printable(line, strlen(line));
        bool fits = (int)strlen(line) <= width;
        sdf__write(&list, "\n  %.*s",
                   fits ? width : min_int(width, (int)strlen(name_of_missing(*m))), line);
    }
    give_up_on_textures(b,
                        sdf__format(b->scratch, "%d textures are missing; %s", distinct.count,
                                    advice_for(b, b->missing.at[0], false)),
                        list.at);
}
