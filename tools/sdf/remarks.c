/* Notes on pictures that may not show what their user expects. */
#include "command.h"

/* It has a renderer of its own, which shows no progress. A failure is left for the picture to meet.
 */
void remark_on(remarks *so_far, const subject *s, const sdf_scene *scene, bool plays) {
    const request *r = s->request;
    sdf_remarks now, *given = &so_far->given;
    if (!s->shader || scene->pixels) return;
    if (!so_far->inspector)
        so_far->inspector = sdf_create_renderer(&(sdf_options){.threads = 1}, NULL);
    if (!sdf_inspect(so_far->inspector, scene, r->shot.width, r->shot.height, &now, NULL)) return;

    char when[64] = "";
    if (plays) snprintf(when, sizeof when, "at frame %d, ", scene->frame);
    if (now.has_no_surface && !given->has_no_surface)
        complain(
            DONE,
            "note: %sno surface was found. A solid is where the function is negative; if it is small or far away, say where with --bounds",
            when);
    else if (now.eye_is_inside && !now.has_no_surface && !given->eye_is_inside)
        complain(DONE, "note: %sthe eye is inside the solid", when);
    bool has_left = plays && now.is_out_of_view;
    if (has_left && !given->is_out_of_view)
        complain(
            DONE,
            "note: %sthe solid leaves the view; frame all of its motion with --span FROM:TO, in seconds, or with --bounds",
            when);
    given->has_no_surface |= now.has_no_surface;
    given->eye_is_inside |= now.eye_is_inside;
    given->is_out_of_view |= has_left;
}

void end_remarks(remarks *so_far) { sdf_destroy_renderer(so_far->inspector); }

void remark_on_nans(const subject *s) {
    const request *r = s->request;
    sdf_nan_pixels nans = sdf_take_nan_pixels(s->shader);
    if (!nans.count) return;
    char when[64] = "";
    if (r->has_frames) snprintf(when, sizeof when, "at time %g, ", (double)nans.time);
    complain(
        DONE,
        "note: %s%.0f pixel%s NaN, the first at %d,%d; 'sdf probe %.900s %d,%d', with the same "
        "size and time, tells where it was made",
        when, (double)nans.count, nans.count > 1 ? "s are" : " is", nans.x, nans.y, r->scene,
        nans.x, nans.y);
}
