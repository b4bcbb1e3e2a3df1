/* The version of the library that is linked, which may not be that of the headers. */
#include <sdf/base.h>

const char *sdf_version(void) { return SDF_VERSION; }
int sdf_version_number(void) { return SDF_VERSION_NUMBER; }
