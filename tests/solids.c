/* Any function draws as its solid. The right answer is brute force: each ray in equal steps, to the
 * first negative value. */
#include "fixtures.h"
#include "shading.h"

enum { SIDE = 48, STEPS = 768 };

/* The share of the pixels that either side hits, whose distances agree within a hundredth of
 * `reach`. The solid lies that near the origin. */
static float share_right(sdf_renderer *renderer, sdf_scene scene, float reach) {
    static sdf_vec3 points[SIDE * STEPS];
    static float values[SIDE * STEPS], distances[SIDE * SIDE];
    sdf_image image = {SIDE, SIDE, .buffers[SDF_PASS_DISTANCE].pixels = distances};
    scene.camera = sdf_look_around(sdf_splat3(0), reach, 0.9f, 0.5f, 0.6f);
    OK(sdf_render(renderer, &scene, &image, &error));
    float first = sdf_length3(scene.camera.eye) - reach, stride = 2 * reach / STEPS;
    int hits = 0, right = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            sdf_vec2 pixel = {(float)x + 0.5f, (float)(SIDE - y) - 0.5f};
            sdf_ray ray = sdf_camera_ray(scene.camera, pixel, sdf_splat2(SIDE));
            for (int i = 0; i < STEPS; i++)
                points[x * STEPS + i] =
                    sdf_along(ray.origin, ray.direction, first + stride * (float)i);
        }
        OK(sdf_query_distances(renderer, &scene, points, COUNT(points), values, &error));
        for (int x = 0; x < SIDE; x++) {
            int i = 0;
            while (i < STEPS && !(values[x * STEPS + i] < 0)) i++;
            float ours = distances[y * SIDE + x];
            hits += i < STEPS || isfinite(ours);
            right += i < STEPS && fabsf(ours - (first + stride * (float)i)) <= reach / 100;
        }
    }
    CHECK(hits > 20);
    return (float)(right + (right < hits)) / (float)hits; /* one pixel may always graze */
}

static void check_whole_and_large(sdf_renderer *renderer, const sdf_scene *scene) {
    enum { FINE = 128 };
    static float hit[FINE * FINE];
    sdf_image image = {FINE, FINE, .buffers[SDF_PASS_HIT].pixels = hit};
    OK(sdf_render(renderer, scene, &image, &error));
    sdf_vec2 low = {FINE, FINE}, high = {0, 0};
    for (int y = 0; y < FINE; y++) {
        for (int x = 0; x < FINE; x++) {
            if (hit[y * FINE + x] == 0) continue;
            low = sdf_min2(low, sdf_v2((float)x, (float)y));
            high = sdf_max2(high, sdf_v2((float)x, (float)y));
        }
    }
    CHECK(low.x > 0 && low.y > 0 && high.x < FINE - 1 && high.y < FINE - 1);
    CHECK(sdf_max(high.x - low.x, high.y - low.y) > 0.55f * FINE);
}

/* At this size, and with steps this long, brute force itself errs on a few pixels. */
static void check_solid(sdf_renderer *renderer, const sdf_scene *scene, float reach) {
    CHECK_NEAR(share_right(renderer, *scene, reach), 1, 0.02);
    check_whole_and_large(renderer, scene);
}

SDF_INLINE float exponential_blend(sdf_vec3 p, float time) {
    float a = sdf_distance3(p, sdf_v3(0.6f + time, 0, 0)) - 0.5f,
          b = sdf_distance3(p, sdf_v3(-0.6f, 0, 0)) - 0.5f;
    return -sdf_log(sdf_exp(-32 * a) + sdf_exp(-32 * b)) / 32;
}
SDF_FIELD(blend_field, exponential_blend)

SDF_INLINE float heart(sdf_vec3 p, float time) {
    (void)time;
    sdf_vec3 q = sdf_mul3(p, p);
    float a = q.x + 2.25f * q.z + q.y - 1;
    return a * a * a - (q.x + 0.1125f * q.z) * q.y * p.y;
}
SDF_FIELD(heart_field, heart)

