find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(benchmark REQUIRED)
find_package(Eigen3 REQUIRED)
find_package(OpenCV REQUIRED COMPONENTS core imgproc imgcodecs videoio)
set(DROVER_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH "Real recordings; tests that need them skip without")

file(GLOB support CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(drover_test_support STATIC ${support})
drover_by_folder(drover_test_support ${support})
target_link_libraries(drover_test_support PUBLIC drover_analysis Qt6::Test ${OpenCV_LIBS})
target_compile_definitions(drover_test_support PUBLIC QT_NO_EMIT
    PRIVATE DROVER_TEST_DATA="${DROVER_TEST_DATA}" DROVER_TEST_FILES="${CMAKE_CURRENT_SOURCE_DIR}/files")

# Leaks are looked for in core and analysis only, as Qt and the font libraries keep memory until the program ends.
set(quietly QTEST_DISABLE_STACK_DUMP=1)
set(core_environment ${quietly})
set(analysis_environment ${quietly})
set(app_environment ${quietly} ASAN_OPTIONS=detect_leaks=0)
set(ui_environment ${app_environment})

# One program a folder, and one CTest entry for each NAME_test.cpp in it.
function(drover_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_executable(${folder}_tests ${sources})
    drover_by_folder(${folder}_tests ${sources})
    set_target_properties(${folder}_tests PROPERTIES AUTOMOC ON)
    target_link_libraries(${folder}_tests PRIVATE drover_test_support ${ARGN})
    target_precompile_headers(${folder}_tests PRIVATE <QTest>)
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        get_filename_component(name ${source} NAME_WE)
        add_test(NAME ${folder}/${name} COMMAND ${folder}_tests ${name})
        set_tests_properties(${folder}/${name} PROPERTIES SKIP_RETURN_CODE 77
            ENVIRONMENT "${${folder}_environment}")
    endforeach()
endfunction()

drover_tests(core)
drover_tests(analysis)
drover_tests(app)
drover_tests(ui drover_ui Eigen3::Eigen)
# The same jobs again, in dark colours and at 200 %.
foreach(name jobs_test real_job_test usability_test)
    add_test(NAME ui/dark/${name} COMMAND ui_tests ${name})
    set_tests_properties(ui/dark/${name} PROPERTIES SKIP_RETURN_CODE 77
        ENVIRONMENT "${ui_environment};DROVER_TEST_DARK=1;QT_SCALE_FACTOR=2")
endforeach()
set_tests_properties(analysis/real_fit_test PROPERTIES LABELS long)
set_property(TEST analysis/formats_test APPEND PROPERTY ENVIRONMENT
    LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/lsan.supp)
add_dependencies(app_tests drover)
add_dependencies(ui_tests drover)

if(DROVER_PYTHON)
    find_package(Python REQUIRED COMPONENTS Interpreter)
    file(GLOB scripts CONFIGURE_DEPENDS python/test_*.py)
    foreach(script IN LISTS scripts)
        get_filename_component(name ${script} NAME_WE)
        add_test(NAME python/${name} COMMAND Python::Interpreter -B -m pytest -p no:cacheprovider -rs ${script})
        set_tests_properties(python/${name} PROPERTIES ENVIRONMENT
            "PYTHONPATH=${PROJECT_BINARY_DIR}/python;DROVER_TEST_DATA=${DROVER_TEST_DATA}"
            ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${PROJECT_BINARY_DIR})
    endforeach()
endif()

file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp bench/*.h)
add_executable(drover_bench ${benchmarks} ${PROJECT_SOURCE_DIR}/app/large_pages.cpp)
drover_by_folder(drover_bench ${benchmarks})
target_link_libraries(drover_bench PRIVATE drover_test_support drover_ui benchmark::benchmark)
target_compile_definitions(drover_bench PRIVATE DROVER_PEERS="${CMAKE_CURRENT_SOURCE_DIR}/bench/peers")
add_dependencies(drover_bench drover)

add_subdirectory(fuzz)
