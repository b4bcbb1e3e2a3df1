/* A film's frames on their way from the renderer to files.
 *
 * They take turns in a ring of slots. While one renders, each of the others may be with a thread of
 * its own that encodes, syncs and renames it. A renderer that starts no threads gets one slot,
 * which is written on the calling thread. Only that thread calls these functions or reports
 * progress. */
#ifndef SDF_OUTPUT_QUEUE_H
#define SDF_OUTPUT_QUEUE_H

#include "output/plan.h"

typedef struct sdf_frame_queue sdf_frame_queue;

/* Opens the film's file, unless it has one for each frame. The job is the work on all frames. */
sdf_frame_queue *sdf__open_queue(const sdf_job *job, const sdf_output_plan *plan,
                                 const sdf_film *film, sdf_error *error);

/* What progress goes by: how many frames are to be drawn, and how many more the first of them
 * replays. Either may turn out wrong. */
void sdf__expect_frames(sdf_frame_queue *queue, int count, int replayed);

/* Waits until a slot is free for the next frame. Fails if the frame that had it has failed. */
bool sdf__wait_for_slot(sdf_frame_queue *queue, sdf_error *error);

/* While a slot is free: whether the frame's file is there, whole, and as it would be written. */
bool sdf__has_whole_frame(sdf_frame_queue *queue, int frame);

/* Renders into the free slot, and starts to write it. */
bool sdf__queue_frame(sdf_frame_queue *queue, const sdf_scene *scene, int frame, sdf_error *error);

/* Waits for all frames, and frees the queue. Returns whether the film is complete and in place.
 * Unless `is_complete`, it is not, and `error` is left alone. */
bool sdf__close_queue(sdf_frame_queue *queue, bool is_complete, sdf_error *error);

#endif
