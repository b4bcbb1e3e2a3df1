/* What the programs that run shaders give them: one table of uniforms for each host. */
#ifndef SDF_HOSTS_HOSTS_H
#define SDF_HOSTS_HOSTS_H

/* What a uniform is given in each frame. */
typedef enum uniform_role {
    ROLE_NONE, /* it keeps its value */
    ROLE_TIME,
    ROLE_RESOLUTION,
    ROLE_FRAME,
    ROLE_TIME_STEP,
    ROLE_FRAME_RATE,
    ROLE_MOUSE, /* these two are the host's only in an export */
    ROLE_DATE,
    ROLE_ASPECT,
    ROLE_SAMPLE_RATE,
    ROLE_CHANNEL_SIZES,
    ROLE_SAMPLER, /* where its texture lies, and its size */
    ROLE_COUNT
} uniform_role;

/* A file does not say which host it is for, so a name means what any host means by it. */
uniform_role sdf__role_named(const char *name);

#endif
