find_package(FastFloat REQUIRED)
find_package(Iconv REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

drover_layer(drover_core)
target_include_directories(drover_core SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
target_link_libraries(drover_core PUBLIC fmt::fmt
    PRIVATE Boost::headers FastFloat::fast_float Iconv::Iconv TBB::tbb tomlplusplus::tomlplusplus)
if(DROVER_PLAIN_THREADS)
    target_compile_definitions(drover_core PRIVATE DROVER_PLAIN_THREADS)
endif()

# The built-in scenarios, in the order of the menu.
set(scenarios pasture gate drawn-path drive-north paddocks follow-the-runner vicsek reef strombom-2014 jadhav-2024
    grazing informed-leaders)
set(entries "")
foreach(name IN LISTS scenarios)
    set(file ${PROJECT_SOURCE_DIR}/resources/scenarios/${name}.toml)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    string(APPEND entries "builtIn(\"${name}\", R\"toml(${text})toml\"),\n")
endforeach()
file(CONFIGURE OUTPUT generated/built_in_scenarios.inc CONTENT "@entries@" @ONLY)
target_include_directories(drover_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
