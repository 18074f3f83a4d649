find_package(date REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(HDF5 REQUIRED COMPONENTS C HL)
find_package(OpenCV 4.6 REQUIRED COMPONENTS core imgproc video calib3d features2d ml dnn) # highgui would load Qt 5
find_package(ZLIB REQUIRED)
find_package(pugixml REQUIRED)
find_package(Pagmo REQUIRED)
find_package(cereal REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(file_formats REQUIRED IMPORTED_TARGET libzip matio geographiclib yaml-cpp)

pkg_check_modules(ffmpeg REQUIRED libavformat libavcodec libavutil libswscale)

drover_layer(drover_analysis)
target_link_libraries(drover_analysis PUBLIC drover_core nlohmann_json::nlohmann_json
    PRIVATE Boost::headers date::date Eigen3::Eigen HDF5::HDF5 hdf5::hdf5_hl ZLIB::ZLIB pugixml::pugixml Pagmo::pagmo
    cereal::cereal PkgConfig::file_formats ${OpenCV_LIBS})
# These are loaded when footage first needs them.
target_include_directories(drover_analysis SYSTEM PRIVATE ${ffmpeg_INCLUDE_DIRS})
target_compile_definitions(drover_analysis PRIVATE DROVER_IMAGE_LIBRARY="$<TARGET_SONAME_FILE_NAME:opencv_imgcodecs>")

get_target_property(core_sources drover_core SOURCES)
get_target_property(own_sources drover_analysis SOURCES)
set(version ${CMAKE_CURRENT_BINARY_DIR}/version.cpp)
set(weights ${PROJECT_SOURCE_DIR}/resources/detector/sheep.onnx)
add_custom_command(OUTPUT ${version} DEPENDS ${core_sources} ${own_sources} ${weights} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION} -DOUTPUT=${version}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/recording/version.cmake)
target_sources(drover_analysis PRIVATE ${version})

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${weights})
file(READ ${weights} digits HEX)
file(CONFIGURE OUTPUT generated/built_in_network.cpp @ONLY CONTENT [[
#include "analysis/video/detectors/kernels.h"
#include <boost/algorithm/hex.hpp>
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Woverlength-strings"
#endif
std::string drover::builtInNetwork() { return boost::algorithm::unhex(std::string("@digits@")); }
]])
target_sources(drover_analysis PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated/built_in_network.cpp)

drover_built_in(drover_analysis sweeps strategies every-herd strombom-map vicsek-order)
# GCC 12 warns inside date::from_stream, of a case that stamp.cpp keeps from it. In a unit of its own, the file hides no
# warning about its neighbours.
set_source_files_properties(import/tables/stamp.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized> SKIP_UNITY_BUILD_INCLUSION ON)
