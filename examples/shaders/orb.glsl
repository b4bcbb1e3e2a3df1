// A Phong sphere, sunk into a chequered floor that stands in for a host's picture and depth.
float map(vec3 p) { return length(p) - 30.0; }

// The camera of a left-handed host's matrices.
sdf_camera host_camera() {
    vec3 eye = sdf_rotate_y(vec3(0.0, 40.0, -150.0), -0.2 * iTime);
    sdf_camera pose = sdf_look_at(eye, vec3(0.0), vec3(0.0, 1.0, 0.0), 1.0);
    mat3 turn = transpose(mat3(-pose.right, pose.up, pose.forward));
    float zoom = 1.0 / tan(0.5 * radians(30.0)), depth = 10000.0 / 9999.0;
    mat4 view = mat4(turn[0], 0, turn[1], 0, turn[2], 0, -(turn * eye), 1);
    sdf_camera camera = sdf_camera_from_matrices(view, mat4(zoom, 0, 0, 0, 0, zoom, 0, 0, 0, 0, depth, 1, 0, 0, -depth, 0));
    camera.stretch = false;
    return camera;
}

vec3 shade(vec3 p, vec3 eye) {
    const vec2 h = vec2(0.01, 0.0);
    vec3 n = normalize(map(p) - vec3(map(p - h.xyy), map(p - h.yxy), map(p - h.yyx)));
    vec3 to_sun = -normalize(vec3(-0.5, -1.0, 0.5));
    vec3 body = vec3(0.0, 0.43, 0.33) * (0.1 + sdf_lambert(n, to_sun) / SDF_PI);
    return (body + sdf_phong(n, to_sun, normalize(eye - p), 30.0)) * 4.0;
}

void mainImage(out vec4 color, in vec2 pixel) {
    sdf_camera camera = host_camera();
    sdf_ray ray = sdf_camera_ray(camera, pixel, iResolution.xy);
    float to_floor = (-18.0 - ray.origin.y) / ray.direction.y, t = 0.0;
    if (!(to_floor > 0.0)) to_floor = ray.limit;

    vec3 tile = floor((ray.origin + ray.direction * to_floor) * (1.0 / 20.0));
    vec3 grey = vec3(fract((tile.x + tile.z) * 0.5) > 0.0 ? 0.75 : 0.55);
    color = vec4(mix(vec3(0.66, 0.72, 0.8), grey, clamp(1.5 - to_floor / 400.0, 0.0, 1.0)), 1.0);
    for (int i = 0; i < 100 && t <= to_floor; i++) {
        float d = map(ray.origin + ray.direction * t);
        t += d;
        if (d < 0.01) {
            color.rgb = shade(ray.origin + ray.direction * t, camera.eye);
            break;
        }
    }
}
