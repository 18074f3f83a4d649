find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(FastFloat REQUIRED)
find_package(GDAL CONFIG REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(hwy REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(geodesy REQUIRED IMPORTED_TARGET geographiclib)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

drover_layer(drover_core)
target_include_directories(drover_core SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
target_link_libraries(drover_core PUBLIC fmt::fmt hwy::hwy
    PRIVATE hwy::hwy_contrib Boost::headers Eigen3::Eigen FastFloat::fast_float ICU::uc ICU::i18n TBB::tbb tomlplusplus::tomlplusplus
    ZLIB::ZLIB PkgConfig::geodesy ${CMAKE_DL_LIBS})
target_include_directories(drover_core SYSTEM PRIVATE $<TARGET_PROPERTY:GDAL::GDAL,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(drover_core PRIVATE DROVER_GDAL_LIBRARY="$<TARGET_SONAME_FILE_NAME:GDAL::GDAL>")
# One lane, 256 bits and 512 bits on x86-64. Vectors whose size is not known when compiling cannot be members.
target_compile_definitions(drover_core PUBLIC
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
if(DROVER_PLAIN_THREADS)
    target_compile_definitions(drover_core PRIVATE DROVER_PLAIN_THREADS)
endif()

# In the order of the menu.
drover_built_in(drover_core scenarios pasture sheepdog learned-flock filmed-flock gate farm drawn-path drive-north paddocks follow-the-runner vicsek reef
    strombom-2014 jadhav-2024 grazing informed-leaders)
drover_built_in(drover_core rules sheep)
drover_built_in(drover_core networks ewes)