SDF_INLINE float bead(sdf_vec3 p, float time) {
    p.z -= time;
    return sdf_select((sdf_dot3(p, p) < 1) & (p.x * p.x + p.y * p.y > 0.2f), -1, 1);
}
SDF_FIELD(bead_field, bead)

/* At time 0 it is a true distance. */
SDF_INLINE float twisting_bar(sdf_vec3 p, float time) {
    return sdf_box(sdf_rotate_y(p, time * p.y), sdf_v3(1, 1, 0.15f));
}
SDF_FIELD(bar_field, twisting_bar)

SDF_INLINE float squared_ball(sdf_vec3 p, float time, const sdf_vec4 *ball) {
    (void)time;
    sdf_vec3 offset = sdf_sub3(p, sdf_xyz(*ball));
    return sdf_dot3(offset, offset) - ball->w * ball->w;
}
SDF_DATA_FIELD(squared_field, squared_ball)

TEST(c_fields_that_are_no_distances_draw_as_their_solids) {
    const sdf_field *fields[] = {&blend_field, &heart_field, &bead_field};
    sdf_renderer *renderer = any_renderer();
    for (int i = 0; i < COUNT(fields); i++) {
        during("field %d", i);
        sdf_scene scene = sdf_default_scene(fields[i]);
        check_solid(renderer, &scene, 1.6f);
        scene = sdf_scene_within(fields[i], (sdf_bounds){sdf_splat3(-1.3f), sdf_splat3(1.3f)});
        CHECK_NEAR(share_right(renderer, scene, 1.6f), 1, 0.02);
    }
}

TEST(a_field_that_changes_after_it_was_framed_still_draws_as_its_solid) {
    sdf_renderer *renderer = any_renderer();
    sdf_scene scene = sdf_default_scene(&bar_field);
    scene.time = 5;
    CHECK_NEAR(share_right(renderer, scene, 1.6f), 1, 0.02);
    scene = sdf_default_scene(&blend_field);
    scene.time = 2;
    CHECK_NEAR(share_right(renderer, scene, 3.3f), 1, 0.02);

    scene = sdf_default_scene(&bead_field);
    scene.time = 4;
    CHECK_NEAR(share_right(renderer, scene, 5.2f), 1, 0.02);

    sdf_vec4 ball = {0, 0, 0, 1};
    sdf_field field = sdf_with_data(&squared_field, &ball);
    scene = sdf_default_scene(&field);
    ball = (sdf_vec4){0, 3, 0, 2};
    CHECK_NEAR(share_right(renderer, scene, 5.2f), 1, 0.02);
}

