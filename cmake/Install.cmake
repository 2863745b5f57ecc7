# "cmake --install" and the Debian package.  Neither touches OpenSSL's configuration.

include(GNUInstallDirs)

install(TARGETS fastcurves fastcurves_research LIBRARY DESTINATION "${FASTCURVES_MODULES_DIR}")
if(TARGET fastcurves-bench)
    # Keeps the path to a libcrypto outside the system's folders.
    set_target_properties(fastcurves-bench PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS fastcurves-bench)
endif()

# Not under doc/, which small systems leave out: configurations may include these files.
install(FILES openssl.cnf.example openssl-3.5.cnf.example
        DESTINATION "${CMAKE_INSTALL_DATADIR}/fastcurves")
install(DIRECTORY examples DESTINATION "${CMAKE_INSTALL_DATADIR}/fastcurves" USE_SOURCE_PERMISSIONS)
install(DIRECTORY docs TYPE DOC PATTERN "*.7" EXCLUDE)
install(FILES docs/fastcurves.7 DESTINATION "${CMAKE_INSTALL_MANDIR}/man7")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The fastcurves project" CACHE STRING "The package's maintainer")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS openssl)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Adds key exchange, signatures and TLS 1.3 groups on these curves to programs
that use OpenSSL. It is inactive until openssl.cnf names it: see fastcurves(7).")
include(CPack)
