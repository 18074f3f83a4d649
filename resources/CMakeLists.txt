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
set(CPACK_PACKAGE_DESCRIPTION "A desktop workbench for comparing real and simulated herds. It reads drone
footage, GPS collars and trackers' files, tests whether crowding aligns the
animals, fits a simulated herd to them, and searches for the dogs that pen it
best. It exports figures and maps for a paper, and also runs with no display.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Libraries that are loaded at run time are not found by linking. The archive's script reads their list.
find_library(DROVER_GDAL gdal REQUIRED)
find_library(DROVER_AVFORMAT avformat REQUIRED)
find_library(DROVER_SWSCALE swscale REQUIRED)
find_library(DROVER_IMGCODECS opencv_imgcodecs REQUIRED)
set(depends qt6-qpa-plugins fonts-dejavu-core fonts-liberation python3-numpy python3-pandas python3-matplotlib)
foreach(library ${DROVER_GDAL} ${DROVER_AVFORMAT} ${DROVER_SWSCALE} ${DROVER_IMGCODECS})
    file(REAL_PATH ${library} library)
    string(APPEND late_libraries "${library}\n")
    execute_process(COMMAND dpkg-query --search ${library} OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX MATCH "^[^:]+" package "${owner}")
    list(APPEND depends ${package})
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/late_libraries.txt ${late_libraries})
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS slurm-client)
include(CPack)
