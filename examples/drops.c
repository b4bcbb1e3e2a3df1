/* drops.jpg: a scene made from data, in the batch form, with materials that blend. Given a file
 * name such as drops.y4m, it writes a film instead. */
#include "example.h"

enum { MOST_DROPS = 256 };
#define REACH 0.25f

typedef struct cloud {
    int count;
    struct drop {
        sdf_vec3 center;
        float radius;
        sdf_material material;
    } drops[MOST_DROPS];
} cloud;

static void cloud_distance(const sdf_points *points, const cloud *c) {
    SDF_EACH_POINT (i, points) points->distance[i] = SDF_INFINITY;
    for (int k = 0; k < c->count; k++) {
        const struct drop drop = c->drops[k];
        SDF_EACH_POINT (i, points) {
            float ball = sdf_sphere(sdf_move(sdf_load3(points->p, i), drop.center), drop.radius);
            points->distance[i] = sdf_smooth_union(points->distance[i], ball, REACH);
        }
    }
}

static void cloud_material(const sdf_points *points, const cloud *c) {
    SDF_EACH_POINT (i, points) {
        points->distance[i] = SDF_INFINITY;
        sdf_store_material(points->material, i, sdf_plastic(sdf_splat3(0), 0));
    }
    for (int k = 0; k < c->count; k++) {
        const struct drop drop = c->drops[k];
        SDF_EACH_POINT (i, points) {
            float ball = sdf_sphere(sdf_move(sdf_load3(points->p, i), drop.center), drop.radius);
            sdf_sample so_far =
                sdf_paint(points->distance[i], sdf_load_material(points->material, i));
            so_far = sdf_melt(so_far, sdf_paint(ball, drop.material), REACH);
            points->distance[i] = so_far.distance;
            sdf_store_material(points->material, i, so_far.material);
        }
    }
}
SDF_BATCH_SAMPLE_FIELD(cloud_field, cloud_distance, cloud_material)

static void place_drops(cloud *c, float time) {
    const sdf_material palette[] = {
        sdf_plastic(sdf_rgb(0xf25c3b), 0.12f), sdf_plastic(sdf_rgb(0xffd9a0), 0.12f),
        sdf_metal(sdf_rgb(0xe8ecf2), 0.05f), sdf_plastic(sdf_rgb(0x12808c), 0.12f)};
    for (int k = 0; k < c->count; k++) {
        float turn = SDF_TAU * (float)k / (float)c->count, size = sdf_random((uint32_t)k);
        float ring = 1.7f + 0.65f * sdf_cos(3 * turn + time);
        sdf_vec3 center = sdf_v3(ring * sdf_cos(2 * turn), 0.6f * sdf_sin(3 * turn + time),
                                 ring * sdf_sin(2 * turn));
        c->drops[k] = (struct drop){center, 0.1f + 0.26f * size * size, palette[k / 3 % 4]};
    }
}

static bool pose(void *host, int frame, sdf_scene *scene) {
    (void)frame;
    place_drops(host, scene->time);
    return true;
}

static bool shoot(const sdf_scene *scene, cloud *c, const char *path, sdf_error *error) {
    sdf_shot shot = sdf_default_shot(480, 300);
    sdf_film film = sdf_default_film(path, 0, 59);
    film.pose = pose;
    film.host = c;
    sdf_renderer *renderer = sdf_create_renderer(NULL, error);
    bool done = renderer && sdf_render_film(renderer, scene, &shot, &film, error);
    sdf_destroy_renderer(renderer);
    return done;
}

int main(int count, char **arguments) {
    static cloud c = {.count = 48};
    place_drops(&c, 0);
    sdf_field field = sdf_with_data(&cloud_field, &c);
    sdf_scene scene = sdf_default_scene(&field);
    scene.camera =
        sdf_look_at(sdf_v3(3.2f, 4.2f, 6.4f), sdf_v3(0.1f, -0.3f, 0), sdf_v3(0, 1, 0), 0.48f);
    scene.lighting.bounces = 2;
    sdf_error error;
    if (count > 1) return outcome(shoot(&scene, &c, arguments[1], &error), &error);
    scene.samples = 9;
    return outcome(sdf_render_file(&scene, 960, 600, "drops.jpg", &error), &error);
}
