#include "base/clock.h"

#include <sdf/base.h>

/* Through volatile variables, so that the division stays between the calls that set the mode. */
float sdf__frame_time(int frame, double fps) {
    sdf_float_mode mode = sdf_enter_float_mode();
    volatile double rate = fps;
    volatile float time = (float)(frame / rate);
    sdf_leave_float_mode(mode);
    return time;
}
