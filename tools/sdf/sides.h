/* The two sides of a diff. */
#ifndef SIDES_H
#define SIDES_H

#include "picture.h"

/* Reads or draws each, with straight alpha. If one is a region of the other, both are cut to that.
 * They may still differ in size. Free their pixels even if it fails. */
status load_sides(const request *r, picture sides[2]);

#endif
