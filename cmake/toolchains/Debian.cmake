# What the toolchain files share.  FASTCURVES_SYSROOT is the folder that tools/sysroot prints.

if(NOT IS_DIRECTORY "${FASTCURVES_SYSROOT}")
    message(FATAL_ERROR "Set FASTCURVES_SYSROOT to the folder that tools/sysroot prints")
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES FASTCURVES_SYSROOT)

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_C_COMPILER ${CMAKE_LIBRARY_ARCHITECTURE}-gcc)
# Debian keeps OpenSSL's configuration headers apart from the others.
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES
    "${FASTCURVES_SYSROOT}/usr/include/${CMAKE_LIBRARY_ARCHITECTURE}")

set(CMAKE_FIND_ROOT_PATH "${FASTCURVES_SYSROOT}")
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(ENV{PKG_CONFIG_LIBDIR} "${FASTCURVES_SYSROOT}") # or it describes the host's OpenSSL

# Tests that look for openssl or valgrind find the target's, which run under qemu.
set(CMAKE_PROGRAM_PATH "${FASTCURVES_SYSROOT}/bin")
set(CMAKE_CROSSCOMPILING_EMULATOR "${FASTCURVES_SYSROOT}/bin/emulate")