/* Each is the body of a `map`. */
static const struct {
    const char *name;
    float reach;
    const char *body;
} SOLIDS[] = {
    {"ball-faint", 2.2f, "return 1e-12*(dot(p,p)-4.);"},
    {"ball-huge", 2.2f, "return 1e12*(length(p)-2.);"},
    {"ball-squared", 2.2f, "return dot(p,p)-4.;"},
    {"barth", 2.0f,
     "vec3 q=p*p; float g=2.618; float r=q.x+q.y+q.z-1.; return max(-(4.*(g*q.x-q.y)*(g*q.y-q.z)*(g*q.z-q.x)-4.236*r*r), length(p)-1.8);"},
    {"bent", 2.2f,
     "float a=1.4*p.x; vec3 q=vec3(cos(a)*p.x-sin(a)*p.y,sin(a)*p.x+cos(a)*p.y,p.z); return sdf_box(q,vec3(1.5,.08,.5));"},
    {"chmutov", 2.0f, "vec3 q=p*p; vec3 t=((32.*q-48.)*q+18.)*q-1.; return t.x+t.y+t.z+.5;"},
    {"citrus", 0.7f,
     "float y=p.y+.5; return p.x*p.x+p.z*p.z-8.*y*y*y*pow(1.-y,3.)*step(0.,y)*step(y,1.)+1e-4;"},
    {"diamond", 1.6f,
     "vec3 s=sin(12.*p),c=cos(12.*p); return max(s.x*s.y*s.z+s.x*c.y*c.z+c.x*s.y*c.z+c.x*c.y*s.z+.7, max(length(p.xz)-1.,abs(p.y)-1.));"},
    {"escape-time", 1.6f,
     "vec4 z=vec4(p,0); for(int i=0;i<7;i++){ z=vec4(z.x*z.x-dot(z.yzw,z.yzw),2.*z.x*z.yzw)+vec4(-.2,.6,.2,0); if(dot(z,z)>4.) return 1.;} return -1.;"},
    {"fine-gyroid", 1.2f,
     "vec3 q=24.*p; return max(abs(dot(sin(q),cos(q.yzx)))-.15, length(p)-1.);"},
    {"gaussians", 2.0f,
     "float s=0.; for(int i=0;i<9;i++){float f=float(i); vec3 c=vec3(sin(f*2.4),cos(f*1.7),sin(f*3.1+1.))*.8; s+=exp(-14.*dot(p-c,p-c));} return .4-s;"},
    {"genus2", 2.3f,
     "float x=p.x,y=p.z,z=p.y; return max(2.*y*(y*y-3.*x*x)*(1.-z*z)+pow(x*x+y*y,2.)-(9.*z*z-1.)*(1.-z*z), length(p)-2.2);"},
    {"goursat", 2.2f, "vec3 q=p*p; return dot(q,q)-dot(p,p)+.42;"},
    {"inverted", 3.0f, "p/=dot(p,p); return sdf_box(p-vec3(.9,0,0),vec3(.5));"},
    {"kummer", 2.3f,
     "float m=1.69,l=(3.*m-1.)/(3.-m),s=sqrt(2.),r=dot(p,p)-m; return max(r*r-l*(1.-p.z-s*p.x)*(1.-p.z+s*p.x)*(1.+p.z+s*p.y)*(1.+p.z-s*p.y),length(p)-2.1);"},
    {"large", 3000.0f, "p/=1500.; float k=dot(p,p)+1.-.16; return k*k-4.*dot(p.xy,p.xy);"},
    {"log-ball", 1.4f, "return log(dot(p,p)+.3*sin(5.*p.x)*sin(5.*p.z)+.31);"},
    {"long-bar", 5.3f, "return pow(abs(p.z/5.),4.)+dot(p.xy,p.xy)*25.-1.;"},
    {"mixed-steep", 2.3f,
     "return min(30.*(length(p-vec3(1.3,.6,0))-.25), sdf_box(p+vec3(.5,0,0),vec3(1,.7,.8)));"},
    {"mixed-timid", 2.3f,
     "return min(.02*(length(p-vec3(1,0,0))-.8), sdf_box(p+vec3(1,0,0),vec3(.6)));"},
    {"moon", 2.2f, "return min(length(p)-1., length((p-vec3(2,0,0))/.1)-1.);"},
    {"antenna", 1.9f, "return min(length(p)-1., length((p-vec3(0,1.2,0))/vec3(.05,.6,.05))-1.);"},
    {"ring", 2.1f, "return min(length(p)-1., length(vec2(length(p.xz)-2.,p.y)/.03)-1.);"},
    {"upright-ring", 1.5f, "return min(length(p)-1., length(vec2(length(p.xy)-1.4,p.z)/.03)-1.);"},
    {"nan-outside", 1.3f, "return abs(p.y)-.6*sqrt(1.-dot(p.xz,p.xz))+.1;"},
    {"neovius", 1.3f,
     "vec3 c=cos(8.*p); return max(abs(3.*(c.x+c.y+c.z)+4.*c.x*c.y*c.z)-.35, dot(p,p)-1.2);"},
    {"product", 1.9f,
     "float t=sdf_torus(p,1.,.15),u=sdf_torus(p.xzy,1.,.15),v=sdf_torus(p.yxz,1.,.15); return t*u*v-.004;"},
    {"ridges", 2.6f,
     "float h=abs(sin(6.*p.x+2.*sin(3.*p.z)))*.8*exp(-dot(p.xz,p.xz)*.5); return max(p.y-h, max(-p.y-.2,length(p.xz)-2.));"},
    {"schwarz-p", 1.9f, "vec3 q=cos(7.*p); return max(abs(q.x+q.y+q.z)-.25, sdf_box(p,vec3(1)));"},
    {"sentinel", 1.6f, "if(length(p)>1.5) return 1e9; return sdf_torus(p,1.,.2);"},
    {"sheared", 2.9f, "return sdf_cylinder(vec3(p.x-3.*p.y,p.y,p.z),.5,.6);"},
    {"spikes", 1.8f,
     "vec3 n=normalize(p); return length(p)-.7-.8*pow(abs(sin(7.*n.x)*sin(7.*n.y)*sin(7.*n.z)),3.);"},
    {"superellipsoid", 1.9f, "vec3 q=p*p; q*=q; q*=q; return q.x+q.y+q.z-1.;"},
    {"swirl", 1.6f,
     "float a=6.*length(p.xz); p.xz=mat2(cos(a),sin(a),-sin(a),cos(a))*p.xz; return sdf_box(p,vec3(1.3,.3,.12));"},
    {"tanh-box", 1.8f, "return tanh(20.*sdf_box(p,vec3(1,.6,.8)));"},
    {"tapered", 1.7f,
     "float s=.12+.9*(1.-clamp(p.y*.5+.5,0.,1.)); return sdf_box(vec3(p.x/s,p.y,p.z/s),vec3(.7,1,.7));"},
    {"terrain", 3.2f,
     "return max(p.y-1.2*sdf_fbm(vec3(1.6*p.x,0,1.6*p.z),5), sdf_box(p,vec3(2,1,2)));"},
    {"thin-shell-poly", 1.5f, "return max(abs(dot(p*p,p*p)-1.)-.02, p.y-.4);"},
    {"tiny", 0.002f, "p*=1000.; return dot(p*p,p*p)-1.;"},
    {"trilinear", 1.6f, "return max(sdf_value3(4.*p,1u)*40.+60.*(dot(p,p)-.8), length(p)-1.5);"},
    {"voxels", 1.5f, "vec3 q=(floor(p*8.)+.5)/8.; return sdf_torus(q,.8,.35);"},
    {"warped", 1.9f, "p+=.3*sin(5.*p.yzx); p+=.1*sin(11.*p.zxy); return sdf_torus(p,.9,.25);"},
    {"wyvill", 2.0f,
     "float s=0.; for(int i=0;i<7;i++){float f=float(i); vec3 c=vec3(sin(f*2.4),cos(f*1.3),sin(f*2.1+1.))*.7; float h=max(1.-dot(p-c,p-c)/.4,0.); s+=h*h*h;} return .2-s;"},
};

