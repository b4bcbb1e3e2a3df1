#include "hosts/hosts.h"

#include "base/memory.h"

#include <string.h>

typedef struct host_uniform {
    const char *name; /* NULL ends a table */
    uniform_role role;
} host_uniform;

/* clang-format off */
static const host_uniform SHADERTOY[] = {
    {"iTime",              ROLE_TIME},
    {"iGlobalTime",        ROLE_TIME},
    {"iResolution",        ROLE_RESOLUTION},
    {"iFrame",             ROLE_FRAME},
    {"iTimeDelta",         ROLE_TIME_STEP},
    {"iFrameRate",         ROLE_FRAME_RATE},
    {"iMouse",             ROLE_MOUSE},
    {"iDate",              ROLE_DATE},
    {"iSampleRate",        ROLE_SAMPLE_RATE},
    {"iChannelResolution", ROLE_CHANNEL_SIZES},
    {0}};

static const host_uniform GLSL_SANDBOX[] = {
    {"time",               ROLE_TIME},
    {"resolution",         ROLE_RESOLUTION},
    {"surfaceSize",        ROLE_ASPECT},
    {0}};

static const host_uniform GLSL_VIEWER[] = {
    {"u_time",             ROLE_TIME},
    {"u_resolution",       ROLE_RESOLUTION},
    {"u_frame",            ROLE_FRAME},
    {"u_delta",            ROLE_TIME_STEP},
    {"u_mouse",            ROLE_MOUSE},
    {"u_date",             ROLE_DATE},
    {"u_tex0Resolution",   ROLE_CHANNEL_SIZES},
    {0}};

static const host_uniform BONZOMATIC[] = {
    {"fGlobalTime",        ROLE_TIME},
    {"v2Resolution",       ROLE_RESOLUTION},
    {"fFrameTime",         ROLE_TIME_STEP},
    {0}};

static const host_uniform WINDOWS_TERMINAL[] = {
    {"Time",               ROLE_TIME},
    {"Resolution",         ROLE_RESOLUTION},
    {0}};

/* What our own prelude reads, and the spellings that WebGL pages commonly use. */
static const host_uniform OTHERS[] = {
    {"sdf_resolution",     ROLE_RESOLUTION},
    {"uTime",              ROLE_TIME},
    {"uResolution",        ROLE_RESOLUTION},
    {0}};
/* clang-format on */

static const host_uniform *const HOSTS[] = {SHADERTOY,  GLSL_SANDBOX,     GLSL_VIEWER,
                                            BONZOMATIC, WINDOWS_TERMINAL, OTHERS};

uniform_role sdf__role_named(const char *called) {
    for (size_t i = 0; i < SDF_COUNT(HOSTS); i++)
        for (const host_uniform *u = HOSTS[i]; u->name; u++)
            if (strcmp(u->name, called) == 0) return u->role;
    return ROLE_NONE;
}
