# find_package(sdf) gives the target sdf::sdf, with the flags that sdf.pc has.
if(NOT TARGET sdf::sdf)
  find_package(Threads REQUIRED)
  add_library(sdf::sdf SHARED IMPORTED)
  set_target_properties(sdf::sdf PROPERTIES
    IMPORTED_LOCATION "@SHARED@"
    IMPORTED_IMPLIB "@LIBDIR@/@SHARED_LINK@"
    INTERFACE_INCLUDE_DIRECTORIES "@INCLUDEDIR@"
    INTERFACE_COMPILE_OPTIONS "@MATH_FLAGS@"
    INTERFACE_LINK_LIBRARIES "m;Threads::Threads")
endif()
