cmake_minimum_required(VERSION 3.25)
project(Drover VERSION 0.3.0 DESCRIPTION "Compare real and simulated herds" LANGUAGES C CXX)

option(DROVER_GUI "Build the program and its tests; nothing else needs Qt" ON)
option(DROVER_PYTHON "Build the Python package" ON)
option(DROVER_STRICT "Treat compiler warnings as errors" OFF)
option(DROVER_PLAIN_THREADS "Use plain threads in place of TBB, for ThreadSanitizer" OFF)
option(DROVER_FUZZ "Build the libFuzzer targets with ASan and UBSan; needs Clang" OFF)
set(DROVER_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")
option(BUILD_TESTING "Build the tests and the benchmarks" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# What every target of ours is compiled with.
add_library(drover_options INTERFACE)
target_include_directories(drover_options INTERFACE ${PROJECT_SOURCE_DIR})
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(drover_options INTERFACE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual
        -Wno-sign-conversion
        -Wno-missing-field-initializers # designated initialisers leave the other members at their defaults
        -ffp-contract=off # the same bits with and without fused multiply-add
        -fno-math-errno -fno-semantic-interposition
        $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> # GCC 12 warns falsely inside std::string (its bug 105329)
        # fmt asks for -Og in its header. GCC 12 then leaves __OPTIMIZE__ defined, which breaks its vector intrinsics.
        "$<$<CONFIG:Debug>:-DFMT_GCC_PRAGMA(x)=>"
        $<$<BOOL:${DROVER_STRICT}>:-Werror>)
endif()

target_precompile_headers(drover_options INTERFACE
    <algorithm> <cmath> <filesystem> <functional> <map> <optional> <utility> <variant> <fmt/format.h>)

if(DROVER_FUZZ)
    target_compile_options(drover_options INTERFACE
        -fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    target_link_options(drover_options INTERFACE -fsanitize=address,undefined)
endif()

if(DROVER_SANITIZE)
    target_compile_options(drover_options INTERFACE
        -O1 -g1 -fsanitize=${DROVER_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -Wno-error)
    # Under ASan, Eigen would allocate in another way than the pagmo library that frees its matrices.
    target_compile_definitions(drover_options INTERFACE EIGEN_MALLOC_ALREADY_ALIGNED=1)
    target_link_options(drover_options INTERFACE -fsanitize=${DROVER_SANITIZE})
endif()

# Each folder is compiled as one unit, which more than halves the build. Files that Highway compiles once for each
# instruction set stay apart.
function(drover_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        if(source MATCHES "([a-z]+)/[a-z0-9_]+\\.cpp$")
            set(folder ${CMAKE_MATCH_1})
            if(NOT source MATCHES "(_lanes|console_main|large_pages)\\.cpp$")
                set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
            endif()
        endif()
    endforeach()
endfunction()

# A layer is every source file below its folder, and links only the layers that it may use.
function(drover_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    add_library(${name} STATIC ${sources})
    drover_by_folder(${name} ${sources})
    target_link_libraries(${name} PUBLIC drover_options)
endfunction()

# Compiles resources/KIND/NAME.toml into the target, for each of the names.
function(drover_built_in target kind)
    set(entries "")
    foreach(name IN LISTS ARGN)
        set(file ${PROJECT_SOURCE_DIR}/resources/${kind}/${name}.toml)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
        file(READ ${file} text)
        string(APPEND entries "builtIn(\"${name}\", R\"toml(${text})toml\"),\n")
    endforeach()
    file(CONFIGURE OUTPUT generated/built_in_${kind}.inc CONTENT "@entries@" @ONLY)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()

find_package(fmt REQUIRED)
find_package(Boost REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(core)
add_subdirectory(analysis)
if(NOT DROVER_GUI)
    add_subdirectory(app)
    return()
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg PrintSupport)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(resources)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