static sdf_scene scene_of(const char *body) {
    static source text;
    sdf_scene scene;
    text.size = 0;
    add(&text, "float map(vec3 p) { %s }", body);
    sdf_shader *shader = compile("a.glsl", text.at, NULL);
    OK(shader && sdf_shader_scene(shader, 0, &scene, &error));
    return scene;
}

TEST(algebraic_surfaces_lattices_terrain_and_grids_draw_as_their_solids) {
    sdf_renderer *renderer = any_renderer();
    for (int i = 0; i < COUNT(SOLIDS); i++) {
        during("%s", SOLIDS[i].name);
        sdf_scene scene = scene_of(SOLIDS[i].body);
        check_solid(renderer, &scene, SOLIDS[i].reach);
    }
}

TEST(every_way_of_marching_gives_the_references_bits_in_any_region) {
    enum { WIDTH = 45, HEIGHT = 38, LEFT = 7, TOP = 5 };
    sdf_renderer *renderer = any_renderer();
    sdf_renderer *reference = renderer_with(
        (sdf_options){.threads = 1, .reference = true, .backend = SDF_BACKEND_PORTABLE});
    sdf_vec3 *part = scratch((size_t)WIDTH * HEIGHT, sizeof *part);
    for (int i = 0; i < COUNT(SOLIDS); i += 2) {
        during("%s", SOLIDS[i].name);
        sdf_scene scene = scene_of(SOLIDS[i].body);
        const sdf_vec3 *whole = draw(reference, &scene, WIDTH, HEIGHT);
        sdf_shot shot = sdf_default_shot(WIDTH, HEIGHT);
        shot.region = (sdf_region){LEFT, TOP, WIDTH - LEFT, HEIGHT - TOP};
        sdf_image image = sdf_make_image(WIDTH - LEFT, HEIGHT - TOP, SDF_RGB_FLOAT, part);
        OK(sdf_render_shot(renderer, &scene, &shot, &image, &error));
        for (ptrdiff_t y = 0; y < image.height; y++)
            CHECK(same_bytes(part + y * image.width, whole + (y + TOP) * WIDTH + LEFT,
                             sizeof *part * (WIDTH - LEFT)));
    }
}

