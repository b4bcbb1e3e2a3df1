#include "survey/probe.h"

#include <sdf/math/noise.h>

enum { BATCH = 256, MAX_REFUSALS = 6 };

void sdf__probe(sdf_prober *prober, const sdf_vec3 *points, int count, float *values) {
    float x[BATCH], y[BATCH], z[BATCH], value[BATCH], glow[BATCH];
    for (int first = 0; first < count; first += BATCH) {
        int length = min_int(BATCH, count - first);
        sdf_points batch = {.count = sdf__padded(length),
                            .time = prober->workspace->view->time,
                            .p = {x, y, z},
                            .distance = value,
                            .glow = glow,
                            .workspace = prober->workspace};
        for (int i = 0; i < batch.count; i++)
            sdf_store3(batch.p, i, points[first + (i < length ? i : 0)]);
        sdf__evaluate_distance(prober->field, &batch);
        bool has_glow = prober->field->has_glow && !sdf__has_stopped(prober->workspace);
        sdf_status *status = &prober->workspace->failure.status;
        if (*status == SDF_BAD_SOURCE && prober->refusals < MAX_REFUSALS) {
            prober->refusals++;
            *status = SDF_OK;
            for (int i = 0; i < length; i++) value[i] = SDF_NAN;
        }
        for (int i = 0; i < length; i++) {
            values[first + i] = value[i];
            prober->saw_glow |= has_glow && glow[i] > 0;
        }
    }
}

float sdf__probe_at(sdf_prober *prober, sdf_vec3 point) {
    float value;
    sdf__probe(prober, &point, 1, &value);
    return value;
}

sdf_vec3 sdf__random_offset(sdf_prober *prober) {
    uint32_t key = 3 * prober->draws++;
    return sdf_v3(2 * sdf_random(key) - 1, 2 * sdf_random(key + 1) - 1,
                  prober->is_flat ? 0 : 2 * sdf_random(key + 2) - 1);
}

sdf_vec3 sdf__random_direction(sdf_prober *prober) {
    for (;;) {
        sdf_vec3 v = sdf__random_offset(prober);
        if (sdf_dot3(v, v) <= 1 && sdf_dot3(v, v) > 0) return sdf_normalize3(v);
    }
}

/* Hoare's quickselect. libc's qsort would take longer than sampling a simple field does. */
float sdf__percentile(float *values, int count, float share) {
    if (!count) return 0;
    int wanted = (int)(share * (float)(count - 1) + 0.5f);
    for (int low = 0, high = count - 1; low < high;) {
        float pivot = values[wanted];
        int left = low, right = high;
        while (left <= right) {
            while (values[left] < pivot) left++;
            while (values[right] > pivot) right--;
            if (left > right) break;
            float swapped = values[left];
            values[left++] = values[right];
            values[right--] = swapped;
        }
        if (right < wanted) low = left;
        if (left > wanted) high = right;
    }
    return values[wanted];
}
