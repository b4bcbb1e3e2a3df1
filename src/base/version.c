#include <sdf/base.h>

const char *sdf_version(void) { return SDF_VERSION; }