TEST(a_small_steep_part_is_drawn_within_given_bounds) {
    sdf_scene framed = scene_of("return min(length(p)-1., length((p-vec3(2,0,0))/.1)-1.);");
    sdf_scene scene = sdf_scene_within(&framed.field, (sdf_bounds){{-1, -1, -1}, {2.2f, 1, 1}});
    CHECK_NEAR(share_right(any_renderer(), scene, 2.2f), 1, 0.005);
}

static sdf_hit cast(const sdf_scene *scene, sdf_vec3 origin, sdf_vec3 direction) {
    sdf_ray ray = sdf_make_ray(origin, direction);
    sdf_hit hit;
    OK(sdf_cast_rays(any_renderer(), scene, &ray, 1, &hit, &error));
    return hit;
}

TEST(a_ray_that_runs_out_of_steps_beside_a_wall_still_finds_the_next) {
    sdf_scene scene = scene_of("return min(min(p.y, p.x + .002), p.z + 30.);");
    CHECK_NEAR(cast(&scene, sdf_v3(0, 1.7f, 0), sdf_v3(0, 0, -1)).distance, 30, 0.01);
    scene.march.max_steps++; /* now it is the scene's own */
    CHECK(!cast(&scene, sdf_v3(0, 1.7f, 0), sdf_v3(0, 0, -1)).found);
}

TEST(a_ray_hits_from_any_distance_with_a_direction_of_any_length) {
    const char *balls[] = {"return length(p) - 5.;", "return dot(p, p) - 25.;"};
    for (int i = 0; i < COUNT(balls); i++) {
        sdf_scene scene = scene_of(balls[i]);
        CHECK_NEAR(cast(&scene, sdf_v3(0, 0, 1e3f), sdf_v3(0, 0, -1)).position.z, 5, 0.002);
        CHECK_NEAR(cast(&scene, sdf_v3(0, 0, 1e6f), sdf_v3(0, 0, -1)).position.z, 5, 0.5);
        CHECK_NEAR(cast(&scene, sdf_v3(0, 0, 20), sdf_v3(0, 0, -8)).distance, 15, 0.002);
        CHECK_NEAR(cast(&scene, sdf_v3(0, 0, 20), sdf_v3(0, 0, -1e-25f)).distance, 15, 0.002);
        CHECK_NEAR(cast(&scene, sdf_v3(0, 0, 0), sdf_v3(0, 0, -1)).distance, 0, 0);
    }
}

TEST(sheets_wires_and_dust_with_no_inside_still_draw) {
    sdf_scene scene = scene_of("return 3. * abs(length(p) - 1.);");
    CHECK_NEAR(cast(&scene, sdf_v3(0.6f, 0, 5), sdf_v3(0, 0, -1)).position.z, 0.8, 0.001);
    scene = scene_of("return length(vec2(length(p.xz) - 1., p.y));");
    CHECK(cast(&scene, sdf_v3(1.001f, 5, 0), sdf_v3(0, -1, 0)).found);
    CHECK(!cast(&scene, sdf_v3(1.01f, 5, 0), sdf_v3(0, -1, 0)).found);
    scene = scene_of("return sdf_mandelbulb(p, 8);");
    check_whole_and_large(any_renderer(), &scene);
}

TEST(the_default_stride_reaches_all_of_the_solid) {
    sdf_scene scene = sdf_default_scene(&heart_field);
    sdf_vec3 eye = scene.camera.eye;
    float to_far_side = sdf_distance3(eye, scene.center) + scene.radius;
    CHECK(scene.march.stride * (float)scene.march.max_steps >= to_far_side);
}
