#include "trace/wave.h"

#include "trace/lanes.h"

typedef struct fill_batch {
    int count;
    float *plane;
    float value;
} fill_batch;

SDF_INLINE void fill_lane(const fill_batch *b, int i) { b->plane[i] = b->value; }
SDF_LANE_KERNELS(fill_kernels, fill_batch, fill_lane)

void sdf__fill(const sdf_wave *wave, int count, float *plane, float value) {
    sdf__run(wave, &fill_kernels, &(fill_batch){sdf__padded(count), plane, value});
}

void sdf__fill3(const sdf_wave *wave, int count, sdf_vec3_array planes, sdf_vec3 value) {
    sdf__fill(wave, count, planes.x, value.x);
    sdf__fill(wave, count, planes.y, value.y);
    sdf__fill(wave, count, planes.z, value.z);
}

void sdf__select_lanes(const sdf_wave *wave, int count, const float *flags,
                       sdf_selection *selection) {
    sdf__lanes_for(wave->isa)->select(count, flags, selection);
}

void sdf__pack(const sdf_wave *wave, const sdf_selection *selection, const float *from, float *to) {
    if (selection->count) sdf__lanes_for(wave->isa)->pack(selection, from, to);
}

void sdf__pack3(const sdf_wave *wave, const sdf_selection *selection, sdf_vec3_array from,
                sdf_vec3_array to) {
    if (selection->count) sdf__lanes_for(wave->isa)->pack3(selection, from, to);
}

void sdf__unpack(const sdf_wave *wave, const sdf_selection *selection, const float *from,
                 float *to) {
    if (selection->count) sdf__lanes_for(wave->isa)->unpack(selection, from, to);
}

void sdf__unpack3(const sdf_wave *wave, const sdf_selection *selection, sdf_vec3_array from,
                  sdf_vec3_array to) {
    sdf__unpack(wave, selection, from.x, to.x);
    sdf__unpack(wave, selection, from.y, to.y);
    sdf__unpack(wave, selection, from.z, to.z);
}

/* A C field's batch stays this short, so that its planes fit the first-level cache. A compiled
 * field does better with rays that all start together, and so stay near one another. */
enum { CACHED_BATCH = 384 };

void sdf__run_march(sdf_wave wave, const sdf_march_job *job) {
    sdf_march_job whole = *job;
    whole.wave = &wave;
    whole.batch.p = sdf__new_planes3(&wave);
    whole.batch.distance = sdf__new_plane(&wave);
    whole.batch.glow = sdf__new_plane(&wave);
    whole.full_batch = wave.scene->field.type ? SDF_WAVE : CACHED_BATCH;
    sdf__lanes_for(wave.isa)->march(&whole);
}
