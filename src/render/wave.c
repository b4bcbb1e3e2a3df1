#include "render/wave.h"

#include "render/lanes.h"

typedef struct fill_batch {
    int count;
    float *plane;
    float value;
} fill_batch;

SDF_INLINE void fill_lane(const fill_batch *b, int i) { b->plane[i] = b->value; }
SDF_LANE_KERNELS(fill_kernels, fill_batch, fill_lane)

void sdf_fill(const sdf_wave *wave, int count, float *plane, float value) {
    sdf_run(wave, &fill_kernels, &(fill_batch){sdf_padded(count), plane, value});
}

void sdf_fill3(const sdf_wave *wave, int count, sdf_vec3_array planes, sdf_vec3 value) {
    sdf_fill(wave, count, planes.x, value.x);
    sdf_fill(wave, count, planes.y, value.y);
    sdf_fill(wave, count, planes.z, value.z);
}

void sdf_select_lanes(const sdf_wave *wave, int count, const float *flags,
                      sdf_selection *selection) {
    sdf_lanes_for(wave->isa)->select(count, flags, selection);
}

void sdf_pack(const sdf_wave *wave, const sdf_selection *selection, const float *from, float *to) {
    if (selection->count) sdf_lanes_for(wave->isa)->pack(selection, from, to);
}

void sdf_pack3(const sdf_wave *wave, const sdf_selection *selection, sdf_vec3_array from,
               sdf_vec3_array to) {
    sdf_pack(wave, selection, from.x, to.x);
    sdf_pack(wave, selection, from.y, to.y);
    sdf_pack(wave, selection, from.z, to.z);
}

void sdf_unpack(const sdf_wave *wave, const sdf_selection *selection, const float *from,
                float *to) {
    if (selection->count) sdf_lanes_for(wave->isa)->unpack(selection, from, to);
}

void sdf_unpack3(const sdf_wave *wave, const sdf_selection *selection, sdf_vec3_array from,
                 sdf_vec3_array to) {
    sdf_unpack(wave, selection, from.x, to.x);
    sdf_unpack(wave, selection, from.y, to.y);
    sdf_unpack(wave, selection, from.z, to.z);
}
