/* The time of a film's frames. */
#ifndef SDF_BASE_CLOCK_H
#define SDF_BASE_CLOCK_H

/* frame / fps, rounded to nearest whatever the caller's floating-point mode. */
float sdf__frame_time(int frame, double fps);

#endif
