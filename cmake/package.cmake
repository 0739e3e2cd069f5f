# Installs the program with its helpers and its manual, and makes the Debian package. The library installs
# itself.

if(PEGS_PROGRAM)
  install(TARGETS pegs)
  foreach(helper IN ITEMS pegs-mpi pegs-serve)
    if(TARGET ${helper})
      install(TARGETS ${helper} DESTINATION "${PEGS_HELPER_DIR}")
    endif()
  endforeach()
endif()
if(TARGET pegs-manual)
  set(manual "${PROJECT_BINARY_DIR}/manual")
  install(FILES "${manual}/pegs.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES "${manual}/pegs.bash" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME pegs)
  install(FILES "${manual}/pegs.fish" DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
endif()
install(FILES README.md CITATION.cff TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
# Debian's policy asks for a name and an address. The project has none, so the default is in the reserved domain
# .invalid; whoever distributes the package sets their own.
set(CPACK_PACKAGE_CONTACT "The Pegs authors <pegs@example.invalid>" CACHE STRING "The Debian package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION "Counts every game and every solution of a peg solitaire board exactly, solves\npositions or proves them impossible, and compares memoisation strategies.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "openmpi-bin, coinor-libclp-dev, libabsl-dev, libfmt-dev, libicu-dev, libtbb-dev")
include(CPack)
