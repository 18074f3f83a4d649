find_package(date REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(HDF5 REQUIRED COMPONENTS C)
find_package(OpenCV 4.6 REQUIRED COMPONENTS core imgproc imgcodecs videoio video calib3d ml) # highgui would load Qt 5
find_package(ZLIB REQUIRED)
find_package(pugixml REQUIRED)
find_package(Pagmo REQUIRED)
find_package(cereal REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(file_formats REQUIRED IMPORTED_TARGET libzip matio geographiclib)

drover_layer(drover_analysis)
target_link_libraries(drover_analysis PUBLIC drover_core nlohmann_json::nlohmann_json
    PRIVATE Boost::headers date::date Eigen3::Eigen HDF5::HDF5 ZLIB::ZLIB pugixml::pugixml Pagmo::pagmo
    cereal::cereal PkgConfig::file_formats ${OpenCV_LIBS})

get_target_property(core_sources drover_core SOURCES)
get_target_property(own_sources drover_analysis SOURCES)
set(version ${CMAKE_CURRENT_BINARY_DIR}/version.cpp)
add_custom_command(OUTPUT ${version} DEPENDS ${core_sources} ${own_sources} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION} -DOUTPUT=${version}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/recording/version.cmake)
target_sources(drover_analysis PRIVATE ${version})

drover_built_in(drover_analysis sweeps strategies strombom-map vicsek-order)
# GCC 12 warns falsely inside date::from_stream. In a unit of its own, the file hides no warning about its neighbours.
set_source_files_properties(import/tables/stamp.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized> SKIP_UNITY_BUILD_INCLUSION ON)
