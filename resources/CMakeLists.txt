# What `cmake --install` installs, and the Debian package of it.
include(GNUInstallDirs)
set(share ${CMAKE_INSTALL_DATADIR})
set(made ${CMAKE_CURRENT_BINARY_DIR})

add_custom_command(OUTPUT drover.1.gz drover.bash DEPENDS drover VERBATIM
    COMMAND drover reference man > drover.1
    COMMAND gzip -9nf drover.1
    COMMAND drover reference bash > drover.bash)
add_custom_target(drover_shell_help ALL DEPENDS drover.1.gz drover.bash)

install(TARGETS drover)
install(FILES ${made}/drover.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/drover.bash DESTINATION ${share}/bash-completion/completions RENAME drover)
install(FILES drover.desktop DESTINATION ${share}/applications)
install(FILES drover.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES drover-mime.xml DESTINATION ${share}/mime/packages RENAME drover.xml)
install(FILES copyright ../README.md ../CHANGELOG.md ../CITATION.cff DESTINATION ${share}/doc/drover)
install(DIRECTORY ../docs DESTINATION ${share}/doc/drover)

set(CPACK_PACKAGE_NAME drover)
set(CPACK_PACKAGE_CONTACT "The Drover contributors" CACHE STRING "The Debian package's maintainer, as Name <address>")
set(CPACK_PACKAGE_DESCRIPTION "A desktop workbench that maps how much tracked animals' orientation deviates,
fits that against density, and runs a simulated herd under the fitted law.
Everything also runs with no display.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
find_package(GDAL CONFIG REQUIRED)
get_target_property(gdal_library GDAL::GDAL IMPORTED_SONAME_NONE)
string(REPLACE ".so." "" gdal_package "${gdal_library}")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core, fonts-liberation, python3-numpy, python3-pandas, python3-matplotlib, ${gdal_package}") # loaded at run time, so not found by linking
set(CPACK_DEBIAN_PACKAGE_SUGGESTS slurm-client)
include(CPack)
